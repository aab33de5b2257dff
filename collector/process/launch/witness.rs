//! Tells a signal that was sent to heapsip's whole process group from one that was sent to heapsip alone.
//!
//! The two look alike to a handler. So an idle process stands in the group with its signals blocked, and what is
//! pending there went to the group. Linux signals a group's newest member first, so it is pending by the time that
//! heapsip has it. Whatever goes wrong here, a signal is at worst passed on needlessly, and never lost.

use std::mem::MaybeUninit;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::{fs, ptr};

use crate::process::jvm::in_signal_mask;

/// None where there is no `cat`.
pub struct Witness(Option<Child>);

impl Witness {
    /// Call it once the command has started, so that the witness sees no signal that the command missed.
    pub fn start() -> Witness {
        // Not a fork, which `pkill heapsip` would signal too. Its pipe closes when heapsip dies, and that ends it.
        let mut cat = Command::new("cat");
        cat.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // SAFETY: both calls may be made between fork and exec, and the first fills the set that the second reads.
        unsafe {
            cat.pre_exec(|| {
                let mut all = MaybeUninit::uninit();
                libc::sigfillset(all.as_mut_ptr());
                libc::sigprocmask(libc::SIG_BLOCK, all.as_ptr(), ptr::null_mut());
                Ok(())
            });
        }
        Witness(cat.spawn().ok())
    }

    /// Those of `signals` that the group has been sent. Each is told once.
    pub fn take(&mut self, signals: impl Iterator<Item = i32>) -> Vec<i32> {
        let status =
            self.0.as_ref().and_then(|cat| fs::read_to_string(format!("/proc/{}/status", cat.id())).ok());
        let status = status.unwrap_or_default();
        let seen: Vec<i32> = signals.filter(|&signal| in_signal_mask(&status, "ShdPnd", signal)).collect();
        if !seen.is_empty() {
            // Nothing clears another process's pending signals.
            *self = Witness::start();
        }
        seen
    }
}

impl Drop for Witness {
    fn drop(&mut self) {
        if let Some(cat) = &mut self.0 {
            let _ = cat.kill();
            let _ = cat.wait();
        }
    }
}
