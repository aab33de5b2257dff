//! Steps through the frames that the current virtual thread left in the heap when it last yielded.
//!
//! The JVM brings those back a few at a time, as they are returned to, so after a blocking call most of a stack
//! lies in a chain of chunks. A chunk holds frames as the stack did, but with their links as distances in words.

use std::sync::OnceLock;

use super::MethodAddress;
use super::frames::{Cursor, FrameKind, FrameLayout};
use super::region::{Region, WORD};
use super::vm_structs::VmStructs;
use crate::jvm::{Chunk, ChunkFields, Jni, Jvmti, Object};

/// A frame's link and return address, which lie just below its caller's `sp`.
const LINKAGE_WORDS: usize = 2;

pub struct FrozenLayout {
    /// Where a `Class` object holds the address of its `Klass`.
    klass_in_mirror: usize,
    /// In a `Klass`: the bytes of an instance's fields, with flags in the low bits.
    instance_size: usize,
    /// Learnt at the first frozen stack.
    chunks: OnceLock<Option<ChunkLayout>>,
}

struct ChunkLayout {
    fields: ChunkFields,
    /// The frames follow the fields.
    stack_offset: usize,
}

/// Positions are words from the start of the chunk's stack. Each step moves up or on to an older chunk.
pub struct FrozenCursor<'a> {
    layout: &'a FrameLayout,
    chunks: &'a ChunkLayout,
    chunk: Chunk<'a>,
    /// As the frame's own code left it.
    sp: usize,
    /// Only an interpreted frame has one.
    fp: usize,
    /// 0 past the last frame.
    pc: usize,
}

impl FrozenLayout {
    /// # Safety
    /// The JVM is one that `Local::word_at` may be used on.
    pub unsafe fn find(structs: &VmStructs) -> Option<FrozenLayout> {
        Some(FrozenLayout {
            klass_in_mirror: structs.static_value::<u32>("java_lang_Class", "_klass_offset")? as usize,
            instance_size: structs.offset("Klass", "_layout_helper")?,
            chunks: OnceLock::new(),
        })
    }

    /// The newest frozen frame of `thread`, which must be the current one: no other changes its chunks' frames.
    pub fn top<'a>(
        &'a self,
        layout: &'a FrameLayout,
        jvmti: Jvmti,
        jni: Jni<'a>,
        thread: Object<'_>,
    ) -> Option<FrozenCursor<'a>> {
        if self.chunks.get().is_none() {
            // Not `get_or_init`, under which other threads would wait for a call into the JVM.
            let _ = self.chunks.set(self.learn(jvmti, jni, thread));
        }
        let chunks = self.chunks.get()?.as_ref()?;
        let newest = chunks.fields.newest(jni, thread)?;
        // Only the newest chunk can be empty.
        let chunk = if newest.top < newest.bottom { newest } else { chunks.fields.older(&newest)? };
        let mut frame = FrozenCursor { layout, chunks, sp: 0, fp: 0, pc: 0, chunk };
        frame.enter_chunk()?;
        Some(frame)
    }

    #[cold]
    fn learn(&self, jvmti: Jvmti, jni: Jni<'_>, thread: Object<'_>) -> Option<ChunkLayout> {
        let fields = ChunkFields::find(jvmti, jni, thread)?;
        let class = fields.newest(jni, thread)?.object.class()?;
        // SAFETY: `find` vouches for the JVM, whose tables give the place of this word in a class object. The
        // `Klass` that it points to is never unloaded.
        let size: u32 = unsafe {
            let klass = class.word_at(self.klass_in_mirror);
            Region::new(klass, self.instance_size + size_of::<u32>()).field(self.instance_size)?
        };
        Some(ChunkLayout { fields, stack_offset: size as usize / WORD * WORD })
    }
}

impl FrozenCursor<'_> {
    #[inline]
    fn word(&self, position: usize) -> Option<usize> {
        // SAFETY: a chunk has `size` words after its fields, and `FrozenLayout::find` vouches for the JVM.
        (position < self.chunk.size)
            .then(|| unsafe { self.chunk.object.word_at(self.chunks.stack_offset + position * WORD) })
    }

    #[inline]
    fn slot(&self, words: isize) -> Option<usize> {
        self.word(self.fp.wrapping_add_signed(words))
    }

    /// The position that an interpreted frame's slot refers to.
    #[inline]
    fn link(&self, words: isize) -> Option<usize> {
        Some(self.fp.wrapping_add(self.slot(words)?))
    }

    fn enter_chunk(&mut self) -> Option<()> {
        let Chunk { top, bottom, .. } = self.chunk;
        (top < bottom).then(|| self.arrive(top, top))?
    }

    /// `linkage_end` is just above the return address into the frame.
    #[inline]
    fn arrive(&mut self, linkage_end: usize, sp: usize) -> Option<()> {
        (self.sp, self.pc) = (sp, self.word(linkage_end.checked_sub(1)?)?);
        if self.layout.is_interpreter(self.pc) {
            let link = linkage_end.checked_sub(LINKAGE_WORDS)?;
            self.fp = link.checked_add(self.word(link)?)?;
        }
        Some(())
    }

    /// Leaves a frame that reaches up to `end`.
    #[inline]
    fn step(&mut self, end: usize, linkage_end: usize, sp: usize) -> Option<()> {
        if end < self.chunk.bottom {
            return (sp > self.sp).then(|| self.arrive(linkage_end, sp))?;
        }
        let Some(older) = self.chunks.fields.older(&self.chunk) else {
            self.pc = 0;
            return Some(());
        };
        self.chunk = older;
        self.enter_chunk()
    }
}

impl Cursor for FrozenCursor<'_> {
    #[inline]
    fn pc(&self) -> usize {
        self.pc
    }

    fn is_anchor(&self) -> bool {
        false
    }

    #[inline]
    fn kind(&self) -> FrameKind {
        if self.layout.is_interpreter(self.pc) { FrameKind::Interpreted } else { FrameKind::Code }
    }

    #[inline]
    fn interpreted(&self) -> Option<(MethodAddress, usize)> {
        let slots = &self.layout.slots;
        Some((MethodAddress(self.slot(slots.method)?), self.slot(slots.bytecode)?))
    }

    fn word_above_sp(&self, offset: usize) -> Option<usize> {
        self.word(self.sp.checked_add(offset / WORD)?)
    }

    #[inline]
    fn leave_interpreted(&mut self) -> Option<()> {
        let slots = &self.layout.slots;
        let end = self.link(slots.locals)?.checked_add(1)?;
        self.step(end, self.fp.checked_add(LINKAGE_WORDS)?, self.link(slots.sender_sp)?)
    }

    #[inline]
    fn leave_code(&mut self, frame_bytes: u32) -> Option<()> {
        let sp = self.sp.checked_add(frame_bytes as usize / WORD)?;
        self.step(sp.checked_add(LINKAGE_WORDS)?, sp, sp)
    }

    /// A thread cannot be frozen with native frames on its stack.
    fn leave_entry(&mut self) -> Option<bool> {
        None
    }
}
