//! The JVM that the agent lives in, as inspected once.

use foldhash::HashMap;

use crate::hotspot::HotSpot;
use crate::jvm::{Global, Jni, Jvmti, ThreadFields, ThreadIds, Vm};

pub struct Host {
    pub vm: Vm,
    pub jvmti: Jvmti,
    pub hotspot: HotSpot,
    pub threads: ThreadFields,
    /// For our own thread. In the default group, `main`, the application would count it and might join it.
    pub thread_group: Option<Global>,
}

impl Host {
    /// The JVM must be live. None if its `java.lang.Thread` is not one that we know.
    pub fn inspect(vm: Vm, jvmti: Jvmti, jni: Jni<'_>) -> Option<Host> {
        let threads = ThreadFields::find(jni)?;
        let hotspot = HotSpot::inspect(jvmti, jni, &threads).unwrap_or_default();
        Some(Host { vm, jvmti, hotspot, threads, thread_group: jvmti.system_thread_group(jni) })
    }

    /// By the current thread, since it began.
    pub fn allocated_bytes(&self, jni: Jni<'_>) -> Option<u64> {
        self.hotspot.allocation.as_ref()?.allocated_bytes(self.hotspot.current_thread(jni)?)
    }

    /// By each platform thread, under its `CurrentThread::address`. Empty before JDK 21.
    pub fn allocated_bytes_by_thread(&self, jni: Jni<'_>) -> HashMap<usize, u64> {
        let mut counts = HashMap::default();
        if let Some((counter, ids)) = self.hotspot.counter.zip(ThreadIds::find(jni)) {
            self.jvmti.for_each_platform_thread(jni, |thread| {
                let address = self.threads.native_address(jni, thread);
                counts.extend(address.zip(counter.of_thread(jni, ids.of(jni, thread))));
            });
        }
        counts
    }
}
