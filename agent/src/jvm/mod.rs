//! The JVM's public interfaces, behind safe types.

#[rustfmt::skip]
#[allow(clippy::all, clippy::undocumented_unsafe_blocks, dead_code, nonstandard_style, unnecessary_transmutes)]
#[allow(unsafe_op_in_unsafe_fn)]
pub mod bindings;

/// Calls through an environment's function table. Every table has all the entries of its version.
macro_rules! call {
    ($env:expr, $function:ident $(, $argument:expr)*) => {
        ((**$env).$function.expect(stringify!($function)))($env $(, $argument)*)
    };
}

mod api;
mod continuation;
mod counter;
mod jni;
mod jvmti;
mod library;
mod lists;
mod local;
mod sentinel;

use std::ffi::CStr;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

pub use api::ThreadIds;
use bindings::{JNI_VERSION_10, JVMTI_VERSION_11, JavaVM, JavaVMAttachArgs, jint};
pub use continuation::{Chunk, ChunkFields};
pub use counter::Counter;
pub use jni::{Global, Jni, Object, ThreadFields, Weak};
pub use jvmti::{DEFAULT_INTERVAL, Jvmti, LineTable, MethodId, TracedFrame};
pub use library::Library;

static VM: AtomicPtr<JavaVM> = AtomicPtr::new(null_mut());

/// Proof that this process has a JVM.
#[derive(Clone, Copy)]
pub struct Vm(());

impl Vm {
    /// # Safety
    /// `vm` is the process's JVM.
    pub unsafe fn new(vm: *mut JavaVM) -> Vm {
        VM.store(vm, Relaxed);
        Vm(())
    }

    /// A new environment, if the JVM has allocation sampling.
    pub fn jvmti(self) -> Option<Jvmti> {
        // SAFETY: GetEnv returned it for a JVMTI version.
        self.environment(JVMTI_VERSION_11).map(|env| unsafe { Jvmti::new(env) })
    }

    /// Lends out this thread's environment, if the thread is attached.
    pub fn with_jni<T>(self, work: impl FnOnce(Jni<'_>) -> T) -> Option<T> {
        // SAFETY: GetEnv returned it for this thread, and only `attached` detaches, after its own work.
        self.environment(JNI_VERSION_10).map(|env| work(unsafe { Jni::new(env) }))
    }

    /// Runs `work` with this thread, which is one of ours, attached as a daemon.
    pub fn attached<T>(
        self,
        name: &CStr,
        group: Option<Global>,
        work: impl FnOnce(Jni<'_>) -> T,
    ) -> Option<T> {
        struct Attachment;
        impl Drop for Attachment {
            fn drop(&mut self) {
                // SAFETY: the thread is attached and has no Java frames.
                unsafe { call!(VM.load(Relaxed), DetachCurrentThread) };
            }
        }
        let attach = |group| {
            let (version, name) = (JNI_VERSION_10 as jint, name.as_ptr().cast_mut());
            let (mut env, mut arguments) = (null_mut(), JavaVMAttachArgs { version, name, group });
            // SAFETY: both pointers outlive the call, which only reads the name.
            unsafe {
                call!(VM.load(Relaxed), AttachCurrentThreadAsDaemon, &mut env, (&raw mut arguments).cast())
                    == 0
            }
        };
        // A security manager may allow only the default group.
        (group.is_some_and(|group| attach(group.0)) || attach(null_mut())).then_some(())?;
        let _attachment = Attachment;
        self.with_jni(work)
    }

    fn environment<T>(self, version: u32) -> Option<*mut T> {
        let mut env = null_mut();
        // SAFETY: `new` stored the JVM, and any thread may call GetEnv.
        (unsafe { call!(VM.load(Relaxed), GetEnv, &mut env, version as jint) } == 0).then_some(env.cast())
    }
}
