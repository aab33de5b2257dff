//! A running JVM, perhaps of another user or in a container, reached through `/proc` alone.

mod agent;
mod attach;
mod filesystem;
mod identity;
mod perf_data;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Signal, getegid, geteuid};

pub use filesystem::Temporary;

use super::users;

pub struct Jvm {
    pub pid: u32,
    /// The pid that the JVM knows itself by, in its own namespace.
    pub inner_pid: u32,
    pub uid: u32,
    gid: u32,
    groups: Vec<u32>,
    /// `/proc/PID`. It stays bound to this process even if the pid is used again.
    directory: OwnedFd,
    /// The files that were mapped when it was opened, by the JVM's own paths.
    mapped: Vec<PathBuf>,
}

impl Jvm {
    /// Fails, naming the cause, unless `pid` is a JVM that we may inspect.
    pub fn open(pid: u32) -> Result<Jvm> {
        let missing = || format!("there is no process {pid}; `heapsip ps` lists the JVMs");
        let directory = File::open(format!("/proc/{pid}")).ok().with_context(missing)?.into();
        let mut jvm =
            Jvm { pid, inner_pid: pid, uid: 0, gid: 0, groups: Vec::new(), directory, mapped: Vec::new() };
        let status = jvm.read("status").ok().with_context(missing)?;
        let numbers = |name| field(&status, name).split_whitespace().flat_map(str::parse::<u32>);
        let process = numbers("Tgid").next().with_context(missing)?;
        ensure!(process == pid, "{pid} is a thread; its process is {process}");
        jvm.inner_pid = numbers("NSpid").next_back().unwrap_or(pid);
        jvm.uid = numbers("Uid").nth(1).with_context(missing)?;
        jvm.gid = numbers("Gid").nth(1).with_context(missing)?;
        jvm.groups = numbers("Groups").collect();

        let maps = match jvm.read("maps") {
            Err(error) if error.kind() == ErrorKind::PermissionDenied => bail!(jvm.why_denied()),
            other => other.ok().with_context(missing)?,
        };
        let paths = maps.lines().filter_map(|line| Some(&line[line.find('/')?..]));
        jvm.mapped = paths.map(|path| path.trim_end_matches(" (deleted)").into()).collect();
        jvm.mapped.dedup();
        ensure!(
            jvm.mapping("libjvm.so").is_some(),
            "process {pid} ({:?}) is not a JVM; `heapsip ps` lists the JVMs",
            field(&status, "Name")
        );
        Ok(jvm)
    }

    /// Those that we may inspect, by pid.
    pub fn all() -> Result<Vec<Jvm>> {
        let entries = fs::read_dir("/proc").context("cannot list /proc")?.flatten();
        let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        Ok(pids.flat_map(Jvm::open).collect())
    }

    pub fn alive(&self) -> bool {
        self.read("status").is_ok_and(|status| !field(&status, "State").starts_with(['Z', 'X']))
    }

    pub fn signal(&self, signal: Signal) -> io::Result<()> {
        Ok(rustix::process::pidfd_send_signal(&self.directory, signal)?)
    }

    pub fn uptime(&self) -> Option<Duration> {
        const TICK: Duration = Duration::from_millis(10);
        // The start time is the 22nd field, and the second is a name that may hold anything.
        let started: u64 = self.read("stat").ok()?.rsplit_once(") ")?.1.split(' ').nth(19)?.parse().ok()?;
        let now = Duration::try_from(rustix::time::clock_gettime(rustix::time::ClockId::Boottime)).ok()?;
        Some(now.saturating_sub(TICK.mul_f64(started as f64)))
    }

    /// A variable of the environment that the JVM started with.
    pub fn variable(&self, name: &str) -> Option<String> {
        let environment = self.read("environ").ok()?;
        environment.split('\0').find_map(|entry| Some(entry.strip_prefix(name)?.strip_prefix('=')?.into()))
    }

    /// The first mapped file whose name starts with `name`.
    fn mapping(&self, name: &str) -> Option<&Path> {
        let matches =
            |path: &&Path| path.file_name().is_some_and(|file| file.to_string_lossy().starts_with(name));
        self.mapped.iter().map(PathBuf::as_path).find(matches)
    }

    /// An entry of `/proc/PID`.
    fn entry(&self, name: &str) -> PathBuf {
        path_of(&self.directory).join(name)
    }

    fn read(&self, entry: &str) -> io::Result<String> {
        let mut bytes = Vec::new();
        File::open(self.entry(entry))?.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn why_denied(&self) -> String {
        let (pid, user) = (self.pid, users::name(self.uid));
        if !geteuid().is_root() && geteuid().as_raw() != self.uid {
            format!("process {pid} belongs to user {user}; run heapsip as that user or as root")
        } else if !geteuid().is_root() && getegid().as_raw() != self.gid {
            format!("process {pid} runs in group {}; run heapsip in that group or as root", self.gid)
        } else {
            format!(
                "the kernel does not let heapsip inspect process {pid} of user {user}; run it as root with \
                 the SYS_PTRACE capability"
            )
        }
    }
}

/// The value of a line in `/proc/PID/status`; empty if there is none.
pub(super) fn field<'a>(status: &'a str, name: &str) -> &'a str {
    status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')).unwrap_or_default().trim()
}

/// Whether `signal` is in a mask of `/proc/PID/status`, such as `SigCgt`.
pub(super) fn in_signal_mask(status: &str, mask: &str, signal: i32) -> bool {
    u64::from_str_radix(field(status, mask), 16).is_ok_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// A path that leads to exactly this open file.
fn path_of(file: &impl AsRawFd) -> PathBuf {
    format!("/proc/self/fd/{}", file.as_raw_fd()).into()
}
