//! The sample path: weigh, walk, name, and add to a buffer.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

use heapsip_proto::names::{VIRTUAL_THREADS, thread_group};

use super::buffer::{Buffer, Ended, Key, Tally};
use super::pool::Seat;
use super::scales::Scales;
use super::stopwatch::Stopwatch;
use super::{ACTIVE, Sampler, clock};
use crate::jvm::{Jni, Object};
use crate::lifecycle::Agent;
use crate::names::{Names, TABLE_FULL};
use crate::operations;
use crate::walk::Walk;

const MOMENT_NANOS: u64 = 100_000_000;
/// A larger TLAB is left alone at launch, since using it up would touch that much memory.
const MAX_FILLER_BYTES: u64 = 16 << 20;
/// A native thread allocates its own Thread object before it starts.
const NEWBORN_BYTES: u64 = 4 << 10;

/// What threads drew their first gap with if we did not see them start: the JVM's default, or `-agentpath`'s.
static STARTING_INTERVAL: AtomicU64 = AtomicU64::new(512 << 10);

#[derive(Clone, Copy)]
pub struct Event<'a> {
    pub jni: Jni<'a>,
    pub thread: Object<'a>,
    pub object: Object<'a>,
    pub class: Object<'a>,
    pub size: u64,
}

thread_local! {
    /// Of the platform thread, which for a virtual thread is its carrier, as is the JVM's own sampler.
    static STATE: RefCell<State> = const { RefCell::new(State::NEW) };
}

struct State {
    ignored: bool,
    /// The id of the sampler that was active when the thread started.
    born_under: u64,
    /// The interval in force then.
    born_with: Option<u64>,
    /// What it had allocated by then. The main thread's start is reported only after the JVM's.
    born_at: u64,
    joined: Option<Member>,
}

/// A thread's part in one recording.
struct Member {
    sampler: Arc<Sampler>,
    seat: Seat,
    scales: Scales,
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

impl State {
    const NEW: State = State { ignored: false, born_under: 0, born_with: None, born_at: 0, joined: None };

    #[inline]
    fn member(&mut self) -> Option<&mut Member> {
        let active = ACTIVE.load(Acquire);
        if self.joined.as_ref().is_none_or(|member| member.sampler.id != active) {
            self.join();
        }
        self.joined.as_mut()
    }

