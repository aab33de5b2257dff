//! Finds the current `JavaThread` and its stack.

use std::marker::PhantomData;

use super::region::Region;
use super::vm_structs::VmStructs;
use crate::jvm::Jni;

pub struct ThreadLayout {
    size: usize,
    /// A `JavaThread` embeds its JNI environment.
    jni_environment: usize,
    stack_base: usize,
    stack_size: usize,
}

/// The thread that is running this code; for a virtual thread, its carrier.
#[derive(Clone, Copy)]
pub struct CurrentThread<'a> {
    pub(super) fields: Region,
    /// From our own frame up to the stack's base.
    pub(super) stack: Region,
    jni: PhantomData<Jni<'a>>,
}

impl CurrentThread<'_> {
    pub fn address(self) -> usize {
        self.fields.start()
    }
}

impl ThreadLayout {
    /// `address` is the current thread's, as its `Thread` object has it.
    pub fn find(structs: &VmStructs, jni: Jni<'_>, address: usize) -> Option<ThreadLayout> {
        let size = structs.size("JavaThread")?;
        let layout = ThreadLayout {
            size,
            jni_environment: (jni.raw() as usize).checked_sub(address).filter(|&offset| offset < size)?,
            stack_base: structs.offset_in(&["JavaThread", "Thread"], "_stack_base")?,
            stack_size: structs.offset_in(&["JavaThread", "Thread"], "_stack_size")?,
        };
        layout.current(jni).map(|_| layout)
    }

    /// None unless the thread's recorded stack is the one that we are running on.
    #[inline]
    pub fn current<'a>(&self, jni: Jni<'a>) -> Option<CurrentThread<'a>> {
        // SAFETY: the environment lies at this offset in the current thread, which outlives the call.
        let fields = unsafe { Region::new(jni.raw() as usize - self.jni_environment, self.size) };
        let (base, size): (usize, usize) = (fields.field(self.stack_base)?, fields.field(self.stack_size)?);
        let here = &raw const base as usize;
        let used = base.checked_sub(here).filter(|&used| used < size)?;
        // SAFETY: that is the part of this thread's stack that our callers occupy.
        Some(CurrentThread { fields, stack: unsafe { Region::new(here, used) }, jni: PhantomData })
    }
}
