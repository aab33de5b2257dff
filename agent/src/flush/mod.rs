//! The flusher thread. It owns a recording from its start to its end, and is the only one to do I/O.

mod batches;
mod context;
mod overhead;
mod recorder;
mod spans;

use std::fs::File;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use heapsip_proto::options::Options;
use heapsip_proto::wire::status::State;
use heapsip_proto::wire::{End, Status};

use crate::guard::lock;
use crate::host::Host;
use recorder::Recorder;

/// How long a caller, which may be a JVM that is starting or exiting, waits for the flusher.
const PATIENCE: Duration = Duration::from_secs(2);

enum Request {
    Stop(End),
    Mark(String, Sender<Result<(), String>>),
}

/// What the flusher last reported.
struct Progress {
    status: Status,
    reported: Instant,
}

/// The handle by which other threads steer the flusher.
pub struct Recording {
    flusher: JoinHandle<()>,
    requests: Sender<Request>,
    /// Disconnects at the end.
    running: Receiver<()>,
    progress: Arc<Mutex<Progress>>,
}

impl Recording {
    /// Returns once sampling has begun, or the delay before it.
    pub fn start(host: &'static Host, options: Options, file: Option<File>) -> Result<Recording, String> {
        let ((requests, inbox), (started, outcome)) = (mpsc::channel(), mpsc::channel());
        let status = Status { state: State::Waiting.into(), recording: random_id(), ..Status::default() };
        let progress = Arc::new(Mutex::new(Progress { status, reported: Instant::now() }));
        let (_running, running) = mpsc::channel();
        let recorder = Recorder { host, options, inbox, started, _running, progress: progress.clone() };
        let flusher = thread::Builder::new().name("heapsip".into()).spawn(move || recorder.run(file));
        let flusher = flusher.map_err(|error| format!("cannot start the agent's thread: {error}"))?;
        match outcome.recv_timeout(PATIENCE) {
            Ok(Err(error)) => Err(error),
            Err(RecvTimeoutError::Disconnected) => Err("the agent's thread could not join the JVM".into()),
            // On a slow disk the recording starts later, and the JVM need not wait for it.
            Ok(Ok(())) | Err(RecvTimeoutError::Timeout) => {
                Ok(Recording { flusher, requests, running, progress })
            }
        }
    }

    pub fn is_running(&self) -> bool {
        lock(&self.progress).status.state() != State::Idle
    }

    pub fn status(&self) -> Status {
        let progress = lock(&self.progress);
        let (mut status, since) = (progress.status.clone(), progress.reported.elapsed().as_micros() as u64);
        status.remaining_micros = status.remaining_micros.map(|remaining| remaining.saturating_sub(since));
        status
    }

    /// Returns once the last batch is written.
    pub fn stop(&self, end: End) -> Result<(), String> {
        self.send(Request::Stop(end));
        match self.running.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => Err("the capture is stopping, but its last write hangs".into()),
            _ => Ok(()),
        }
    }

    pub fn mark(&self, name: String) -> Result<(), String> {
        let (done, outcome) = mpsc::channel();
        self.send(Request::Mark(name, done));
        outcome.recv_timeout(PATIENCE).map_err(|_| "the agent did not take the mark in time")?
    }

    fn send(&self, request: Request) {
        let _ = self.requests.send(request);
        self.flusher.thread().unpark();
    }
}

/// Seeded by the system, so that JVMs started alike still differ.
fn random_id() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), Instant::now()).max(1)
}
