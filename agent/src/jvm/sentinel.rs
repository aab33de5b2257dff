//! Objects that are garbage from the start, so that their end shows that a collection has run.

use std::ptr::null_mut;

use super::bindings::{jobject, jvalue};
use super::{Jni, Object, Weak};

impl Weak {
    /// Any collection may clear it.
    pub fn to_garbage(jni: Jni<'_>) -> Option<Weak> {
        // SAFETY: NewByteArray returns null or a new local reference.
        unsafe { lend(jni, call!(jni.raw(), NewByteArray, 0), |array| Weak::new(jni, array)) }
    }

    /// Only a collection of the whole heap clears it, since young ones take every class loader that the JVM
    /// knows for a root. Looking up a class makes the loader known, and defines nothing.
    pub fn to_unused_loader(jni: Jni<'_>) -> Option<Weak> {
        let env = jni.raw();
        let for_name = c"(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;";
        // SAFETY: each object is lent as it is returned, no call is made with an exception pending, and the
        // arguments fit the signatures that the methods were looked up by.
        unsafe {
            let register = |loader: Object<'_>| {
                lend(jni, call!(env, FindClass, c"java/lang/Class".as_ptr()), |class| {
                    let method =
                        call!(env, GetStaticMethodID, class.raw(), c"forName".as_ptr(), for_name.as_ptr());
                    (!jni.threw()).then_some(())?;
                    lend(jni, call!(env, NewStringUTF, c"java.lang.Object".as_ptr()), |name| {
                        let arguments =
                            [jvalue { l: name.raw() }, jvalue { z: 0 }, jvalue { l: loader.raw() }];
                        let found =
                            call!(env, CallStaticObjectMethodA, class.raw(), method, arguments.as_ptr());
                        lend(jni, found, |_| Weak::new(jni, loader))
                    })
                })
            };
            lend(jni, call!(env, FindClass, c"java/security/SecureClassLoader".as_ptr()), |class| {
                let signature = c"(Ljava/lang/ClassLoader;)V";
                let constructor =
                    call!(env, GetMethodID, class.raw(), c"<init>".as_ptr(), signature.as_ptr());
                (!jni.threw()).then_some(())?;
                let no_parent = jvalue { l: null_mut() };
                lend(jni, call!(env, NewObjectA, class.raw(), constructor, &no_parent), register)
            })
        }
    }
}

/// Forgets what the call that gave `result` threw.
///
/// # Safety
/// `result` is null or a new local reference of this thread.
unsafe fn lend(jni: Jni<'_>, result: jobject, work: impl FnOnce(Object<'_>) -> Option<Weak>) -> Option<Weak> {
    jni.threw();
    // SAFETY: the caller's contract.
    unsafe { jni.with_local(result, work) }.flatten()
}
