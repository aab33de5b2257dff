//! JFR recordings, in and out; docs/jfr.md tells which events count and how they are weighed.

mod read;
#[cfg(test)]
mod tests;
mod write;

use std::path::{Path, PathBuf};

pub use read::Reader;
pub use write::{write, write_companion, write_tlab};

pub const MAGIC: &[u8] = b"FLR\0";
const HEADER_LEN: usize = 68;
const METADATA_EVENT: u64 = 0;
const CHECKPOINT_EVENT: u64 = 1;
/// The first byte of a string that is given in place, in UTF-8.
const UTF8_STRING: u8 = 3;
const NATIVE_MODIFIER: u64 = 0x100;

/// The names in our `heapsip.Property` events, which carry what the JDK has no event for.
mod property {
    pub const RECORDING: &str = "recording";
    /// Present if the chunk adds to the capture of that recording, and has no window of its own.
    pub const COMPANION: &str = "companion";
    pub const COLLECTOR: &str = "collector";
    pub const COUNTER_BYTES: &str = "counterBytes";
    pub const INCOMPLETE: &str = "incomplete";

    pub fn weighting(event: crate::profile::Event) -> String {
        format!("weighting{event:?}")
    }
}

/// Where `--jfr` keeps the JVM's own recording of a capture's window.
pub fn companion(capture: &Path) -> PathBuf {
    let mut path = capture.as_os_str().to_owned();
    path.push(".jfr");
    path.into()
}

/// Whether a thread that parks on this class waits for a lock, rather than for work or a result.
fn is_lock(class: &str) -> bool {
    let locks = ["locks.ReentrantLock", "locks.ReentrantReadWriteLock", "locks.StampedLock", "Semaphore"];
    let outer = class.strip_prefix("java.util.concurrent.").and_then(|name| name.split('$').next());
    outer.is_some_and(|outer| locks.contains(&outer))
}
