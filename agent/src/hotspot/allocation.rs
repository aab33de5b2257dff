//! The current thread's allocation counters.

use super::CurrentThread;
use super::vm_structs::VmStructs;

pub struct AllocationLayout {
    retired_bytes: usize,
    tlab_start: usize,
    tlab_top: usize,
}

impl AllocationLayout {
    pub fn find(structs: &VmStructs) -> Option<AllocationLayout> {
        let tlab = |field| {
            Some(structs.offset("Thread", "_tlab")? + structs.offset("ThreadLocalAllocBuffer", field)?)
        };
        Some(AllocationLayout {
            retired_bytes: structs.offset("Thread", "_allocated_bytes")?,
            tlab_start: tlab("_start")?,
            tlab_top: tlab("_top")?,
        })
    }

    /// All that the thread has allocated. A collection may retire its TLAB while we read, so we look twice.
    pub fn allocated_bytes(&self, thread: CurrentThread<'_>) -> Option<u64> {
        let read =
            || [self.retired_bytes, self.tlab_start, self.tlab_top].map(|at| thread.fields.field::<u64>(at));
        let (first, second) = (read(), read());
        let [retired, start, top] = if first == second { first } else { read() };
        Some(retired? + if start? == 0 { 0 } else { top?.saturating_sub(start?) })
    }
}
