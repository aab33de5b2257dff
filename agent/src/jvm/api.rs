//! The JNI calls that serve heapsip.jar.

use std::ffi::CStr;

use super::bindings::{JNINativeMethod, jfieldID, jint};
use super::{Jni, Object};

/// Reads a thread's id from its field, which no subclass can override.
pub struct ThreadIds(jfieldID);

// SAFETY: a field id of a class that is never unloaded is valid on every thread for ever.
unsafe impl Send for ThreadIds {}
// SAFETY: as above.
unsafe impl Sync for ThreadIds {}

impl ThreadIds {
    pub fn find(jni: Jni<'_>) -> Option<ThreadIds> {
        jni.thread_field(c"tid", c"J").map(ThreadIds)
    }

    /// `thread` must be a thread.
    #[inline]
    pub fn of(&self, jni: Jni<'_>, thread: Object<'_>) -> u64 {
        // SAFETY: the field is a long of that class.
        unsafe { call!(jni.raw(), GetLongField, thread.raw(), self.0) as u64 }
    }
}

impl Jni<'_> {
    /// False if the class lacks one of the methods.
    ///
    /// # Safety
    /// `class` is a class, and each function has the signature given and is never unloaded.
    pub unsafe fn register_natives(self, class: Object<'_>, methods: &[JNINativeMethod]) -> bool {
        // SAFETY: the caller's contract.
        unsafe { call!(self.raw(), RegisterNatives, class.raw(), methods.as_ptr(), methods.len() as jint) };
        !self.threw()
    }

    /// Sets a static boolean, if `class` has one of this name.
    pub fn raise_flag(self, class: Object<'_>, name: &CStr) {
        // SAFETY: the id is used only if the field was found, as a static boolean.
        unsafe {
            let field = call!(self.raw(), GetStaticFieldID, class.raw(), name.as_ptr(), c"Z".as_ptr());
            if !self.threw() {
                call!(self.raw(), SetStaticBooleanField, class.raw(), field, 1);
            }
        }
    }
}
