//! Which signals the command takes over.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{fs, io};

use libc::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag;

use super::jvm::in_signal_mask;

/// Those that were not ignored when heapsip started, as SIGHUP is under `nohup`.
pub fn not_ignored(signals: &[i32]) -> io::Result<Vec<i32>> {
    let status = fs::read_to_string("/proc/self/status")?;
    Ok(signals.iter().copied().filter(|&signal| !in_signal_mask(&status, "SigIgn", signal)).collect())
}

/// A flag that a request to end sets. While it is set, another request ends the process at once.
pub fn end_request() -> io::Result<Arc<AtomicBool>> {
    let requested = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, requested.clone())?;
        flag::register(signal, requested.clone())?;
    }
    // A closing terminal can send this one twice.
    for signal in not_ignored(&[SIGHUP])? {
        flag::register(signal, requested.clone())?;
    }
    Ok(requested)
}
