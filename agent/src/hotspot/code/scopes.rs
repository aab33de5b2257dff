//! Decodes which methods a compiled frame stands for: the one compiled, and those inlined into it.
//!
//! A sorted array maps each return address to a scope. A scope starts with three integers: the offset of its
//! caller's scope (0 for none), its method's index in the code's metadata (from 1), and its bytecode index
//! plus one.

use crate::hotspot::region::{Region, WORD};
use crate::hotspot::vm_structs::VmStructs;
use crate::hotspot::{Cursor, MethodAddress};

/// Far more than any compiler inlines.
const MAX_SCOPES: usize = 1024;

pub struct ScopeLayout {
    sections: Sections,
    deopt_handlers: [Address; 2],
    original_pc: usize,
    code: Address,
    entry_size: usize,
    entry_pc: usize,
    entry_scope: usize,
    /// From JDK 20 the integers avoid zero bytes, so each byte is this much higher.
    byte_bias: u8,
}

/// A field that gives an address in the blob.
#[derive(Clone, Copy)]
enum Address {
    Absolute(usize),
    Relative(usize),
}

enum Sections {
    /// Up to JDK 21 they follow each other inside the blob.
    Inside { metadata: Address, scopes: Address, entries: Address, end: Address },
    /// In JDK 25 they lie in two blocks beside it.
    Outside { mutable: [usize; 2], metadata: usize, immutable: [usize; 2], entries: usize, scopes: usize },
}

impl Address {
    fn read(self, blob: Region) -> Option<usize> {
        match self {
            Address::Absolute(field) => blob.field(field),
            Address::Relative(field) => {
                Some(blob.start().wrapping_add_signed(blob.field::<i32>(field)? as isize))
            }
        }
    }
}

impl ScopeLayout {
    pub fn find(structs: &VmStructs, version: u32) -> Option<ScopeLayout> {
        let field = |name: &str| structs.offset_in(&["nmethod", "CompiledMethod", "CodeBlob"], name);
        let address = |stem: &str| {
            let absolute = field(&format!("{stem}_begin")).map(Address::Absolute);
            absolute.or_else(|| field(&format!("{stem}_offset")).map(Address::Relative))
        };
        let sections = match field("_immutable_data") {
            None => Sections::Inside {
                metadata: address("_metadata")?,
                scopes: address("_scopes_data")?,
                entries: address("_scopes_pcs")?,
                end: address("_dependencies")?,
            },
            Some(immutable) => Sections::Outside {
                mutable: [field("_mutable_data")?, field("_mutable_data_size")?],
                metadata: field("_relocation_size")?,
                immutable: [immutable, field("_immutable_data_size")?],
                entries: field("_scopes_pcs_offset")?,
                scopes: field("_scopes_data_offset")?,
            },
        };
        Some(ScopeLayout {
            sections,
            deopt_handlers: [address("_deopt_handler")?, address("_deopt_mh_handler")?],
            original_pc: field("_orig_pc_offset")?,
            code: address("_code")?,
            entry_size: structs.size("PcDesc")?,
            entry_pc: structs.offset("PcDesc", "_pc_offset")?,
            entry_scope: structs.offset("PcDesc", "_scope_decode_offset")?,
            byte_bias: u8::from(version >= 20),
        })
    }

    /// Deoptimisation saves a frame's return address inside it, then points the frame at a handler.
    pub fn original_pc(&self, blob: Region, frame: &impl Cursor) -> Option<usize> {
        if self.deopt_handlers.iter().any(|handler| handler.read(blob) == Some(frame.pc())) {
            frame.word_above_sp(blob.field::<u32>(self.original_pc)? as usize)
        } else {
            Some(frame.pc())
        }
    }

    /// `blob` is a compiled method with a frame on this thread.
    pub fn decode(
        &self,
        blob: Region,
        pc: usize,
        mut visit: impl FnMut(MethodAddress, i64) -> Option<()>,
    ) -> Option<()> {
        let [metadata, entries, scopes] = self.sections(blob)?;
        let pc_offset = pc.checked_sub(self.code.read(blob)?)?.try_into().ok()?;
        let mut scope = self.scope_at(entries, pc_offset).filter(|&scope| scope != 0)?;
        for _ in 0..MAX_SCOPES {
            let mut positions = scope as usize..;
            let mut next = || integer(|| scopes.field(positions.next()?), self.byte_bias);
            let (caller, method, bytecode_index) = (next()?, next()?, next()?);
            // Index -1 is the entry of a synchronised method, which JVMTI reports as 0.
            let method = metadata.field(method.checked_sub(1)? as usize * WORD)?;
            visit(MethodAddress(method), bytecode_index.saturating_sub(1).into())?;
            if caller == 0 {
                return Some(());
            }
            scope = caller;
        }
        None
    }

    fn sections(&self, blob: Region) -> Option<[Region; 3]> {
        match self.sections {
            Sections::Inside { metadata, scopes, entries, end } => {
                let between = |start: Address, end: Address| blob.part(start.read(blob)?, end.read(blob)?);
                Some([between(metadata, scopes)?, between(entries, end)?, between(scopes, entries)?])
            }
            Sections::Outside { mutable, metadata, immutable, entries, scopes } => {
                let number = |field| blob.field::<u32>(field).map(|number| number as usize);
                let block = |[start, size]: [usize; 2]| {
                    // SAFETY: the blob owns both blocks, and a frame of this thread keeps the blob.
                    Some(unsafe { Region::new(blob.field(start)?, number(size)?) })
                };
                let part = |block: Region, start: usize, end: usize| {
                    block.part(block.start() + start, block.start() + end)
                };
                let (mutable, immutable) = (block(mutable)?, block(immutable)?);
                Some([
                    part(mutable, number(metadata)?, mutable.len())?,
                    part(immutable, number(entries)?, number(scopes)?)?,
                    part(immutable, number(scopes)?, immutable.len())?,
                ])
            }
        }
    }

    fn scope_at(&self, entries: Region, pc_offset: i32) -> Option<u32> {
        let (mut low, mut high) = (0, entries.len() / self.entry_size);
        while low < high {
            let middle = low.midpoint(high);
            match entries.field::<i32>(middle * self.entry_size + self.entry_pc)?.cmp(&pc_offset) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => {
                    return entries.field(middle * self.entry_size + self.entry_scope);
                }
            }
        }
        None
    }
}

/// Pack200's UNSIGNED5 coding: up to five digits of base 64, lowest first, ended by a byte below 192.
fn integer(mut next_byte: impl FnMut() -> Option<u8>, bias: u8) -> Option<u32> {
    let mut sum = 0_u32;
    for digit in 0..5 {
        let byte = next_byte()?;
        sum = sum.wrapping_add(u32::from(byte.checked_sub(bias)?) << (6 * digit));
        if byte < 192 {
            break;
        }
    }
    Some(sum)
}
