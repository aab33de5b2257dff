//! Turns what the application's threads have gathered into batches, and hands them to the sink.

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use heapsip_proto::framing;
use heapsip_proto::options::Options;
use heapsip_proto::wire::loss::Kind;
use heapsip_proto::wire::{Effort, End, EndedThreads, Header, Loss, Pause, Status};
use rustix::time::ClockId;

use super::context;
use super::overhead::Governor;
use super::spans::Spans;
use crate::encoder::Encoder;
use crate::host::Host;
use crate::jvm::Jni;
use crate::live::Follower;
use crate::memory::{self, Shares};
use crate::names::Names;
use crate::sampling::{Buffer, Ended, Sampler, Tally, clock, pauses};
use crate::sink::{Packet, Sink};

/// How long to wait for a thread that is in the middle of a sample: as a rule, and at the end.
const PATIENCE: Duration = Duration::from_millis(1);
const LAST_PATIENCE: Duration = Duration::from_millis(500);

const MOST_NANOS_TO_ENCODE: u64 = 5_000;

pub struct Batches<'a> {
    pub sampler: Arc<Sampler>,
    pub sink: Box<dyn Sink>,
    host: &'static Host,
    jni: Jni<'a>,
    header: Header,
    shares: Shares,
    names: Arc<Names>,
    /// The generation before, until its last buffer is drained. There are never three.
    old_names: std::sync::Weak<Names>,
    encoder: Encoder,
    follower: Option<Follower<'a>>,
    spans: Spans,
    pauses: pauses::Reader,
    governor: Governor,
    sequence: u64,
    pending: Pending,
    /// The CPU clocks of this thread and of the process at the last batch.
    cpu: [u64; 2],
    recorded: Tally,
    lost_samples: u64,
}

/// What the next batch will say beside its rows.
#[derive(Default)]
struct Pending {
    rows: Tally,
    cut: Tally,
    overflowed: Tally,
    effort: Effort,
    ended: BTreeMap<Arc<str>, Ended>,
}

fn cpu_clocks() -> [u64; 2] {
    [ClockId::ThreadCPUTime, ClockId::ProcessCPUTime].map(clock::read)
}

impl<'a> Batches<'a> {
    /// The window begins here.
    pub fn new(id: u64, host: &'static Host, jni: Jni<'a>, options: &Options, sink: Box<dyn Sink>) -> Self {
        let mut shares = Shares::of(options.memory);
        // A batch must be a small part of a small file.
        shares.batch = shares.batch.min(options.max_size as usize / 16);
        let (jvm, names) = (context::jvm(host), Arc::new(Names::new(0, shares.names)));
        let gate = options.live.then(|| Follower::gate(&jvm, shares.live));
        let follower = gate.clone().map(|gate| Follower::new(gate, jni));
        let sampler = Arc::new(Sampler::new(id, host, jni, options, &names, gate));
        Batches {
            header: context::header(id, jvm, options),
            spans: Spans::new(sampler.checkpoint(jni, String::new())),
            encoder: Encoder::new(shares.segment),
            pauses: pauses::Reader::from_now(),
            governor: Governor::new(options.interval, options.overhead),
            cpu: cpu_clocks(),
            old_names: std::sync::Weak::new(),
            sequence: 0,
            pending: Pending::default(),
            recorded: Tally::default(),
            lost_samples: 0,
            sampler,
            sink,
            host,
            jni,
            shares,
            names,
            follower,
        }
    }

    pub fn mark(&self, name: String) -> Result<(), String> {
        self.sampler
            .mark(self.jni, name)
            .then_some(())
            .ok_or_else(|| "too many marks in half a second".into())
    }

    pub fn drain(&mut self) {
        if self.names.budget.is_crowded() && self.old_names.strong_count() == 0 {
            self.old_names = Arc::downgrade(&self.names);
            self.names = Arc::new(Names::new(self.names.generation + 1, self.shares.names));
        }
        self.sampler
            .clone()
            .pool
            .visit(PATIENCE, |buffer| buffer.iter_mut().for_each(|buffer| self.take_in(buffer)));
    }

