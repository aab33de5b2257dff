//! The JNI and JVMTI calls that serve heapsip.jar.

use std::ffi::CStr;
use std::ptr::null_mut;

use super::bindings::{JNINativeMethod, JVMTI_ERROR_NONE, jfieldID, jint};
use super::{Jni, Jvmti, Object};

/// Reads a thread's id from its field, which no subclass can override.
pub struct ThreadIds(jfieldID);

// SAFETY: a field id of a class that is never unloaded is valid on every thread for ever.
unsafe impl Send for ThreadIds {}
// SAFETY: as above.
unsafe impl Sync for ThreadIds {}

impl ThreadIds {
    pub fn find(jni: Jni<'_>) -> Option<ThreadIds> {
        // SAFETY: FindClass returns null or a new local reference, and only the last call can leave an exception.
        let field = unsafe {
            let class = call!(jni.raw(), FindClass, c"java/lang/Thread".as_ptr());
            jni.with_local(class, |class| {
                call!(jni.raw(), GetFieldID, class.raw(), c"tid".as_ptr(), c"J".as_ptr())
            })
        };
        if jni.threw() { None } else { field.map(ThreadIds) }
    }

    /// `thread` must be a thread.
    #[inline]
    pub fn of(&self, jni: Jni<'_>, thread: Object<'_>) -> u64 {
        // SAFETY: the field is a long of that class.
        unsafe { call!(jni.raw(), GetLongField, thread.raw(), self.0) as u64 }
    }
}

impl Jvmti {
    /// Visits each class of this name whose methods can be called. Every class loader may have one.
    pub fn for_each_class_named(self, jni: Jni<'_>, name: &str, visit: impl Fn(Object<'_>)) {
        const PREPARED: jint = 2;
        let (mut count, mut classes) = (0, null_mut());
        // SAFETY: on success the JVM makes `count` local references, which the frame frees, in an array that we free.
        unsafe {
            if call!(jni.raw(), PushLocalFrame, 16) != 0 {
                jni.threw();
                return;
            }
            if call!(self.raw(), GetLoadedClasses, &mut count, &mut classes) == JVMTI_ERROR_NONE {
                // Only -Xcheck:jni minds the capacity, so a refusal does no harm.
                call!(jni.raw(), EnsureLocalCapacity, count);
                jni.threw();
                for class in (0..count as usize).map(|index| Object::new(*classes.add(index))) {
                    let mut status = 0;
                    call!(self.raw(), GetClassStatus, class.raw(), &mut status);
                    if status & PREPARED != 0 && self.class_name(class).is_some_and(|found| found == name) {
                        visit(class);
                    }
                }
                call!(self.raw(), Deallocate, classes.cast());
            }
            call!(jni.raw(), PopLocalFrame, null_mut());
        }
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
