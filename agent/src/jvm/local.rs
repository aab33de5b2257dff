//! Local references that we make and delete ourselves.

use super::bindings::{jfieldID, jobject};
use super::{Jni, Jvmti, Object};

/// HotSpot's id of an instance field is its offset, above these two bits.
const INSTANCE_FIELD_TAG: usize = 0b10;
const TAG_BITS: u32 = 2;

/// A local reference that is not null, and is deleted on drop.
pub struct Local<'a> {
    pub(super) jni: Jni<'a>,
    pub(super) object: Object<'a>,
}

impl<'a> Local<'a> {
    /// # Safety
    /// `object` is null or a new local reference of this thread.
    pub(super) unsafe fn new(jni: Jni<'a>, object: jobject) -> Option<Local<'a>> {
        // SAFETY: the caller's contract; only `drop` deletes it.
        (!object.is_null()).then(|| Local { jni, object: unsafe { Object::new(object) } })
    }

    /// # Safety
    /// `field` is a reference field of `object`.
    pub(super) unsafe fn in_field(jni: Jni<'a>, object: Object<'_>, field: jfieldID) -> Option<Local<'a>> {
        // SAFETY: the caller's contract.
        unsafe { Local::new(jni, call!(jni.raw(), GetObjectField, object.raw(), field)) }
    }

    pub(super) fn class_of(jni: Jni<'a>, object: Object<'_>) -> Option<Local<'a>> {
        // SAFETY: it returns a new local reference.
        unsafe { Local::new(jni, call!(jni.raw(), GetObjectClass, object.raw())) }
    }

    pub fn class(&self) -> Option<Local<'a>> {
        Local::class_of(self.jni, self.object)
    }

    /// An instance field of this class or a superclass. JNI would throw for a missing one, and so run Java code.
    pub(super) fn field(&self, jvmti: Jvmti, name: &str, signature: &str) -> Option<jfieldID> {
        let declared = jvmti.declared_field(self.object, name, signature);
        declared.filter(|&id| id as usize % (1 << TAG_BITS) == INSTANCE_FIELD_TAG).or_else(|| {
            // SAFETY: only classes get here, and the result is null or a new local reference.
            let parent =
                unsafe { Local::new(self.jni, call!(self.jni.raw(), GetSuperclass, self.object.raw())) };
            parent?.field(jvmti, name, signature)
        })
    }

    /// Reads through the JVM's own accessor, which is safe against a collector that moves the object.
    ///
    /// # Safety
    /// The word is aligned and lies inside the object. The JVM is a release build of HotSpot 21 or 25 without
    /// `-Xcheck:jni`, so that it makes nothing of an id but the offset.
    #[inline]
    pub unsafe fn word_at(&self, offset: usize) -> usize {
        let field = (offset << TAG_BITS | INSTANCE_FIELD_TAG) as jfieldID;
        // SAFETY: the caller's contract.
        unsafe { call!(self.jni.raw(), GetLongField, self.object.raw(), field) as usize }
    }
}

impl Drop for Local<'_> {
    fn drop(&mut self) {
        // SAFETY: we own the reference.
        unsafe { call!(self.jni.raw(), DeleteLocalRef, self.object.raw()) };
    }
}