    fn take_in(&mut self, buffer: &mut Buffer) {
        let notes = buffer.drain(|row, stack, names, ticket| {
            self.pending.rows += self.encoder.add(row, stack, names);
            if let Some(follower) = &mut self.follower {
                follower.receive(row, stack, names, ticket);
            }
        });
        let pending = &mut self.pending;
        pending.cut += notes.cut;
        pending.overflowed += notes.overflowed;
        pending.effort.add(&notes.effort);
        for (group, ended) in notes.ended {
            *pending.ended.entry(buffer.names.texts.get(group).clone()).or_default() += ended;
        }
        if buffer.names.generation != self.names.generation {
            buffer.names = self.names.clone();
        }
        if self.encoder.batch_bytes() + pending.ended.len() * 256 > self.shares.batch
            || self.encoder.is_full()
        {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        let end = self.sink.should_rotate().then_some(End::Rotated);
        self.write(end, false);
    }

    /// The JVM's events must be off.
    pub fn finish(&mut self, end: End) {
        self.follower.iter_mut().for_each(Follower::close);
        self.sampler.clone().pool.visit(LAST_PATIENCE, |buffer| {
            buffer.take().into_iter().for_each(|mut last| self.take_in(&mut last))
        });
        self.write(Some(end), false);
        if self.sink.health().lost != Tally::default() || self.sink.health().is_full {
            // That batch did not get through. A bare one may, and tell of the loss.
            self.follower = None;
            self.write(Some(end), true);
        }
    }

    fn write(&mut self, end: Option<End>, is_last_resort: bool) {
        let starts_segment = self.encoder.starts_segment();
        let (now, interval) =
            (self.sampler.checkpoint(self.jni, String::new()), self.sampler.interval.load(Relaxed));
        let live = self.follower.as_mut().map(|live| live.sweep(now.time, &mut self.encoder));
        let spans = self.spans.close(self.sampler.take_marks(), now, interval, &mut self.encoder);
        let mut pending = take(&mut self.pending);
        let (dropped, gap) = (self.sampler.take_dropped(), take(&mut self.sink.health().lost));
        self.measure(&mut pending, interval);

        let mut batch = self.encoder.take_batch();
        batch.header = starts_segment.then(|| self.header.clone());
        (batch.sequence, batch.spans, batch.live) = (self.sequence, spans, live);
        (batch.effort, batch.end) = (Some(pending.effort), end.map(End::into));
        batch.pauses.extend(self.pauses.take().map(|[start, end]| Pause {
            start: self.sampler.time(start),
            micros: end.saturating_sub(start) / 1000,
        }));
        batch.ended_threads.extend(pending.ended.into_iter().map(|(group, ended)| EndedThreads {
            group: group.to_string(),
            threads: ended.threads,
            counter_bytes: ended.counter_bytes,
            sampled_bytes: ended.sampled.bytes,
            samples: ended.sampled.samples,
        }));
        let losses = [
            (Kind::Dropped, dropped),
            (Kind::CutStack, pending.cut),
            (Kind::Overflow, pending.overflowed),
            (Kind::Gap, gap),
        ];
        for (kind, Tally { samples, bytes }) in
            losses.into_iter().filter(|(_, loss)| *loss != Tally::default())
        {
            batch.losses.push(Loss { kind: kind.into(), samples, bytes });
        }

        let mut tally = pending.rows;
        tally += dropped;
        self.recorded += tally;
        self.lost_samples += dropped.samples;
        tally += gap;
        let rotates = end == Some(End::Rotated);
        let frame = framing::encode(&batch);
        self.sink.write(Packet {
            frame,
            sequence: self.sequence,
            tally,
            gap,
            starts_segment,
            rotates,
            is_last_resort,
        });
        self.sequence += 1;
        if rotates || self.sink.health().needs_segment || self.encoder.is_full() {
            self.encoder.start_segment();
        }
    }

    /// Fills in what the batch cost, and holds the overhead to its budget.
    fn measure(&mut self, pending: &mut Pending, interval: u64) {
        let (effort, before) = (&mut pending.effort, std::mem::replace(&mut self.cpu, cpu_clocks()));
        [effort.flusher_cpu_nanos, effort.process_cpu_nanos] =
            [0, 1].map(|i| self.cpu[i].saturating_sub(before[i]));
        effort.memory_bytes = memory::in_use() as u64;
        // What an empty batch costs does not fall with the interval, and would dwarf an idle process's budget.
        let cost = effort.sampling_cpu_nanos
            + effort.flusher_cpu_nanos.min(pending.rows.samples * MOST_NANOS_TO_ENCODE);
        let next = self.governor.next_interval(interval, cost, effort.process_cpu_nanos);
        if next != interval {
            self.host.jvmti.set_sampling_interval(next);
            self.sampler.interval.store(next, Relaxed);
        }
    }

    pub fn describe(&mut self, status: &mut Status) {
        (status.samples, status.bytes) = (self.recorded.samples, self.recorded.bytes);
        status.destination = self.sink.destination();
        status.elapsed_micros = self.sampler.now();
        status.lost_samples = self.lost_samples + self.sink.health().lost_samples;
        status.interval_bytes = self.sampler.interval.load(Relaxed);
        status.memory_bytes = memory::in_use() as u64;
        status.overhead = self.governor.overall_share();
        status.problem.clone_from(&self.sink.health().problem);
    }

    pub fn into_sink(self) -> Box<dyn Sink> {
        self.sink
    }
}
