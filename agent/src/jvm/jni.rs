//! The JNI calls that the agent makes. None of them runs Java code.

use std::ffi::CStr;
use std::marker::PhantomData;

use super::Vm;
use super::bindings::{JNIEnv, jfieldID, jint, jobject, jweak};
use super::local::Local;

/// The current thread's environment, for as long as one call from the JVM lasts.
#[derive(Clone, Copy)]
pub struct Jni<'a>(*mut JNIEnv, PhantomData<&'a ()>);

/// A local reference that is not null.
#[derive(Clone, Copy)]
pub struct Object<'a>(jobject, PhantomData<&'a ()>);

impl Object<'_> {
    /// # Safety
    /// `object` is a local reference that is not null, and stays valid while the result is used.
    pub unsafe fn new(object: jobject) -> Self {
        Object(object, PhantomData)
    }

    pub fn raw(self) -> jobject {
        self.0
    }
}

impl Jni<'_> {
    /// # Safety
    /// `env` is the current thread's, and the thread stays attached while the result is used.
    pub unsafe fn new(env: *mut JNIEnv) -> Self {
        Jni(env, PhantomData)
    }

    pub fn raw(self) -> *mut JNIEnv {
        self.0
    }

    /// Lends out a local reference and then deletes it.
    ///
    /// # Safety
    /// `object` is null or a new local reference of this thread.
    pub(super) unsafe fn with_local<T>(
        self,
        object: jobject,
        work: impl FnOnce(Object<'_>) -> T,
    ) -> Option<T> {
        // SAFETY: the caller's contract.
        unsafe { Local::new(self, object) }.map(|local| work(local.object))
    }

    /// A field of `java.lang.Thread`.
    pub(super) fn thread_field(self, name: &CStr, signature: &CStr) -> Option<jfieldID> {
        // SAFETY: FindClass returns null or a new local reference, and only the last call can leave an exception.
        let field = unsafe {
            let class = call!(self.0, FindClass, c"java/lang/Thread".as_ptr());
            self.with_local(class, |class| {
                call!(self.0, GetFieldID, class.0, name.as_ptr(), signature.as_ptr())
            })
        };
        if self.threw() { None } else { field }
    }

    /// The first 200 characters of `text`, which must be a String.
    pub fn string(self, text: Object<'_>) -> String {
        let mut chars = [0; 200];
        // SAFETY: the region fits both the string and `chars`.
        let length = unsafe {
            let length = call!(self.0, GetStringLength, text.0).min(chars.len() as jint);
            call!(self.0, GetStringRegion, text.0, 0, length, chars.as_mut_ptr());
            length as usize
        };
        String::from_utf16_lossy(&chars[..length])
    }

    /// Allocates a `byte[]` as garbage.
    pub fn discard_new_bytes(self, length: i32) {
        // SAFETY: the result is null or a new local reference.
        if unsafe { self.with_local(call!(self.0, NewByteArray, length), |_| ()) }.is_none() {
            self.threw();
        }
    }

    /// Whether the last call threw, which is forgotten.
    pub(super) fn threw(self) -> bool {
        // SAFETY: both calls are allowed at any time.
        unsafe {
            let threw = call!(self.0, ExceptionCheck) != 0;
            if threw {
                call!(self.0, ExceptionClear);
            }
            threw
        }
    }
}

/// A global reference that is kept for good.
#[derive(Clone, Copy)]
pub struct Global(pub(super) jobject);

// SAFETY: a global reference may be used on any attached thread.
unsafe impl Send for Global {}
// SAFETY: as above.
unsafe impl Sync for Global {}

impl Global {
    pub fn new(jni: Jni<'_>, object: Object<'_>) -> Option<Global> {
        // SAFETY: the object is a valid reference.
        let global = unsafe { call!(jni.0, NewGlobalRef, object.0) };
        (!global.is_null()).then_some(Global(global))
    }
}

/// A weak global reference.
pub struct Weak(jweak);

// SAFETY: a global reference may be used and deleted on any attached thread.
unsafe impl Send for Weak {}
// SAFETY: as above; shared use only compares it.
unsafe impl Sync for Weak {}

impl Weak {
    pub fn new(jni: Jni<'_>, object: Object<'_>) -> Option<Weak> {
        // SAFETY: the object is a valid reference.
        let weak = unsafe { call!(jni.0, NewWeakGlobalRef, object.0) };
        // Out of native memory, it throws; that is not the application's error.
        (!weak.is_null() || !jni.threw()).then(|| Weak(weak))
    }

    #[inline]
    pub fn is(&self, jni: Jni<'_>, object: Object<'_>) -> bool {
        // SAFETY: both are valid references, and a cleared weak one compares as null.
        unsafe { call!(jni.0, IsSameObject, self.0, object.0) != 0 }
    }

    /// Asks without reviving the object, as making a local reference would.
    pub fn is_cleared(&self, jni: Jni<'_>) -> bool {
        // SAFETY: the reference is valid, and may be compared with null.
        unsafe { call!(jni.0, IsSameObject, self.0, std::ptr::null_mut()) != 0 }
    }
}

impl Drop for Weak {
    fn drop(&mut self) {
        // SAFETY: we own the reference.
        Vm(()).with_jni(|jni| unsafe { call!(jni.0, DeleteWeakGlobalRef, self.0) });
    }
}

/// Reads `java.lang.Thread` objects directly: GetThreadInfo takes a global lock for a virtual thread.
pub struct ThreadFields {
    name: jfieldID,
    native_address: Option<jfieldID>,
    has_virtual_threads: bool,
}

// SAFETY: field ids of a class that is never unloaded are valid on every thread for ever.
unsafe impl Send for ThreadFields {}
// SAFETY: as above.
unsafe impl Sync for ThreadFields {}

impl ThreadFields {
    pub fn find(jni: Jni<'_>) -> Option<ThreadFields> {
        const JNI_VERSION_21: jint = 21 << 16;
        Some(ThreadFields {
            name: jni.thread_field(c"name", c"Ljava/lang/String;")?,
            native_address: jni.thread_field(c"eetop", c"J"),
            // SAFETY: it takes no arguments.
            has_virtual_threads: unsafe { call!(jni.0, GetVersion) } >= JNI_VERSION_21,
        })
    }

    /// `thread` must be a thread, here and below.
    pub fn name(&self, jni: Jni<'_>, thread: Object<'_>) -> String {
        // SAFETY: the field is a String of this class.
        let name = unsafe {
            jni.with_local(call!(jni.0, GetObjectField, thread.0, self.name), |name| jni.string(name))
        };
        name.unwrap_or_default()
    }

    /// The address of a running platform thread's `JavaThread`.
    pub fn native_address(&self, jni: Jni<'_>, thread: Object<'_>) -> Option<usize> {
        // SAFETY: the field is a long of this class.
        self.native_address.map(|field| unsafe { call!(jni.0, GetLongField, thread.0, field) } as usize)
    }

    #[inline]
    pub fn is_virtual(&self, jni: Jni<'_>, thread: Object<'_>) -> bool {
        // SAFETY: the table has this entry from version 21, and it is not read before.
        self.has_virtual_threads && unsafe { call!(jni.0, IsVirtualThread, thread.0) != 0 }
    }
}
