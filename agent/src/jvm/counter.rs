//! The JVM's exact counts of allocated bytes.
//!
//! They come from the function table behind `ThreadMXBean`, so no class is loaded, no MBean server starts,
//! and the `jdk.management` module need not be there.

use std::mem::transmute;

use super::bindings::{JNIEnv, jint, jlong};
use super::{Jni, Library};

type GetManagement = unsafe extern "C" fn(jint) -> *const usize;
type GetTotal = unsafe extern "C" fn(*mut JNIEnv) -> jlong;
type GetOfThread = unsafe extern "C" fn(*mut JNIEnv, jlong) -> jlong;

/// The table's version, and the two functions' slots in it. Until 11.0.23 and 17.0.11 the first held null.
fn place(jdk_version: u32) -> Option<(jint, usize, Option<usize>)> {
    match jdk_version {
        11 => Some((0x2002_0000, 31, None)),
        17 => Some((0x2003_0000, 32, None)),
        21..=25 => Some((0x2004_0000, 9, Some(10))),
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub struct Counter {
    total: GetTotal,
    of_thread: Option<GetOfThread>,
}

impl Counter {
    /// `library` must be HotSpot's.
    pub fn find(library: Library, jdk_version: u32) -> Option<Counter> {
        let (version, total, of_thread) = place(jdk_version)?;
        // SAFETY: those are the functions' types. The first gives null for any version but that of its own table.
        unsafe {
            let table = transmute::<usize, GetManagement>(library.address(c"JVM_GetManagement")?)(version);
            let slot = |index: usize| if table.is_null() { 0 } else { *table.add(index) };
            Some(Counter {
                total: transmute::<usize, Option<GetTotal>>(slot(total))?,
                of_thread: transmute::<usize, Option<GetOfThread>>(of_thread.map_or(0, slot)),
            })
        }
    }

    /// By all threads, ended and virtual ones included.
    pub fn read(self, jni: Jni<'_>) -> Option<u64> {
        // SAFETY: the thread is attached.
        unsafe { (self.total)(jni.raw()) }.try_into().ok()
    }

    /// By the live platform thread that has this Java id.
    pub fn of_thread(self, jni: Jni<'_>, id: u64) -> Option<u64> {
        let id = jlong::try_from(id).ok().filter(|&id| id > 0)?;
        // SAFETY: the thread is attached, and it throws only for a negative id.
        unsafe { self.of_thread?(jni.raw(), id) }.try_into().ok()
    }
}
