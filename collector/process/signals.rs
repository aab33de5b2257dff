//! Which signals the command takes over.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{fs, io};

use libc::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use super::jvm::in_signal_mask;

/// Signals this close together are one request: `timeout` sends one to the process, and one to its group.
pub const ECHO: Duration = Duration::from_millis(500);

/// Those that were not ignored when heapsip started, as SIGHUP is under `nohup`.
pub fn not_ignored(signals: &[i32]) -> io::Result<Vec<i32>> {
    let status = fs::read_to_string("/proc/self/status")?;
    Ok(signals.iter().copied().filter(|&signal| !in_signal_mask(&status, "SigIgn", signal)).collect())
}

/// A flag that a request to end sets. While it is set, another request ends the process at once.
pub fn end_request() -> io::Result<Arc<AtomicBool>> {
    let requested = Arc::new(AtomicBool::new(false));
    let (start, echo_end_millis) = (Instant::now(), Arc::new(AtomicU64::new(0)));
    for signal in [SIGINT, SIGTERM] {
        let (requested, echo_end_millis) = (requested.clone(), echo_end_millis.clone());
        let action = move || {
            if !requested.load(SeqCst) {
                echo_end_millis.store((start.elapsed() + ECHO).as_millis() as u64, SeqCst);
                requested.store(true, SeqCst);
            } else if start.elapsed() >= Duration::from_millis(echo_end_millis.load(SeqCst)) {
                let _ = low_level::emulate_default_handler(signal);
            }
        };
        // SAFETY: atomics, reading the clock and emulating the default are all allowed in a signal handler.
        unsafe { low_level::register(signal, action)? };
    }
    // A closing terminal can send this one twice.
    for signal in not_ignored(&[SIGHUP])? {
        flag::register(signal, requested.clone())?;
    }
    Ok(requested)
}

/// From `moment` on, `signal` ends the process again.
pub fn restore_default(signal: i32, moment: Instant) -> io::Result<()> {
    let action = move || {
        if Instant::now() >= moment {
            let _ = low_level::emulate_default_handler(signal);
        }
    };
    // SAFETY: reading the clock and emulating the default are allowed in a signal handler.
    unsafe { low_level::register(signal, action) }.map(drop)
}
