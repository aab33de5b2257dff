//! Finds the code that a return address lies in, and tells whether it is still the same code.

mod scopes;

use super::region::{Region, WORD};
use super::vm_structs::{VmStructs, literal};
use super::{Cursor, MethodAddress};
use scopes::ScopeLayout;

/// In a heap's segment map. Any other byte is the distance back towards the block's first segment.
const UNUSED_SEGMENT: u8 = 0xff;
const STATE_IN_USE: u8 = 0;

pub struct CodeLayout {
    heaps: Vec<Heap>,
    block_header_size: usize,
    block_used: usize,
    blob_name: usize,
    blob_size: usize,
    frame_words: usize,
    nmethod_size: usize,
    method: usize,
    compile_id: usize,
    state: usize,
    scopes: ScopeLayout,
}

/// Two `VirtualSpace`s, whose committed parts only ever grow.
struct Heap {
    fields: Region,
    memory: Space,
    segment_map: Space,
    log2_segment_size: u32,
}

struct Space {
    low: usize,
    high: usize,
}

/// Code that has a frame on the current thread, which keeps it from being freed.
pub struct Blob<'a> {
    layout: &'a CodeLayout,
    /// Includes the heap block's header.
    block: Region,
    memory: Region,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
    Compiled,
    NativeWrapper,
    Stub,
    /// Stands in for the caller of a frame while that is still frozen.
    ReturnBarrier,
}

/// Enough of a blob to know it again. Code memory is reused, but it stays mapped.
#[derive(Clone, Copy)]
pub struct Compilation {
    block: usize,
    size: u32,
    /// None for a stub.
    id: Option<std::num::NonZeroU32>,
}

impl CodeLayout {
    pub fn find(structs: &VmStructs, version: u32) -> Option<CodeLayout> {
        let nmethod = |field| structs.offset_in(&["nmethod", "CompiledMethod"], field);
        Some(CodeLayout {
            heaps: heaps(structs)?,
            block_header_size: structs.size("HeapBlock")?,
            block_used: structs.offset("HeapBlock", "_header")?
                + structs.offset("HeapBlock::Header", "_used")?,
            blob_name: structs.offset("CodeBlob", "_name")?,
            blob_size: structs.offset("CodeBlob", "_size")?,
            frame_words: structs.offset("CodeBlob", "_frame_size")?,
            nmethod_size: structs.size("nmethod")?,
            method: nmethod("_method")?,
            compile_id: nmethod("_compile_id")?,
            state: nmethod("_state")?,
            scopes: ScopeLayout::find(structs, version)?,
        })
    }

    /// The code of a frame.
    pub fn blob(&self, frame: &impl Cursor) -> Option<Blob<'_>> {
        let block = self.heaps.iter().find_map(|heap| heap.block_around(frame.pc()))?;
        let start = block.start() + self.block_header_size;
        let size: u32 =
            block.at(start + self.blob_size).filter(|_| block.field::<u8>(self.block_used) == Some(1))?;
        let memory = block.part(start, start + size as usize).filter(|memory| memory.contains(frame.pc()))?;
        // SAFETY: the block is in use and holds code that this thread returns to. Its name lasts as long.
        let kind = match unsafe { literal(memory.field(self.blob_name)?) }? {
            "nmethod" => Kind::Compiled,
            "native nmethod" => Kind::NativeWrapper,
            // No other code in that blob is ever returned to from Java.
            name if name.starts_with("StubRoutines (continuation") && !frame.is_anchor() => {
                Kind::ReturnBarrier
            }
            _ => Kind::Stub,
        };
        Some(Blob { layout: self, block, memory, kind })
    }

    /// Whether that code is still there, and not on its way out. Outgoing code may name methods that have
    /// since been redefined.
    #[inline]
    pub fn is_current(&self, code: Compilation) -> bool {
        let length = self.block_header_size + self.nmethod_size;
        // SAFETY: `Blob::compilation` saw this much inside a code heap, which never gives memory back.
        let block = unsafe { Region::new(code.block, length) };
        let field = |offset| self.block_header_size + offset;
        block.field::<u8>(self.block_used) == Some(1)
            && block.field(field(self.blob_size)) == Some(code.size)
            && code.id.is_none_or(|id| {
                block.field(field(self.compile_id)) == Some(id.get())
                    && block.field(field(self.state)) == Some(STATE_IN_USE)
            })
    }
}

