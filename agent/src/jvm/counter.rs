//! The JVM's exact count of bytes allocated by all threads, ended and virtual ones included.
//!
//! It comes from the function table behind `ThreadMXBean`, so no class is loaded, no MBean server starts,
//! and the `jdk.management` module need not be there.

use std::mem::transmute;

use super::bindings::{JNIEnv, jint, jlong};
use super::{Jni, Library};

type GetManagement = unsafe extern "C" fn(jint) -> *const Option<GetTotal>;
type GetTotal = unsafe extern "C" fn(*mut JNIEnv) -> jlong;

/// The table's version for JDK 21 to 25, 14 to 20, and 11 to 13, each with the function's slot. A JVM answers
/// to its own version only. The older tables had a reserved null there until 17.0.11 and 11.0.23.
const SLOTS: [(jint, usize); 3] = [(0x2004_0000, 9), (0x2003_0000, 31), (0x2002_0000, 31)];

#[derive(Clone, Copy)]
pub struct Counter(GetTotal);

impl Counter {
    /// `library` must be HotSpot's.
    pub fn find(library: Library) -> Option<Counter> {
        // SAFETY: that is the function's type, and each table is longer than the slot given for its version.
        unsafe {
            let table_for = transmute::<usize, GetManagement>(library.address(c"JVM_GetManagement")?);
            let tables = SLOTS.map(|(version, slot)| (table_for(version), slot));
            let (table, slot) = tables.into_iter().find(|(table, _)| !table.is_null())?;
            (*table.add(slot)).map(Counter)
        }
    }

    pub fn read(self, jni: Jni<'_>) -> Option<u64> {
        // SAFETY: the thread is attached.
        unsafe { self.0(jni.raw()) }.try_into().ok()
    }
}
