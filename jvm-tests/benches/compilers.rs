//! The CPU time of a JVM's compiler threads. It is up to half of a short run, and differs between two runs by
//! more than a cheap profiler costs.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// The threads' counters go with them, so they are read this often.
const PERIOD: Duration = Duration::from_millis(25);

pub struct Compilers(JoinHandle<Duration>);

impl Compilers {
    pub fn watch(pid: u32) -> Compilers {
        Compilers(thread::spawn(move || {
            let mut nanos_by_thread = HashMap::new();
            while let Ok(threads) = fs::read_dir(format!("/proc/{pid}/task")) {
                let paths = threads.flatten().map(|thread| thread.path());
                nanos_by_thread
                    .extend(paths.filter_map(|path| compiler_nanos(&path).map(|nanos| (path, nanos))));
                thread::sleep(PERIOD);
            }
            Duration::from_nanos(nanos_by_thread.values().sum())
        }))
    }

    /// Once the process has been reaped.
    pub fn cpu(self) -> Duration {
        self.0.join().unwrap()
    }
}

fn compiler_nanos(thread: &Path) -> Option<u64> {
    fs::read_to_string(thread.join("comm")).ok().filter(|name| name.contains(" CompilerThre"))?;
    fs::read_to_string(thread.join("schedstat")).ok()?.split(' ').next()?.parse().ok()
}
