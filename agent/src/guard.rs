//! Keeps the agent's failures away from the application.

use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

static PANICKED: AtomicBool = AtomicBool::new(false);

/// One line on stderr, in one write, whether or not anyone listens.
pub fn warn(message: &str) {
    let line = format!("heapsip: {}\n", message.replace(char::is_control, " "));
    let _ = std::io::stderr().write_all(line.as_bytes());
}

pub fn install() {
    panic::set_hook(Box::new(|panic| {
        if !PANICKED.swap(true, Relaxed) {
            warn(&format!("internal error, so profiling stops: {panic}"));
        }
    }));
}

/// Wraps every call from the JVM, so that no panic unwinds into it.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

pub fn panicked() -> bool {
    PANICKED.load(Relaxed)
}

/// Ignores poison: shutdown must get through after a panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
