//! The JVM that the agent lives in, as inspected once.

use crate::hotspot::HotSpot;
use crate::jvm::{Jni, Jvmti, ThreadFields, Vm};

pub struct Host {
    pub vm: Vm,
    pub jvmti: Jvmti,
    pub hotspot: HotSpot,
    pub threads: ThreadFields,
}

impl Host {
    /// The JVM must be live. None if its `java.lang.Thread` is not one that we know.
    pub fn inspect(vm: Vm, jvmti: Jvmti, jni: Jni<'_>) -> Option<Host> {
        let threads = ThreadFields::find(jni)?;
        let hotspot = HotSpot::inspect(jvmti, jni, &threads).unwrap_or_default();
        Some(Host { vm, jvmti, hotspot, threads })
    }

    /// By the current thread, since it began.
    pub fn allocated_bytes(&self, jni: Jni<'_>) -> Option<u64> {
        self.hotspot.allocation.as_ref()?.allocated_bytes(self.hotspot.current_thread(jni)?)
    }
}
