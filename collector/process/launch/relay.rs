//! Stands in for a child process: signals go to it, and its exit status comes back.

use std::ffi::OsStr;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Result, anyhow};
use libc::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
use rustix::process::{Pid, Signal, kill_process};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithOrigin;
use signal_hook::low_level::siginfo::{Cause, Origin};

use super::witness::Witness;
use crate::process::jvm::Jvm;
use crate::process::signals::{ECHO, not_ignored, restore_default};

const ENDING: [i32; 3] = [SIGHUP, SIGINT, SIGTERM];
/// How long JVMs get for their shutdown hooks once a signal has ended the script that started them.
const SHUTDOWN: Duration = Duration::from_secs(30);

/// `jvms` gives the JVMs under the child that still run.
pub fn run(command: &mut Command, jvms: impl Fn() -> Vec<Jvm>) -> Result<u8> {
    // A signal that we leave ignored stays ignored in the child.
    let ending = not_ignored(&ENDING)?;
    let relayed = [&ending[..], &not_ignored(&[SIGQUIT, SIGUSR1, SIGUSR2])?, &[SIGCHLD]].concat();
    let mut signals = SignalsInfo::<WithOrigin>::new(relayed)?;
    let mut child = command.spawn().map_err(|error| cannot_run(command.get_program(), &error))?;
    let (pid, mut passed_on, mut interrupted) = (Pid::from_child(&child), None, None);
    let mut witness = Witness::start();
    let status = loop {
        let received: Vec<Origin> = signals.wait().filter(|origin| origin.signal != SIGCHLD).collect();
        let to_group = witness.take(received.iter().map(|origin| origin.signal));
        for origin in received {
            interrupted = interrupted.or(ending.contains(&origin.signal).then(Instant::now));
            let reached = (to_group.contains(&origin.signal) || from_terminal(&origin)) && in_our_group(pid);
            if let Some(signal) = Signal::from_named_raw(origin.signal).filter(|_| !reached) {
                // The child is not reaped yet, so the pid is still its own.
                let _ = kill_process(pid, signal);
                passed_on = Some(signal);
            }
        }
        if let Some(status) = child.try_wait()? {
            break status;
        }
    };

    let echo_end = interrupted.map_or(Instant::now(), |moment| moment + ECHO);
    if interrupted.is_some() {
        let left = jvms();
        // A script that starts Java without `exec` dies of the signal and passes nothing on.
        if let Some(signal) = passed_on.filter(|signal| status.signal() == Some(signal.as_raw())) {
            left.iter().for_each(|jvm| drop(jvm.signal(signal)));
        }
        let deadline = Instant::now() + SHUTDOWN;
        let mut impatient =
            || signals.pending().any(|origin| ending.contains(&origin.signal)) && Instant::now() >= echo_end;
        while left.iter().any(Jvm::alive) && Instant::now() < deadline && !impatient() {
            thread::sleep(Duration::from_millis(10));
        }
    }
    for signal in ending {
        restore_default(signal, echo_end)?;
    }
    Ok(status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8)
}

fn cannot_run(program: &OsStr, error: &io::Error) -> anyhow::Error {
    let is_line = error.kind() == io::ErrorKind::NotFound && program.to_string_lossy().contains(' ');
    let advice = if is_line { "; give the command without quotes around it, or to `sh -c`" } else { "" };
    anyhow!("cannot run {program:?}: {error}{advice}")
}

/// A terminal signals its whole foreground group, except that a hang-up goes to the session's leader alone.
fn from_terminal(origin: &Origin) -> bool {
    // SAFETY: these calls take and return plain numbers. Inside a PID namespace those can be 0, which
    // rustix's wrappers cannot express.
    let leads_session = unsafe { libc::getsid(0) == libc::getpid() };
    origin.cause == Cause::Kernel && !(origin.signal == SIGHUP && leads_session)
}

fn in_our_group(child: Pid) -> bool {
    // SAFETY: as above.
    unsafe { libc::getpgid(child.as_raw_pid()) == libc::getpgrp() }
}