impl Blob<'_> {
    pub fn is_stub(&self) -> bool {
        self.kind == Kind::Stub
    }

    pub fn is_return_barrier(&self) -> bool {
        self.kind == Kind::ReturnBarrier
    }

    /// None for code without a frame of fixed size.
    pub fn frame_bytes(&self) -> Option<u32> {
        let words = self.memory.field::<u32>(self.layout.frame_words)?;
        (2..1 << 20).contains(&words).then(|| words * WORD as u32)
    }

    /// Gives `visit` each method of the frame with its bytecode index, innermost first. Returns whether the
    /// same return address in this code will always mean the same: in a deoptimised frame it does not.
    pub fn methods(
        &self,
        frame: &impl Cursor,
        mut visit: impl FnMut(MethodAddress, i64) -> Option<()>,
    ) -> Option<bool> {
        match self.kind {
            Kind::Stub => Some(true),
            Kind::ReturnBarrier => None,
            Kind::NativeWrapper => {
                visit(MethodAddress(self.memory.field(self.layout.method)?), -1).map(|()| true)
            }
            Kind::Compiled => {
                let original = self.layout.scopes.original_pc(self.memory, frame)?;
                self.layout.scopes.decode(self.memory, original, visit).map(|()| original == frame.pc())
            }
        }
    }

    pub fn compilation(&self) -> Option<Compilation> {
        let layout = self.layout;
        self.block.part(self.block.start(), self.memory.start() + layout.nmethod_size)?;
        let id = if self.is_stub() {
            None
        } else {
            Some(self.memory.field::<u32>(layout.compile_id)?.try_into().ok()?)
        };
        let code = Compilation { block: self.block.start(), size: self.memory.len() as u32, id };
        layout.is_current(code).then_some(code)
    }
}

impl Heap {
    /// From the start of the block that holds `pc` to the end of the heap.
    fn block_around(&self, pc: usize) -> Option<Region> {
        let memory = self.committed(&self.memory).filter(|memory| memory.contains(pc))?;
        let map = self.committed(&self.segment_map)?;
        let mut segment = (pc - memory.start()) >> self.log2_segment_size;
        loop {
            match map.field::<u8>(segment)? {
                0 => break,
                UNUSED_SEGMENT => return None,
                distance => segment = segment.checked_sub(distance.into())?,
            }
        }
        memory.part(memory.start() + (segment << self.log2_segment_size), memory.start() + memory.len())
    }

    fn committed(&self, space: &Space) -> Option<Region> {
        let (low, high): (usize, usize) = (self.fields.field(space.low)?, self.fields.field(space.high)?);
        // SAFETY: the JVM raises `high` only after it has committed the memory, and never lowers it.
        Some(unsafe { Region::new(low, high.checked_sub(low)?) })
    }
}

fn heaps(structs: &VmStructs) -> Option<Vec<Heap>> {
    let space = |field| {
        let start = structs.offset("CodeHeap", field)?;
        let bound = |bound| Some(start + structs.offset("VirtualSpace", bound)?);
        Some(Space { low: bound("_low")?, high: bound("_high")? })
    };
    let count = structs.offset_in(&["GrowableArrayBase", "GenericGrowableArray"], "_len")?;
    let data = structs.offset("GrowableArray<int>", "_data")?;
    // SAFETY: the list of heaps and the heaps themselves are made at start-up and never freed.
    unsafe {
        let list = Region::new(structs.static_value("CodeCache", "_heaps")?, data + WORD);
        let count = list.field::<u32>(count)? as usize;
        let heaps = Region::new(list.field(data)?, count * WORD);
        let heap = |index| {
            let fields = Region::new(heaps.field(index * WORD)?, structs.size("CodeHeap")?);
            let log2_segment_size = fields.field(structs.offset("CodeHeap", "_log2_segment_size")?)?;
            Some(Heap {
                fields,
                memory: space("_memory")?,
                segment_map: space("_segmap")?,
                log2_segment_size,
            })
        };
        (0..count).map(heap).collect()
    }
}
