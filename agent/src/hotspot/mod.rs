//! Reads HotSpot's own data structures, at offsets from the tables that libjvm exports. Nothing here writes.

mod allocation;
mod code;
mod flags;
mod frames;
mod frozen;
mod methods;
mod region;
mod thread;
mod vm_structs;

pub use allocation::AllocationLayout;
pub use code::{CodeLayout, Compilation};
pub use flags::Flags;
pub use frames::{Cursor, FrameKind, FrameLayout};
pub use methods::{IdSlot, MethodAddress, MethodLayout};
pub use thread::CurrentThread;

use crate::jvm::{Counter, Jni, Jvmti, Library, Object, ThreadFields};
use frozen::{FrozenCursor, FrozenLayout};
use thread::ThreadLayout;
use vm_structs::VmStructs;

/// The releases on which `walker=verify` has passed.
const WALKABLE_VERSIONS: [u32; 4] = [11, 17, 21, 25];

/// Each part is None if this JVM lacks something that it needs.
#[derive(Default)]
pub struct HotSpot {
    pub flags: Flags,
    pub counter: Option<Counter>,
    pub allocation: Option<AllocationLayout>,
    pub methods: Option<MethodLayout>,
    pub stacks: Option<(FrameLayout, CodeLayout)>,
    frozen: Option<FrozenLayout>,
    thread: Option<ThreadLayout>,
}

impl HotSpot {
    /// Needs a live JVM and a platform thread.
    pub fn inspect(jvmti: Jvmti, jni: Jni<'_>, fields: &ThreadFields) -> Option<HotSpot> {
        let library = Library::of(jvmti)?;
        let (structs, version) = (VmStructs::read(library)?, jvmti.jdk_version());
        let walkable = cfg!(target_arch = "x86_64") && WALKABLE_VERSIONS.contains(&version);
        let address = jvmti.with_current_thread(jni, |thread| fields.native_address(jni, thread)).flatten();
        let flags = Flags::read(&structs).unwrap_or_default();
        let is_release_build = jvmti.property(c"jdk.debug").is_some_and(|level| level == "release");
        let reads_chunks = walkable && version >= 21 && is_release_build && flags.trusts_jni;
        Some(HotSpot {
            flags,
            // SAFETY: `reads_chunks` is that contract.
            frozen: reads_chunks.then(|| unsafe { FrozenLayout::find(&structs) }).flatten(),
            counter: Counter::find(library, version),
            allocation: AllocationLayout::find(&structs, version),
            methods: MethodLayout::find(&structs, version),
            stacks: FrameLayout::find(&structs).zip(CodeLayout::find(&structs, version)).filter(|_| walkable),
            thread: address.and_then(|address| ThreadLayout::find(&structs, jni, address)),
        })
    }

    #[inline]
    pub fn current_thread<'a>(&self, jni: Jni<'a>) -> Option<CurrentThread<'a>> {
        self.thread.as_ref()?.current(jni)
    }

    /// The frame behind a return barrier of `thread`, which must be the current one.
    pub fn frozen_frames<'a>(
        &'a self,
        jvmti: Jvmti,
        jni: Jni<'a>,
        thread: Object<'_>,
    ) -> Option<FrozenCursor<'a>> {
        self.frozen.as_ref()?.top(&self.stacks.as_ref()?.0, jvmti, jni, thread)
    }
}
