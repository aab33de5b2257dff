//! The sample path: weigh, walk, name, and add to a buffer.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use heapsip_proto::names::{VIRTUAL_THREADS, thread_group};

use super::buffer::{Buffer, Ended, Key, Tally};
use super::pool::Seat;
use super::scales::Scales;
use super::stopwatch::Stopwatch;
use super::{Sampler, clock};
use crate::hotspot::CurrentThread;
use crate::jvm::{Jni, Object};
use crate::names::{Names, TABLE_FULL};
use crate::operations;
use crate::walk::{Outcome, Walk};
use crate::weights::{Start, Weight};

const MOMENT_NANOS: u64 = 100_000_000;

#[derive(Clone, Copy)]
pub struct Event<'a> {
    pub jni: Jni<'a>,
    pub thread: Object<'a>,
    pub object: Object<'a>,
    pub class: Object<'a>,
    pub size: u64,
}

/// A thread's part in one recording.
pub(super) struct Member {
    pub sampler: Arc<Sampler>,
    seat: Seat,
    pub scales: Scales,
    random: fastrand::Rng,
    last_tick: u64,
    name: CachedName,
    sampled: Tally,
    /// Whether it has been sampled while it carried a virtual thread.
    is_carrier: bool,
}

/// Threads may be renamed, so this lasts for one moment.
#[derive(Default)]
struct CachedName {
    /// The generation of names and the moment.
    valid: Option<(u64, u32)>,
    id: u32,
}

/// An event, and what is known of it before it has a buffer.
struct Sample<'a> {
    event: Event<'a>,
    native_thread: Option<CurrentThread<'a>>,
    is_virtual: bool,
    weight: Weight,
    moment: u32,
    random: u32,
}

impl Member {
    /// The thread's running gap was drawn with `interval`.
    pub fn new(sampler: Arc<Sampler>, interval: u64, start: Start) -> Member {
        Member {
            seat: sampler.pool.seat(),
            scales: Scales::new(interval, start, sampler.weigher_bytes),
            random: fastrand::Rng::with_seed(clock::nanos()),
            last_tick: 0,
            name: CachedName::default(),
            sampled: Tally::default(),
            is_carrier: false,
            sampler,
        }
    }

    #[inline]
    pub fn sample(&mut self, event: Event<'_>) {
        let (tick, random, sampler) = (clock::coarse_nanos(), self.random.u32(..), &*self.sampler);
        let is_frequent = std::mem::replace(&mut self.last_tick, tick) == tick;
        let stopwatch = Stopwatch::start(is_frequent, random >> 16);

        let (host, Event { jni, thread, object, size, .. }) = (sampler.host, event);
        let native_thread = host.hotspot.current_thread(jni);
        let layout = host.hotspot.allocation.as_ref().zip(native_thread);
        let reading = layout.and_then(|(layout, thread)| layout.read(thread, object, size));
        let weight = self.scales.weigh(size, sampler.interval.load(Relaxed), reading);
        let is_virtual = host.threads.is_virtual(jni, thread);
        self.is_carrier |= is_virtual;
        let withheld = if self.is_carrier { weight.withheld as u64 } else { 0 };
        self.sampled += Tally { samples: 1, bytes: weight.bytes as u64 + withheld };

        let moment = ((tick / MOMENT_NANOS) as u32).wrapping_add(sampler.marks_set.load(Relaxed));
        let sample = Sample { event, native_thread, is_virtual, weight, moment, random };
        let written = sampler.pool.write(&mut self.seat, |buffer| {
            if withheld > 0 {
                let unsampled = Ended { threads: 1, counter_bytes: withheld, sampled: Tally::default() };
                buffer.add_ended(VIRTUAL_THREADS, unsampled);
            }
            let walked = sample.add_to(buffer, sampler, &mut self.name);
            buffer.notes.effort.sampling_cpu_nanos += stopwatch.cost_nanos(walked.frames, walked.traced);
        });
        if written.is_none() {
            sampler.dropped_samples.fetch_add(1, Relaxed);
            sampler.dropped_bytes.fetch_add(weight.bytes as u64, Relaxed);
        }
    }

    /// Reports the thread's exact count, less the bytes from before its start was reported.
    pub fn leave(mut self, jni: Jni<'_>, thread: Object<'_>, born_at: u64) -> Option<()> {
        let Sampler { host, pool, .. } = &*self.sampler;
        let counter_bytes = host.allocated_bytes(jni)?.saturating_sub(born_at);
        let group = thread_group(&host.threads.name(jni, thread));
        let ended = Ended { threads: 1, counter_bytes, sampled: self.sampled };
        pool.write(&mut self.seat, |buffer| buffer.add_ended(&group, ended))
    }
}

impl Sample<'_> {
    #[inline]
    fn add_to(&self, buffer: &mut Buffer, sampler: &Sampler, name: &mut CachedName) -> Outcome {
        let Sample { event, native_thread, is_virtual, weight, moment, random } = *self;
        let Event { jni, thread, object, class, size } = event;
        let Sampler { host, walker, depth, .. } = *sampler;
        let Buffer { names, frames, notes, .. } = buffer;

        let start = frames.len();
        let walk = Walk { host, names, jni, thread, native_thread, is_virtual, walker, depth, moment };
        let outcome = walk.append_to(frames, random, &mut notes.effort);
        let stack = &frames[start..];
        let key = Key {
            size,
            moment,
            class: names.classes.identify((host.jvmti, jni), class, (stack, size), &names.budget),
            thread: name.id(names, moment, is_virtual, || host.threads.name(jni, thread)),
            operation: operations::label(jni, thread),
            is_virtual,
        };
        let tally = Tally { samples: 1, bytes: weight.bytes as u64 };
        if outcome.cut {
            notes.cut += tally;
        }
        if outcome.overflowed || key.class == TABLE_FULL || key.thread == TABLE_FULL {
            notes.overflowed += tally;
        }
        let gate = sampler.gate.as_ref();
        let ticket =
            gate.and_then(|gate| gate.admit(jni, object, size, names.classes.name(key.class), stack, random));
        buffer.add(start, key, || sampler.now(), weight, ticket);
        outcome
    }
}

impl CachedName {
    #[inline]
    fn id(&mut self, names: &Names, moment: u32, is_virtual: bool, read: impl FnOnce() -> String) -> u32 {
        if is_virtual {
            // There may be millions, so they go by their group.
            let group = thread_group(&read());
            let name = if group.is_empty() { VIRTUAL_THREADS } else { &group };
            return names.texts.intern(name, &names.budget);
        }
        let now = Some((names.generation, moment));
        if self.valid != now {
            (self.valid, self.id) = (now, names.texts.intern(&read(), &names.budget));
        }
        self.id
    }
}
