//! Steps through the current thread's physical frames on x86-64. Every read is checked against its stack.

use super::region::{Region, WORD};
use super::vm_structs::VmStructs;
use super::{CurrentThread, MethodAddress};

/// Words below `interpreter_frame_last_sp_offset`, which is the last slot that the tables name.
const METHOD_SLOT: isize = -1;
const LOCALS_SLOT: isize = -5;
const BYTECODE_POINTER_SLOT: isize = -6;

pub struct FrameLayout {
    thread_anchor: usize,
    wrapper_anchor: usize,
    anchor_sp: usize,
    anchor_pc: usize,
    anchor_fp: usize,
    interpreter: std::ops::Range<usize>,
    call_stub_return: usize,
    call_wrapper_slot: isize,
    pub(super) slots: InterpreterSlots,
}

/// In words from an interpreted frame's `fp`.
pub(super) struct InterpreterSlots {
    pub sender_sp: isize,
    pub method: isize,
    pub locals: isize,
    pub bytecode: isize,
}

pub enum FrameKind {
    Interpreted,
    /// Where native code called into Java.
    Entry,
    /// A compiled method or a stub.
    Code,
}

/// One frame, and the way to its caller. Each step moves up the stack or fails, so a walk always ends.
pub trait Cursor {
    fn pc(&self) -> usize;
    /// Whether this frame left Java for the runtime. Only then may it be a stub.
    fn is_anchor(&self) -> bool;
    fn kind(&self) -> FrameKind;
    /// An interpreted frame's method and bytecode pointer.
    fn interpreted(&self) -> Option<(MethodAddress, usize)>;
    /// A word of a compiled frame, `offset` bytes in.
    fn word_above_sp(&self, offset: usize) -> Option<usize>;
    fn leave_interpreted(&mut self) -> Option<()>;
    fn leave_code(&mut self, frame_bytes: u32) -> Option<()>;
    /// Skips the native frames behind an entry frame. False at the bottom of the stack.
    fn leave_entry(&mut self) -> Option<bool>;
}

pub struct StackCursor<'a> {
    layout: &'a FrameLayout,
    stack: Region,
    /// As the frame's own code left it, before any adapter extended it.
    sp: usize,
    fp: usize,
    pc: usize,
    is_anchor: bool,
}

impl FrameLayout {
    pub fn find(structs: &VmStructs) -> Option<FrameLayout> {
        // SAFETY: the interpreter's queue is made at start-up and never freed.
        let queue = unsafe {
            Region::new(structs.static_value("AbstractInterpreter", "_code")?, structs.size("StubQueue")?)
        };
        let start: usize = queue.field(structs.offset("StubQueue", "_stub_buffer")?)?;
        let length: u32 = queue.field(structs.offset("StubQueue", "_buffer_limit")?)?;
        let slot = |name| structs.constant(name).map(|slot| slot as isize);
        let last_sp = slot("frame::interpreter_frame_last_sp_offset")?;
        Some(FrameLayout {
            thread_anchor: structs.offset("JavaThread", "_anchor")?,
            wrapper_anchor: structs.offset("JavaCallWrapper", "_anchor")?,
            anchor_sp: structs.offset("JavaFrameAnchor", "_last_Java_sp")?,
            anchor_pc: structs.offset("JavaFrameAnchor", "_last_Java_pc")?,
            anchor_fp: structs.offset("JavaFrameAnchor", "_last_Java_fp")?,
            interpreter: start..start + length as usize,
            call_stub_return: structs.static_value("StubRoutines", "_call_stub_return_address")?,
            call_wrapper_slot: slot("frame::entry_frame_call_wrapper_offset")?,
            slots: InterpreterSlots {
                sender_sp: slot("frame::interpreter_frame_sender_sp_offset")?,
                method: last_sp + METHOD_SLOT,
                locals: last_sp + LOCALS_SLOT,
                bytecode: last_sp + BYTECODE_POINTER_SLOT,
            },
        })
    }

    #[inline]
    pub(super) fn is_interpreter(&self, pc: usize) -> bool {
        self.interpreter.contains(&pc)
    }

    /// The last Java frame: None if it cannot be read, and Some(None) if there is none.
    #[inline]
    pub fn top<'a>(&'a self, thread: CurrentThread<'a>) -> Option<Option<StackCursor<'a>>> {
        let mut cursor =
            StackCursor { layout: self, stack: thread.stack, sp: 0, fp: 0, pc: 0, is_anchor: true };
        let found = cursor.resume_at(thread.fields, thread.fields.start() + self.thread_anchor)?;
        Some(found.then_some(cursor))
    }
}

impl Cursor for StackCursor<'_> {
    #[inline]
    fn pc(&self) -> usize {
        self.pc
    }

    #[inline]
    fn is_anchor(&self) -> bool {
        self.is_anchor
    }

    #[inline]
    fn kind(&self) -> FrameKind {
        if self.layout.is_interpreter(self.pc) {
            FrameKind::Interpreted
        } else if self.pc == self.layout.call_stub_return {
            FrameKind::Entry
        } else {
            FrameKind::Code
        }
    }

    #[inline]
    fn interpreted(&self) -> Option<(MethodAddress, usize)> {
        let slots = &self.layout.slots;
        Some((MethodAddress(self.slot(slots.method)?), self.slot(slots.bytecode)?))
    }

    fn word_above_sp(&self, offset: usize) -> Option<usize> {
        self.stack.at(self.sp.wrapping_add(offset))
    }

    #[inline]
    fn leave_interpreted(&mut self) -> Option<()> {
        self.step(self.slot(self.layout.slots.sender_sp)?, self.slot(0)?, self.slot(1)?)
    }

    #[inline]
    fn leave_code(&mut self, frame_bytes: u32) -> Option<()> {
        let sp = self.sp.wrapping_add(frame_bytes as usize);
        self.step(sp, self.stack.at(sp.wrapping_sub(2 * WORD))?, self.stack.at(sp.wrapping_sub(WORD))?)
    }

    fn leave_entry(&mut self) -> Option<bool> {
        let wrapper = self.slot(self.layout.call_wrapper_slot)?;
        self.resume_at(self.stack, wrapper.wrapping_add(self.layout.wrapper_anchor))
    }
}

impl StackCursor<'_> {
    #[inline]
    fn resume_at(&mut self, memory: Region, anchor: usize) -> Option<bool> {
        let field = |offset| memory.at::<usize>(anchor.wrapping_add(offset));
        let sp = field(self.layout.anchor_sp)?;
        if sp == 0 {
            return Some(false);
        }
        // The JVM fills the pc in lazily, from the return address.
        let pc = field(self.layout.anchor_pc)
            .filter(|&pc| pc != 0)
            .or_else(|| self.stack.at(sp.wrapping_sub(WORD)))?;
        self.step(sp, field(self.layout.anchor_fp)?, pc)?;
        self.is_anchor = true;
        Some(true)
    }

    #[inline]
    fn slot(&self, words: isize) -> Option<usize> {
        self.stack.at(self.fp.wrapping_add_signed(words * WORD as isize))
    }

    #[inline]
    fn step(&mut self, sp: usize, fp: usize, pc: usize) -> Option<()> {
        (sp > self.sp).then(|| (self.sp, self.fp, self.pc, self.is_anchor) = (sp, fp, pc, false))
    }
}
