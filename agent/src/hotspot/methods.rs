//! HotSpot's `Method` objects, and their tie to JVMTI's method ids.

use super::region::{Region, WORD};
use super::vm_structs::VmStructs;
use crate::jvm::MethodId;

/// From JDK 26 a method id is no longer a pointer.
const LAST_VERSION_WITH_POINTER_IDS: u32 = 25;

/// Where a frame of the current thread says that its `Method` is. It is not followed until an id vouches for it.
#[derive(Clone, Copy)]
pub struct MethodAddress(pub(super) usize);

impl MethodAddress {
    pub fn get(self) -> usize {
        self.0
    }
}

/// A method id kept from an earlier sample. It points to a slot that is never freed, and that holds the
/// method's current `Method`, or null once the class is unloaded.
#[derive(Clone, Copy)]
pub struct IdSlot(Region);

impl IdSlot {
    #[inline]
    pub fn target(self) -> usize {
        self.0.field(0).unwrap_or(0)
    }
}

pub struct RunningMethod<'a> {
    pub id: MethodId<'a>,
    pub bytecodes: std::ops::Range<usize>,
    /// Rises with each redefinition of the class. A later version may be given an earlier one's address.
    pub version: u32,
}

pub struct MethodLayout {
    method_size: usize,
    constant_part: usize,
    constant_part_size: usize,
    code_size: usize,
    pool: usize,
    pool_size: usize,
    pool_version: usize,
}

impl MethodLayout {
    pub fn find(structs: &VmStructs, version: u32) -> Option<MethodLayout> {
        (version <= LAST_VERSION_WITH_POINTER_IDS).then_some(MethodLayout {
            method_size: structs.size("Method")?,
            constant_part: structs.offset("Method", "_constMethod")?,
            constant_part_size: structs.size("ConstMethod")?,
            code_size: structs.offset("ConstMethod", "_code_size")?,
            pool: structs.offset("ConstMethod", "_constants")?,
            pool_size: structs.size("ConstantPool")?,
            // Not in the tables, but it follows the length in every release.
            pool_version: structs.offset("ConstantPool", "_length")? + size_of::<i32>(),
        })
    }

    pub fn slot(&self, id: MethodId<'_>) -> IdSlot {
        // SAFETY: in the releases that have this layout, an id is the address of a slot that is never freed.
        IdSlot(unsafe { Region::new(id.address(), WORD) })
    }

    /// None unless `slot` points to the method at `address`.
    #[inline]
    pub fn running(&self, slot: IdSlot, address: MethodAddress) -> Option<RunningMethod<'_>> {
        if slot.target() != address.0 {
            return None;
        }
        // SAFETY: the JVM's own slot says that a Method is there, and a frame of this thread runs it, so
        // neither it, nor its parts, nor its class can be freed.
        unsafe {
            let constant_part = Region::new(address.0, self.method_size).field(self.constant_part)?;
            let constant_part = Region::new(constant_part, self.constant_part_size);
            let code = constant_part.start() + self.constant_part_size;
            Some(RunningMethod {
                id: MethodId::new(slot.0.start()),
                bytecodes: code..code + usize::from(constant_part.field::<u16>(self.code_size)?),
                version: Region::new(constant_part.field(self.pool)?, self.pool_size)
                    .field(self.pool_version)?,
            })
        }
    }
}
