//! Gathers the events of one chunk, by kind.

use anyhow::Result;
use foldhash::{HashMap, HashSet};

use super::chunk::Chunk;
use super::context::{Context, Fact};
use super::counters::{Counters, Reading};
use super::metadata::{Record, Type};
use super::names::Names;
use super::pools::{Pool, Pools};
use super::repeats::Repeats;
use crate::formats::jfr::is_lock;
use crate::profile::{Pause, Profile, Sample, StackId};

/// Samples have their `weight` if the event tells it, and are weighed later if a setting does.
#[derive(Default)]
pub struct Events {
    /// `ObjectAllocationInNewTLAB` and `ObjectAllocationOutsideTLAB`.
    pub tlab: Vec<Sample>,
    /// `ObjectAllocationSample`.
    pub throttled: Vec<Sample>,
    /// For each thread's key, the index of its earliest sample in `throttled`.
    pub first_throttled: HashMap<u64, usize>,
    /// `ExecutionSample` without a thread state, which is async-profiler's sign of a CPU sample.
    pub stateless: Vec<Sample>,
    pub execution: Vec<Sample>,
    pub cpu_time: Vec<Sample>,
    pub wall: Vec<Sample>,
    pub locks: Vec<Sample>,
    pub pauses: Vec<Pause>,
    pub stalls: Vec<Pause>,
    pub counters: Counters,
    pub context: Context,
    pub cut_stacks: HashSet<StackId>,
    pub cut_depth: u32,
    /// Whether the recorder's own buffers overflowed.
    pub data_lost: bool,
    /// The time of the last event that was read.
    pub latest: u64,
}

#[derive(Clone, Copy)]
enum Kind {
    InNewTlab,
    OutsideTlab,
    Throttled,
    Execution,
    CpuTime,
    Wall,
    MonitorEnter,
    Park,
    Pause,
    Stall,
    Counter,
    ThreadEnd,
    DataLoss,
    Fact(Fact),
}

impl Kind {
    fn of(event_name: &str) -> Option<Kind> {
        Some(match event_name {
            "jdk.ObjectAllocationInNewTLAB" => Kind::InNewTlab,
            "jdk.ObjectAllocationOutsideTLAB" => Kind::OutsideTlab,
            "jdk.ObjectAllocationSample" => Kind::Throttled,
            "jdk.ExecutionSample" => Kind::Execution,
            "jdk.CPUTimeSample" => Kind::CpuTime,
            "profiler.WallClockSample" => Kind::Wall,
            "jdk.JavaMonitorEnter" => Kind::MonitorEnter,
            "jdk.ThreadPark" => Kind::Park,
            "jdk.GCPhasePause" => Kind::Pause,
            "jdk.ZAllocationStall" => Kind::Stall,
            "jdk.ThreadAllocationStatistics" => Kind::Counter,
            "jdk.ThreadEnd" => Kind::ThreadEnd,
            "jdk.DataLoss" => Kind::DataLoss,
            other => Kind::Fact(Fact::of(other)?),
        })
    }
}

struct Gatherer<'a> {
    chunk: &'a Chunk,
    pools: &'a Pools<'a>,
    names: Names<'a>,
    states: Pool,
    gc_names: Pool,
    is_stateless: HashMap<u64, bool>,
    events: Events,
}

impl Events {
    /// The profile gains only names and stacks.
    pub fn gather<'a>(chunk: &'a Chunk, pools: &'a Pools<'a>, profile: &'a mut Profile) -> Result<Events> {
        let metadata = pools.metadata;
        let kinds: Vec<Option<Kind>> = metadata.types.iter().map(|of| Kind::of(&of.name)).collect();
        let mut gatherer = Gatherer {
            chunk,
            pools,
            names: Names::new(pools, profile),
            states: metadata.named("jdk.types.ThreadState"),
            gc_names: metadata.named("jdk.types.GCName"),
            is_stateless: HashMap::default(),
            events: Events::default(),
        };
        let timed: Vec<bool> = metadata.types.iter().map(Type::starts_with_time).collect();
        let mut repeats = Repeats::new();
        chunk.each_event(|id, mut input| {
            let Some((of, kind)) = metadata.index(id).and_then(|of| Some((of, kinds[of]?))) else {
                return Ok(());
            };
            if !(matches!(kind, Kind::InNewTlab | Kind::OutsideTlab) && timed[of]) {
                return gatherer.add(kind, &metadata.record(of, &mut input)?);
            }
            let mut after_time = input;
            let (time, events) = (chunk.time(after_time.varint()?), &mut gatherer.events);
            let likeness = (of, after_time.rest());
            events.latest = events.latest.max(time);
            if !repeats.join(likeness, time, &mut events.tlab) {
                gatherer.add(kind, &metadata.record(of, &mut input)?)?;
                repeats.remember(likeness, &gatherer.events.tlab);
            }
            Ok(())
        })?;
        Ok(Events { cut_depth: gatherer.names.cut_depth, ..gatherer.events })
    }
}

