//! One capture in a JVM that was already running, from its start to its end.

use std::fs;
use std::io::{IsTerminal, stderr};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use heapsip_proto::files;
use heapsip_proto::options::{Destination, Origin};
use heapsip_proto::wire::Status;
use heapsip_proto::wire::request::Command;
use heapsip_proto::wire::status::State;
use indicatif::{ProgressBar, ProgressStyle};

use super::jvm::Jvm;
use super::options::{CaptureOptions, shortened};
use super::{say, signals};
use crate::report::units;

const POLL: Duration = Duration::from_millis(200);
/// How often progress is printed where there is no terminal, and how long a lack of samples goes unremarked.
const NOTICE: Duration = Duration::from_secs(5);

pub struct Session<'a> {
    jvm: &'a Jvm,
    /// The agent's latest word on this capture.
    pub status: Status,
    /// The file that we opened for the agent. A rotating capture and a collector's have none.
    pub file: Option<PathBuf>,
    end_requested: Arc<AtomicBool>,
}

impl<'a> Session<'a> {
    /// The agent must be loaded. From here on it keeps the deadline, whatever becomes of this process.
    pub fn start(jvm: &'a Jvm, given: &CaptureOptions) -> Result<Session<'a>> {
        let (options, end_requested) = (given.parse(Origin::Attach)?, signals::end_request()?);
        let (Destination::File(pattern), None) = (&options.destination, options.rotate) else {
            let status = jvm.command(Command::Start(given.text()), None)?;
            return Ok(Session { jvm, status, file: None, end_requested });
        };
        // Opened here, so that it is ours and in our file system, whoever and wherever the JVM is.
        let asked = files::expand(pattern, jvm.pid, SystemTime::now());
        let (file, free) =
            files::create_next_free(&asked).with_context(|| format!("cannot create {}", asked.display()))?;
        let path = if options.overwrite { &asked } else { &free };
        let mut given = given.clone();
        given.set("file", files::escape(&path.to_string_lossy()));
        let started = jvm.command(Command::Start(given.text()), Some(file.as_fd()));
        let status = started.inspect_err(|_| drop(fs::remove_file(&free)))?;
        // Only now, so that a refused start costs no earlier capture.
        fs::rename(&free, path).with_context(|| format!("the capture goes to {}", free.display()))?;
        Ok(Session { jvm, status, file: Some(shortened(path)), end_requested })
    }

    /// Shows progress until the capture ends, and ends it on Ctrl-C.
    pub fn watch(&mut self) -> Result<()> {
        let mut progress = Progress::new();
        while self.status.state() != State::Idle {
            thread::sleep(POLL);
            let Some(status) = self.ask(Command::Status(true))? else { break };
            if status.recording != self.status.recording {
                break;
            }
            self.status = status;
            if self.end_requested.load(Relaxed) && self.status.state() != State::Idle {
                let Some(status) = self.ask(Command::Stop(true))? else { break };
                self.status = status;
            }
            progress.show(&self.status);
        }
        // What follows is only the report, which Ctrl-C may cut short.
        self.end_requested.store(true, Relaxed);
        Ok(())
    }

    /// None if the JVM has exited.
    fn ask(&self, command: Command) -> Result<Option<Status>> {
        // A capture can reach its own end just before a request to stop it.
        let answer = self.jvm.command(command, None).or_else(|error| {
            let status = self.jvm.command(Command::Status(true), None).ok();
            status.filter(|status| status.state() == State::Idle).ok_or(error)
        });
        // The socket goes a moment before the process does.
        let deadline = Instant::now() + NOTICE;
        while answer.is_err() && Instant::now() < deadline {
            if !self.jvm.alive() {
                say(format!("JVM {} has exited", self.jvm.pid));
                return Ok(None);
            }
            thread::sleep(POLL);
        }
        answer.map(Some).context("lost touch with the capture, which goes on until its own end")
    }
}

struct Progress {
    line: ProgressBar,
    printed: Instant,
    flowing: bool,
    problem: String,
}

impl Progress {
    fn new() -> Progress {
        let line = ProgressBar::new_spinner().with_style(ProgressStyle::default_spinner());
        let line = line.with_finish(indicatif::ProgressFinish::AndClear);
        Progress { line, printed: Instant::now(), flowing: false, problem: String::new() }
    }

    fn show(&mut self, status: &Status) {
        let say = |message: &str| self.line.suspend(|| say(message));
        let summary = summary(status);
        if status.samples > 0 && !self.flowing {
            say(&format!("samples are flowing: {summary}"));
            self.flowing = true;
        }
        let silent = !self.flowing && Duration::from_micros(status.elapsed_micros) >= NOTICE;
        let problem = match status.problem.as_str() {
            "" if silent && status.state() == State::Recording => {
                "no samples yet: the JVM allocates little; put it under load, or use a smaller --interval"
            }
            problem => problem,
        };
        if problem != self.problem && !problem.is_empty() {
            say(problem);
        }
        self.problem = problem.into();
        if !stderr().is_terminal() && self.printed.elapsed() >= NOTICE {
            say(&summary);
            self.printed = Instant::now();
        }
        self.line.set_message(summary);
    }
}

/// `24.0 s left, 310 MB/s, 3,548 samples`
pub fn summary(status: &Status) -> String {
    let seconds = |micros: u64| micros as f64 / 1e6;
    let time = match status.remaining_micros.filter(|_| status.state() != State::Idle) {
        Some(left) => format!("{} left", units::duration(seconds(left))),
        None => format!("{} recorded", units::duration(seconds(status.elapsed_micros))),
    };
    if status.state() == State::Waiting {
        return format!("{time}, waiting for the delay to pass");
    }
    let rate = units::bytes(status.bytes as f64 / seconds(status.elapsed_micros.max(1)));
    format!("{time}, {rate}/s, {} samples", units::count(status.samples))
}
