//! The native methods of `heapsip.Agent`. The JVM passes each the current thread's environment and the class;
//! the jar never passes null, and passes only the current thread as a thread.

use std::ffi::{CStr, c_void};

use heapsip_proto::options::MAX_MARK_LEN;

use crate::guard::guarded;
use crate::jvm::bindings::{JNIEnv, JNINativeMethod, jclass, jint, jlong, jobject};
use crate::jvm::{Jni, Jvmti, Object};
use crate::operations::{self, NONE, OVERFLOW};
use crate::sampling::Sampler;

/// # Safety
/// The arguments are those that the JVM passes, here and below.
#[unsafe(no_mangle)]
unsafe extern "C" fn Java_heapsip_Agent_define(env: *mut JNIEnv, _: jclass, name: jobject) -> jint {
    // SAFETY: the caller's contract.
    let (jni, name) = unsafe { (Jni::new(env), Object::new(name)) };
    guarded(|| operations::define(jni, jni.string(name))).unwrap_or(OVERFLOW) as jint
}

#[unsafe(no_mangle)]
unsafe extern "C" fn Java_heapsip_Agent_enter(
    env: *mut JNIEnv,
    _: jclass,
    thread: jobject,
    label: jint,
    operations: jint,
) -> jint {
    // SAFETY: the caller's contract.
    let (jni, thread) = unsafe { (Jni::new(env), Object::new(thread)) };
    guarded(|| operations::enter(jni, thread, label as u32, operations as u64)).unwrap_or(NONE) as jint
}

#[unsafe(no_mangle)]
unsafe extern "C" fn Java_heapsip_Agent_current(env: *mut JNIEnv, _: jclass, thread: jobject) -> jint {
    // SAFETY: the caller's contract.
    let (jni, thread) = unsafe { (Jni::new(env), Object::new(thread)) };
    guarded(|| operations::label(jni, thread)).unwrap_or(NONE) as jint
}

#[unsafe(no_mangle)]
extern "C" fn Java_heapsip_Agent_count(_: *mut JNIEnv, _: jclass, label: jint, operations: jlong) {
    guarded(|| operations::count(label as u32, operations as u64));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn Java_heapsip_Agent_mark(env: *mut JNIEnv, _: jclass, name: jobject) {
    // SAFETY: the caller's contract.
    let (jni, name) = unsafe { (Jni::new(env), Object::new(name)) };
    guarded(|| {
        let mut name = jni.string(name);
        while name.len() > MAX_MARK_LEN {
            name.pop();
        }
        // Outside a recording there is nothing to mark, and that is not the application's error.
        Sampler::active().map(|sampler| sampler.mark(jni, name))
    });
}

/// A copy of the class that was initialised before the agent attached found no native methods, and calls none
/// until it is told that they are there. Each class loader may have one.
pub fn link_loaded_copies(jvmti: Jvmti, jni: Jni<'_>) {
    jvmti.for_each_class_named(jni, "heapsip.Agent", |class| link(jni, class));
}

/// The methods are registered because the JVM searches this library only once `Agent_OnAttach` has returned.
fn link(jni: Jni<'_>, class: Object<'_>) {
    let method = |name: &'static CStr, signature: &'static CStr, function: *const ()| JNINativeMethod {
        name: name.as_ptr().cast_mut(),
        signature: signature.as_ptr().cast_mut(),
        fnPtr: function as *mut c_void,
    };
    let methods = [
        method(c"define", c"(Ljava/lang/String;)I", Java_heapsip_Agent_define as _),
        method(c"enter", c"(Ljava/lang/Thread;II)I", Java_heapsip_Agent_enter as _),
        method(c"current", c"(Ljava/lang/Thread;)I", Java_heapsip_Agent_current as _),
        method(c"count", c"(IJ)V", Java_heapsip_Agent_count as _),
        method(c"mark", c"(Ljava/lang/String;)V", Java_heapsip_Agent_mark as _),
    ];
    // SAFETY: each function has the signature given, and the library is pinned.
    if unsafe { jni.register_natives(class, &methods) } {
        jni.raise_flag(class, c"linked");
    }
}