impl Gatherer<'_> {
    fn add(&mut self, kind: Kind, event: &Record) -> Result<()> {
        let time = self.chunk.time(event.number("startTime"));
        let nanos = |field| self.chunk.nanos(event.amount(field));
        self.events.latest = self.events.latest.max(time);
        match kind {
            Kind::InNewTlab | Kind::OutsideTlab => {
                let size = event.amount("allocationSize");
                let weight = Some(event.amount("tlabSize")).filter(|&bytes| bytes != 0).unwrap_or(size);
                let sample = self.allocation(event, time)?;
                self.events.tlab.push(Sample { weight, size, ..sample });
            }
            Kind::Throttled => {
                let sample = Sample { weight: event.amount("weight"), ..self.allocation(event, time)? };
                let Events { throttled, first_throttled, .. } = &mut self.events;
                let index = throttled.len();
                throttled.push(sample);
                let first = first_throttled.entry(event.number("eventThread")).or_insert(index);
                if time < throttled[*first].time {
                    *first = index;
                }
            }
            Kind::Execution => {
                let sample = self.sample(event, time, "sampledThread")?;
                let stateless = self.stateless(event.number("state"))?;
                if stateless { &mut self.events.stateless } else { &mut self.events.execution }.push(sample);
            }
            Kind::CpuTime => {
                let weight = nanos("samplingPeriod");
                let sample = self.sample(event, time, "eventThread")?;
                self.events.cpu_time.push(Sample { weight, ..sample });
            }
            Kind::Wall => {
                let sample = self.sample(event, time, "sampledThread")?;
                self.events.wall.push(Sample { count: event.number("samples") as u32, ..sample });
            }
            Kind::MonitorEnter | Kind::Park => {
                let (weight, parked) = (nanos("duration"), matches!(kind, Kind::Park));
                let class =
                    self.names.class(event.number(if parked { "parkedClass" } else { "monitorClass" }))?;
                if !parked || is_lock(&self.names.profile.classes[class]) {
                    let sample = self.sample(event, time, "eventThread")?;
                    self.events.locks.push(Sample { weight, class, ..sample });
                }
            }
            Kind::Pause => self.events.pauses.push(Pause { start: time, micros: nanos("duration") / 1000 }),
            Kind::Stall => self.events.stalls.push(Pause { start: time, micros: nanos("duration") / 1000 }),
            Kind::Counter => {
                let (thread, bytes) = (event.number("thread"), event.amount("allocated"));
                self.events.counters.add(Reading { time, thread, bytes });
            }
            Kind::ThreadEnd => {
                let thread = self.names.thread(event.number("thread"))?;
                self.events.counters.saw_end(&self.names.profile.threads[thread].name);
            }
            Kind::DataLoss => self.events.data_lost = true,
            Kind::Fact(fact) => self.events.context.add(fact, event, self.pools, self.gc_names)?,
        }
        Ok(())
    }

    #[inline]
    fn sample(&mut self, event: &Record, time: u64, thread_field: &str) -> Result<Sample> {
        let stack = self.names.stack(event.number("stackTrace"))?;
        if stack.cut {
            self.events.cut_stacks.insert(stack.id);
        }
        let thread = self.names.thread(event.number(thread_field))?;
        Ok(Sample { time, count: 1, stack: stack.id, thread, ..Sample::default() })
    }

    fn allocation(&mut self, event: &Record, time: u64) -> Result<Sample> {
        let sample = self.sample(event, time, "eventThread")?;
        // A virtual thread's bytes are on its carrier's counter.
        if !self.names.profile.threads[sample.thread].is_virtual {
            self.events.counters.saw_allocation(event.number("eventThread"));
        }
        Ok(Sample { class: self.names.class(event.number("objectClass"))?, ..sample })
    }

    fn stateless(&mut self, state: u64) -> Result<bool> {
        if let Some(&known) = self.is_stateless.get(&state) {
            return Ok(known);
        }
        let stateless = self.pools.text_of(self.states, state, "name")? == "STATE_DEFAULT";
        self.is_stateless.insert(state, stateless);
        Ok(stateless)
    }
}
