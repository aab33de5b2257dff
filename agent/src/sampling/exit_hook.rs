//! Runs a function when a thread exits, without taking any of the C library's locks.

use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::OnceLock;

pub struct ExitHook {
    function: extern "C" fn(*mut c_void),
    /// None if the process has run out of keys. An ended thread's state then stays behind.
    key: OnceLock<Option<libc::pthread_key_t>>,
}

impl ExitHook {
    pub const fn new(function: extern "C" fn(*mut c_void)) -> ExitHook {
        ExitHook { function, key: OnceLock::new() }
    }

    /// For the current thread.
    pub fn arm(&self) {
        let key = self.key.get_or_init(|| {
            let mut key = 0;
            // SAFETY: it writes the key, and the library that holds the function is never unloaded.
            (unsafe { libc::pthread_key_create(&mut key, Some(self.function)) } == 0).then_some(key)
        });
        if let Some(key) = *key {
            // SAFETY: the key is never deleted. Any value but null makes the function run, and it is not followed.
            unsafe { libc::pthread_setspecific(key, NonNull::dangling().as_ptr()) };
        }
    }
}
