//! The JVM's exact count of bytes allocated by all threads, ended and virtual ones included.
//!
//! It comes from the function table behind `ThreadMXBean`, so no class is loaded, no MBean server starts,
//! and the `jdk.management` module need not be there.

use std::mem::transmute;

use super::bindings::{JNIEnv, jint, jlong};
use super::{Jni, Library};

type GetManagement = unsafe extern "C" fn(jint) -> *const Option<GetTotal>;
type GetTotal = unsafe extern "C" fn(*mut JNIEnv) -> jlong;

/// The table's version, and the function's slot in it. Until 11.0.23 and 17.0.11 that slot held null.
fn place(jdk_version: u32) -> Option<(jint, usize)> {
    match jdk_version {
        11 => Some((0x2002_0000, 31)),
        17 => Some((0x2003_0000, 32)),
        21..=25 => Some((0x2004_0000, 9)),
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub struct Counter(GetTotal);

impl Counter {
    /// `library` must be HotSpot's.
    pub fn find(library: Library, jdk_version: u32) -> Option<Counter> {
        let (version, slot) = place(jdk_version)?;
        // SAFETY: that is the function's type. It gives null for any version but that of its own table.
        unsafe {
            let table = transmute::<usize, GetManagement>(library.address(c"JVM_GetManagement")?)(version);
            if table.is_null() { None } else { (*table.add(slot)).map(Counter) }
        }
    }

    pub fn read(self, jni: Jni<'_>) -> Option<u64> {
        // SAFETY: the thread is attached.
        unsafe { self.0(jni.raw()) }.try_into().ok()
    }
}
