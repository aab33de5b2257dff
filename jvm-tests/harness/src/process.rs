//! Child processes that never outlive their test.

use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

/// Long enough for a loaded machine: it bounds a hang and measures nothing.
const PATIENCE: Duration = Duration::from_secs(180);

pub trait Run {
    /// Runs to the end, insists on success, and returns stdout.
    fn succeed(&mut self) -> String;
    /// Runs to the end, insists on this exit status, and returns stderr.
    fn fail(&mut self, status: i32) -> String;
    fn start(&mut self) -> Running;
}

impl Run for Command {
    fn succeed(&mut self) -> String {
        finish(self, 0).0
    }

    fn fail(&mut self, status: i32) -> String {
        finish(self, status).1
    }

    fn start(&mut self) -> Running {
        let stderr = tempfile::NamedTempFile::new().unwrap();
        self.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr.reopen().unwrap());
        // SAFETY: signal() may be called between fork and exec.
        unsafe {
            // A shell ignores these in a background job, such as a CI step, and children would inherit that.
            self.pre_exec(|| {
                for signal in [libc::SIGINT, libc::SIGQUIT, libc::SIGHUP] {
                    libc::signal(signal, libc::SIG_DFL);
                }
                Ok(())
            });
        }
        let mut child = self.spawn().unwrap_or_else(|error| panic!("{self:?}: {error}"));
        let (sender, lines) = mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Running { child, lines, stderr }
    }
}

fn finish(command: &mut Command, status: i32) -> (String, String) {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert_eq!(output.status.code(), Some(status), "{command:?}: {}\n{stdout}\n{stderr}", output.status);
    (stdout, stderr)
}

/// Killed on drop.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
    stderr: tempfile::NamedTempFile,
}

impl Running {
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Skips lines of stdout up to one that starts with `prefix`, and returns the rest of that one.
    pub fn expect(&mut self, prefix: &str) -> String {
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) if line.starts_with(prefix) => return line[prefix.len()..].trim().into(),
                Ok(_) => {}
                Err(error) => panic!("no line {prefix:?}: {error}\n{}", self.stderr()),
            }
        }
    }

    /// Awaits a whole line of stderr that has `words`, and returns the rest of that line.
    pub fn await_message(&self, words: &str) -> String {
        eventually(&format!("the process says {words:?}"), || {
            let (ended, stderr) = (self.has_ended(), self.stderr());
            let line = stderr.split_once(words).and_then(|(_, rest)| rest.split_once('\n'));
            assert!(line.is_some() || !ended, "the process ended without saying {words:?}\n{stderr}");
            line.map(|(rest, _)| rest.trim().into())
        })
    }

    /// Unlike `alive`, it does not reap the process.
    fn has_ended(&self) -> bool {
        fs::read_to_string(format!("/proc/{}/status", self.pid())).map_or(true, |it| it.contains("(zombie)"))
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn signal(&mut self, signal: i32) {
        assert!(self.alive(), "the process has ended\n{}", self.stderr());
        // SAFETY: the pid is that of a child not yet reaped, so it names no other process.
        assert_eq!(unsafe { libc::kill(self.pid() as i32, signal) }, 0);
    }

    pub fn alive(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    /// Closes stdin and awaits the end.
    pub fn wait(&mut self) -> ExitStatus {
        self.child.stdin = None;
        eventually("the process ends", || self.child.try_wait().unwrap())
    }

    /// Awaits the end, and gives the CPU time and the peak resident bytes. Call it before `wait`.
    pub fn usage(&self) -> (Duration, u64) {
        await_usage(&self.child)
    }

    /// So far.
    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.stderr).unwrap()).into_owned()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Polls until `check` gives a value.
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(Instant::now() < deadline, "timed out waiting until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// What a whole process took.
pub struct Usage {
    pub stdout: String,
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_resident_bytes: u64,
}

/// Runs a command that must succeed.
pub fn measure(command: &mut Command) -> Usage {
    let [mut stdout, mut stderr] = [(); 2].map(|()| tempfile::tempfile().unwrap());
    command.stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
    let start = Instant::now();
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (cpu, peak_resident_bytes) = await_usage(&child);
    let (status, wall) = (child.wait().unwrap(), start.elapsed());
    let [stdout, stderr] = [&mut stdout, &mut stderr].map(|file| {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    });
    assert!(status.success(), "{command:?}: {status}\n{stdout}\n{stderr}");
    Usage { stdout, wall, cpu, peak_resident_bytes }
}

/// A child's CPU time and peak resident bytes, once it has ended. It is left for `Child` to reap.
fn await_usage(child: &Child) -> (Duration, u64) {
    // SAFETY: both structures are plain integers, and waitid writes only through the two pointers.
    let usage = unsafe {
        let (mut info, mut usage): (libc::siginfo_t, libc::rusage) = std::mem::zeroed();
        let options = libc::WEXITED | libc::WNOWAIT;
        // The C library's wrapper lacks the last argument.
        let result =
            libc::syscall(libc::SYS_waitid, libc::P_PID, child.id(), &raw mut info, options, &raw mut usage);
        assert_eq!(result, 0);
        usage
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    (time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * 1024)
}
