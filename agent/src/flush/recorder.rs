//! The course of one recording: take the sampler, wait out the delay, flush until the end, give it back.

use std::fs::File;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use heapsip_proto::options::Options;
use heapsip_proto::wire::status::State;
use heapsip_proto::wire::{End, Status};

use super::batches::Batches;
use super::{Progress, Request};
use crate::guard::{self, guarded, lock, warn};
use crate::host::Host;
use crate::jvm::bindings::*;
use crate::jvm::{DEFAULT_INTERVAL, Jni, Jvmti};
use crate::natives;
use crate::sampling::{self, Sampler};
use crate::sink::{self, Sink};

/// A killed JVM loses at most this much, and the time that one write takes.
const FLUSH_PERIOD: Duration = Duration::from_millis(500);
/// While a socket has not taken all that it was offered.
const RETRY_PERIOD: Duration = Duration::from_millis(20);

const EVENTS: [jvmtiEvent; 4] = [
    JVMTI_EVENT_THREAD_END,
    JVMTI_EVENT_GARBAGE_COLLECTION_START,
    JVMTI_EVENT_GARBAGE_COLLECTION_FINISH,
    JVMTI_EVENT_SAMPLED_OBJECT_ALLOC,
];

pub(super) struct Recorder {
    pub host: &'static Host,
    pub options: Options,
    pub inbox: Receiver<Request>,
    pub started: Sender<Result<(), String>>,
    pub progress: Arc<Mutex<Progress>>,
    /// Dropped at the end.
    pub _running: Sender<()>,
}

/// The JVM's sampler, given back however the recording ends.
struct Lease(Jvmti);

impl Lease {
    fn take(jvmti: Jvmti) -> Result<Lease, String> {
        jvmti.acquire(Jvmti::SAMPLING).then(|| Lease(jvmti)).ok_or_else(|| {
            "another agent holds the JVM's allocation sampler; stop its allocation profiling, then try again".into()
        })
    }

    fn send_events_to(&self, sampler: Option<Arc<Sampler>>) {
        let enabled = sampler.is_some();
        Sampler::activate(sampler);
        for event in EVENTS {
            self.0.set_event(event, enabled);
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.send_events_to(None);
        // The next agent may expect it.
        self.0.set_sampling_interval(DEFAULT_INTERVAL);
        self.0.relinquish(Jvmti::SAMPLING);
    }
}

impl Recorder {
    pub fn run(self, file: Option<File>) {
        sampling::ignore_this_thread();
        // The sink is drained after detaching: an attached thread delays the JVM's exit.
        let Host { vm, thread_group, .. } = *self.host;
        match guarded(|| vm.attached(c"heapsip", thread_group, |jni| self.record(jni, file))).flatten() {
            Some(Ok(mut sink)) => {
                guarded(|| sink.finish());
                self.report(|status| status.problem.clone_from(&sink.health().problem));
            }
            Some(Err(error)) => {
                self.report(|status| status.problem.clone_from(&error));
                // The caller may have stopped waiting.
                self.started.send(Err(error.clone())).unwrap_or_else(|_| warn(&error));
            }
            None => {}
        }
        if guard::panicked() {
            self.report(|status| status.problem = "the agent has stopped after an internal error".into());
        }
        self.report(|status| (status.state, status.remaining_micros) = (State::Idle.into(), None));
    }

    fn record(&self, jni: Jni<'_>, file: Option<File>) -> Result<Box<dyn Sink>, String> {
        let (host, options) = (self.host, &self.options);
        let lease = Lease::take(host.jvmti)?;
        let sink = sink::open(options, file)?;
        self.report(|status| {
            status.destination = sink.destination();
            status.interval_bytes = options.interval;
            status.remaining_micros =
                options.duration.map(|duration| (options.delay + duration).as_micros() as u64);
        });
        host.jvmti.set_sampling_interval(options.interval);
        let stopped_early = self.wait_out_delay();

        natives::link_loaded_copies(host.jvmti, jni);
        let id = lock(&self.progress).status.recording;
        let mut batches = Batches::new(id, host, jni, options, sink);
        let end = stopped_early.unwrap_or_else(|| {
            lease.send_events_to(Some(batches.sampler.clone()));
            self.flush_until_the_end(&mut batches)
        });
        lease.send_events_to(None);
        batches.finish(end);
        self.report(|status| batches.describe(status));
        Ok(batches.into_sink())
    }

    fn wait_out_delay(&self) -> Option<End> {
        let deadline = Instant::now() + self.options.delay;
        if self.options.delay.is_zero() {
            return None;
        }
        let _ = self.started.send(Ok(()));
        loop {
            match self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()? {
                Request::Stop(end) => return Some(end),
                Request::Mark(_, done) => {
                    drop(done.send(Err("the capture is still waiting out its delay".into())))
                }
            }
        }
    }

    fn flush_until_the_end(&self, batches: &mut Batches<'_>) -> End {
        let deadline = self.options.duration.map(|duration| Instant::now() + duration);
        let (mut next_flush, mut started) = (Instant::now(), Some(&self.started));
        loop {
            for request in self.inbox.try_iter() {
                match request {
                    Request::Stop(end) => return end,
                    Request::Mark(name, done) => drop(done.send(batches.mark(name))),
                }
            }
            let now = Instant::now();
            if deadline.is_some_and(|deadline| now >= deadline) {
                return End::Duration;
            }
            if guard::panicked() {
                return End::Stopped;
            }
            batches.drain();
            if now >= next_flush {
                next_flush = now + FLUSH_PERIOD;
                batches.flush();
                self.report(|status| {
                    batches.describe(status);
                    status.state = State::Recording.into();
                    status.remaining_micros = deadline.map(|deadline| (deadline - now).as_micros() as u64);
                });
                started.take().map(|started| started.send(Ok(())));
            }
            if batches.sink.health().is_full {
                return End::MaxSize;
            }
            let wake = if batches.sink.poll() { next_flush.min(now + RETRY_PERIOD) } else { next_flush };
            thread::park_timeout(
                deadline.map_or(wake, |end| end.min(wake)).saturating_duration_since(Instant::now()),
            );
        }
    }

    fn report(&self, update: impl FnOnce(&mut Status)) {
        let mut progress = lock(&self.progress);
        update(&mut progress.status);
        progress.reported = Instant::now();
    }
}
