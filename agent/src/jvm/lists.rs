//! The JVMTI calls that list objects.

use std::ptr::null_mut;

use super::bindings::{JVMTI_ERROR_NONE, jint, jobject, jvmtiError};
use super::{Global, Jni, Jvmti, Object};

impl Jvmti {
    /// Visits each class of this name whose methods can be called. Every class loader may have one.
    pub fn for_each_class_named(self, jni: Jni<'_>, name: &str, visit: impl Fn(Object<'_>)) {
        const PREPARED: jint = 2;
        // SAFETY: the call lists objects, and they are classes.
        unsafe {
            let list = |count, classes| call!(self.raw(), GetLoadedClasses, count, classes);
            self.for_each(jni, list, |class| {
                let mut status = 0;
                call!(self.raw(), GetClassStatus, class.raw(), &mut status);
                if status & PREPARED != 0 && self.class_name(class).is_some_and(|found| found == name) {
                    visit(class);
                }
            });
        }
    }

    pub fn for_each_platform_thread(self, jni: Jni<'_>, visit: impl FnMut(Object<'_>)) {
        // SAFETY: the call lists objects.
        unsafe {
            self.for_each(jni, |count, threads| call!(self.raw(), GetAllThreads, count, threads), visit)
        };
    }

    /// The one that the JVM's own threads are in.
    pub fn system_thread_group(self, jni: Jni<'_>) -> Option<Global> {
        let mut found = None;
        // SAFETY: the call lists objects.
        unsafe {
            let list = |count, groups| call!(self.raw(), GetTopThreadGroups, count, groups);
            self.for_each(jni, list, |group| found = found.or_else(|| Global::new(jni, group)));
        }
        found
    }

    /// # Safety
    /// On success `list` writes a count, and an array that the JVM allocated of that many new local references.
    unsafe fn for_each(
        self,
        jni: Jni<'_>,
        list: impl FnOnce(*mut jint, *mut *mut jobject) -> jvmtiError,
        mut visit: impl FnMut(Object<'_>),
    ) {
        let (mut count, mut objects) = (0, null_mut());
        // SAFETY: the caller's contract. The frame frees the references, and we free the array.
        unsafe {
            if call!(jni.raw(), PushLocalFrame, 16) != 0 {
                jni.threw();
                return;
            }
            if list(&mut count, &mut objects) == JVMTI_ERROR_NONE {
                // Only -Xcheck:jni minds the capacity, so a refusal does no harm.
                call!(jni.raw(), EnsureLocalCapacity, count);
                jni.threw();
                (0..count as usize).for_each(|index| visit(Object::new(*objects.add(index))));
                call!(self.raw(), Deallocate, objects.cast());
            }
            call!(jni.raw(), PopLocalFrame, null_mut());
        }
    }
}