    #[cold]
    fn join(&mut self) {
        let earlier = self.joined.take().map(|member| member.scales.interval());
        let interval = earlier.or(self.born_with).unwrap_or(STARTING_INTERVAL.load(Relaxed));
        self.joined = Sampler::active().filter(|_| !self.ignored).map(|sampler| Member {
            seat: sampler.pool.seat(),
            scales: Scales::new(
                interval,
                self.born_under == sampler.id && self.born_at <= NEWBORN_BYTES,
                sampler.weigher_bytes,
            ),
            random: fastrand::Rng::with_seed(clock::nanos()),
            last_tick: 0,
            name: CachedName::default(),
            sampled: Tally::default(),
            is_carrier: false,
            sampler,
        });
    }
}

/// Does nothing if the thread is being torn down, or is in a callback already.
#[inline]
fn with_state(work: impl FnOnce(&mut State) -> Option<()>) {
    let _ = STATE.try_with(|state| work(&mut *state.try_borrow_mut().ok()?));
}

/// For the agent's own threads.
pub fn ignore_this_thread() {
    STATE.set(State { ignored: true, ..State::NEW });
}

/// On the main thread, just before a recording that starts with the JVM. Before JDK 25 a thread is not sampled
/// until its TLAB runs out, which would hide the program's first megabytes, so we use the TLAB up.
pub fn on_launch(agent: &Agent, jni: Jni<'_>, interval: u64) {
    /// The largest that an array's header can be.
    const HEADER_BYTES: u64 = 24;
    STARTING_INTERVAL.store(interval, Relaxed);
    let unwatched = || agent.hotspot.allocation.as_ref()?.unwatched_bytes(agent.hotspot.current_thread(jni)?);
    if let Some(bytes @ HEADER_BYTES..=MAX_FILLER_BYTES) = unwatched() {
        jni.discard_new_bytes((bytes - HEADER_BYTES) as i32);
    }
}

fn allocated_bytes(agent: &Agent, jni: Jni<'_>) -> Option<u64> {
    agent.hotspot.allocation.as_ref()?.allocated_bytes(agent.hotspot.current_thread(jni)?)
}

pub fn on_thread_start(jni: Jni<'_>) {
    with_state(|state| {
        let born_with = Sampler::active().map(|sampler| sampler.interval.load(Relaxed));
        let born_at = Agent::get().and_then(|agent| allocated_bytes(agent, jni)).unwrap_or(0);
        *state = State {
            born_under: ACTIVE.load(Acquire),
            born_with,
            born_at,
            ignored: state.ignored,
            joined: None,
        };
        Some(())
    });
}

/// The JVM samples short-lived threads badly, so the capture gets their exact counts.
pub fn on_thread_end(jni: Jni<'_>, thread: Object<'_>) {
    with_state(|state| {
        state.member();
        let born_under = std::mem::take(&mut state.born_under);
        let Member { sampler, mut seat, sampled, .. } =
            state.joined.take().filter(|m| m.sampler.id == born_under)?;
        let counter_bytes = allocated_bytes(sampler.agent, jni)?.saturating_sub(state.born_at);
        let group = thread_group(&sampler.agent.threads.name(jni, thread));
        sampler.pool.write(&mut seat, |buffer| {
            let group = buffer.names.texts.intern(&group, &buffer.names.budget);
            buffer.add_ended(group, Ended { threads: 1, counter_bytes, sampled });
        })
    });
}

#[inline]
pub fn on_sample(event: Event<'_>) {
    with_state(|state| state.member().map(|member| member.sample(event)));
}

impl Member {
    #[inline]
    fn sample(&mut self, event: Event<'_>) {
        let (tick, random, sampler) = (clock::coarse_nanos(), self.random.u32(..), &*self.sampler);
        let stopwatch = Stopwatch::start(std::mem::replace(&mut self.last_tick, tick) == tick, random >> 16);
        let (agent, Event { jni, thread, size, .. }) = (sampler.agent, event);
        let native_thread = agent.hotspot.current_thread(jni);
        let layout = agent.hotspot.allocation.as_ref().zip(native_thread);
        let reading = layout.and_then(|(layout, thread)| layout.read(thread, event.object, size));
        let weight = self.scales.weigh(size, sampler.interval.load(Relaxed), reading);
        let tally = Tally { samples: 1, bytes: weight.bytes as u64 };
        self.sampled += tally;
        let is_virtual = agent.threads.is_virtual(jni, thread);
        self.is_carrier |= is_virtual;
        let withheld = if self.is_carrier { weight.withheld as u64 } else { 0 };
        self.sampled.bytes += withheld;
        let record = |buffer: &mut Buffer| {
            if withheld > 0 {
                let group = buffer.names.texts.intern(VIRTUAL_THREADS, &buffer.names.budget);
                buffer.add_ended(
                    group,
                    Ended { threads: 1, counter_bytes: withheld, sampled: Tally::default() },
                );
            }
            let Buffer { names, frames, notes, .. } = buffer;
            let (start, walker, depth) = (frames.len(), sampler.walker, sampler.depth);
            let walk = Walk { agent, names, jni, thread, native_thread, is_virtual, walker, depth };
            let outcome = walk.append_to(frames, random, &mut notes.effort);
            let stack = &frames[start..];
            let moment = ((tick / MOMENT_NANOS) as u32).wrapping_add(sampler.marks_set.load(Relaxed));
            let key = Key {
                size,
                moment,
                class: names.classes.identify((agent.jvmti, jni), event.class, (stack, size), &names.budget),
                thread: self.name.id(names, moment, is_virtual, || agent.threads.name(jni, thread)),
                operation: operations::label(jni, thread),
                is_virtual,
            };
            if outcome.cut {
                notes.cut += tally;
            }
            if outcome.overflowed || key.class == TABLE_FULL || key.thread == TABLE_FULL {
                notes.overflowed += tally;
            }
            let gate = sampler.gate.as_ref();
            let ticket = gate
                .and_then(|gate| gate.admit(jni, event.object, size, names.classes.name(key.class), stack));
            buffer.add(start, key, || sampler.now(), weight, ticket);
            buffer.notes.effort.sampling_cpu_nanos += stopwatch.cost_nanos(outcome.frames, outcome.traced);
        };
        if sampler.pool.write(&mut self.seat, record).is_none() {
            sampler.dropped_samples.fetch_add(1, Relaxed);
            sampler.dropped_bytes.fetch_add(tally.bytes, Relaxed);
        }
    }
}

impl CachedName {
    #[inline]
    fn id(&mut self, names: &Names, moment: u32, is_virtual: bool, read: impl FnOnce() -> String) -> u32 {
        if is_virtual {
            // There may be millions, so they go by their group.
            let group = thread_group(&read());
            return names
                .texts
                .intern(if group.is_empty() { VIRTUAL_THREADS } else { &group }, &names.budget);
        }
        if self.valid.replace((names.generation, moment)) != self.valid {
            self.id = names.texts.intern(&read(), &names.budget);
        }
        self.id
    }
}
