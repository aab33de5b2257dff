//! The events of one chunk. A tick is a nanosecond since the chunk's start.

use std::io::{self, Write};

use super::Flavor;
use super::constants::{Constants, NULL, RUNNABLE};
use super::output::Output;
use super::schema::{self, Type};
use crate::formats::jfr::{HEADER_LEN, MAGIC, is_lock, property};
use crate::profile::{Event, Pause, Profile, Recording, Sample};

/// Some views count events, so a row becomes one event for each of its samples, up to this many.
const MAX_EVENTS_PER_ROW: u64 = 1000;
const VERSION: [u8; 4] = [0, 2, 0, 0];
const COMPRESSED_INTEGERS: u32 = 1;
/// JFR's "not available".
const NO_TIME: u64 = i64::MIN as u64;

/// CPU and wall events have no weight of their own: each stands for one period, in nanoseconds.
#[derive(Clone, Copy)]
pub struct Periods {
    cpu: Option<u64>,
    wall: Option<u64>,
}

impl Periods {
    pub fn of(samples: &[(Event, &Sample)]) -> Periods {
        let shortest = |wanted| {
            let of_event = samples.iter().filter(|(event, _)| *event == wanted);
            of_event.map(|(_, sample)| (sample.weight / u64::from(sample.count.max(1))).max(1)).min()
        };
        Periods { cpu: shortest(Event::Cpu), wall: shortest(Event::Wall) }
    }
}

pub struct Chunk<'a> {
    profile: &'a Profile,
    recording: &'a Recording,
    flavor: Flavor,
    periods: Periods,
    /// Unix microseconds.
    pub start: u64,
    bytes: Output,
    constants: Constants<'a>,
}

impl<'a> Chunk<'a> {
    pub fn new(
        profile: &'a Profile,
        recording: &'a Recording,
        flavor: Flavor,
        periods: Periods,
        start: u64,
    ) -> Self {
        let (bytes, constants) = (Output(vec![0; HEADER_LEN]), Constants::new(profile));
        let mut chunk = Chunk { profile, recording, flavor, periods, start, bytes, constants };
        chunk.add_context();
        chunk
    }

    pub fn len(&self) -> usize {
        self.bytes.0.len() + self.constants.stack_bytes()
    }

    fn ticks(&self, time: u64) -> u64 {
        time.saturating_sub(self.start).saturating_mul(1000)
    }

    fn event(&mut self, of: Type, fields: &[u64]) {
        self.bytes.event(of as u64, |event| event.varints(fields));
    }

    pub fn add(&mut self, event: Event, sample: &Sample) {
        let (time, weight) = (self.ticks(sample.time), sample.weight);
        let (thread, stack) = (self.constants.thread(sample.thread), self.constants.stack(sample.stack));
        let class = self.constants.class(sample.class);
        let periods = |period: Option<u64>| (weight as f64 / period.unwrap_or(1) as f64).round() as u64;
        match event {
            Event::Alloc => {
                let events = u64::from(sample.count).clamp(1, MAX_EVENTS_PER_ROW.min(weight));
                for index in 0..events {
                    let part = weight / events + u64::from(index < weight % events);
                    match self.flavor {
                        Flavor::Tlabs => {
                            self.event(Type::InNewTlab, &[time, thread, stack, class, sample.size, part])
                        }
                        _ => self.event(Type::AllocationSample, &[time, thread, stack, class, part]),
                    }
                }
            }
            Event::Cpu => {
                for _ in 0..periods(self.periods.cpu).min(MAX_EVENTS_PER_ROW) {
                    self.event(Type::ExecutionSample, &[time, thread, stack, RUNNABLE]);
                }
            }
            Event::Wall => self
                .event(Type::WallClockSample, &[time, thread, stack, RUNNABLE, periods(self.periods.wall)]),
            Event::Lock if is_lock(&self.profile.classes[sample.class]) => {
                self.event(Type::ThreadPark, &[time, weight, thread, stack, class, NO_TIME, NO_TIME, 0])
            }
            Event::Lock => self.event(Type::MonitorEnter, &[time, weight, thread, stack, class, NULL, 0]),
        }
    }

    /// `end` is in Unix microseconds.
    pub fn finish(mut self, end: u64, counter_bytes: Option<u64>, out: &mut dyn Write) -> io::Result<()> {
        self.add_pauses(end);
        if let Some(bytes) = counter_bytes {
            self.property(property::COUNTER_BYTES, &bytes.to_string());
        }
        let constants_offset = self.bytes.0.len() as u64;
        let stacks = self.constants.write(&mut self.bytes);
        let metadata_offset = (self.bytes.0.len() + stacks.len()) as u64;
        let mut metadata = Output::default();
        schema::describe(&mut metadata);

        let (length, start_nanos) =
            (metadata_offset + metadata.0.len() as u64, self.start.saturating_mul(1000));
        let words =
            [length, constants_offset, metadata_offset, start_nanos, self.ticks(end), 0, 1_000_000_000];
        let words = words.map(u64::to_be_bytes);
        let header = [MAGIC, &VERSION, words.as_flattened(), &COMPRESSED_INTEGERS.to_be_bytes()].concat();
        self.bytes.0[..HEADER_LEN].copy_from_slice(&header);
        [&self.bytes.0, stacks, &metadata.0].into_iter().try_for_each(|part| out.write_all(part))
    }

    fn add_pauses(&mut self, end: u64) {
        let (recording, window) = (self.recording, self.start..end);
        let inside = |(_, pause): &(u64, &Pause)| window.contains(&pause.start);
        for (number, pause) in (0..).zip(&recording.pauses).filter(inside) {
            let fields = [self.ticks(pause.start), pause.micros.saturating_mul(1000), NULL, number];
            self.bytes.event(Type::Pause as u64, |event| event.varints(&fields).text("GC Pause"));
        }
        for stall in recording.stalls.iter().filter(|stall| window.contains(&stall.start)) {
            self.event(Type::Stall, &[self.ticks(stall.start), stall.micros.saturating_mul(1000), NULL]);
        }
    }

    fn add_context(&mut self) {
        let header = &self.recording.header;
        let jvm = header.jvm.clone().unwrap_or_default();
        let started = header.start_unix_micros.saturating_sub(header.uptime_micros) / 1000;
        self.bytes.event(Type::JvmInformation as u64, |event| {
            event.varint(0).text(&jvm.name).text(&jvm.version).text("").text("").text(&jvm.main_class);
            event.varints(&[started, header.pid.into()])
        });

        let settings = [
            self.periods.cpu.map(|nanos| (Type::ExecutionSample, "period", format!("{nanos} ns"))),
            self.periods.wall.map(|nanos| (Type::WallClockSample, "wall", nanos.to_string())),
        ];
        for (of, name, value) in settings.into_iter().flatten() {
            let fields = [0, 0, NULL, of as u64];
            self.bytes
                .event(Type::ActiveSetting as u64, |event| event.varints(&fields).text(name).text(&value));
        }

        self.property(property::COLLECTOR, &jvm.collector);
        if !self.recording.complete() {
            self.property(property::INCOMPLETE, "true");
        }
        for (&event, sentence) in &self.recording.weighting {
            self.property(&property::weighting(event), sentence);
        }
        if self.flavor == Flavor::Companion {
            self.property(property::COMPANION, "true");
        }
        // Last, so that a cut chunk that has it has all of the above.
        self.property(property::RECORDING, &header.recording.to_string());
    }

    fn property(&mut self, name: &str, value: &str) {
        self.bytes.event(Type::Property as u64, |event| event.varint(0).text(name).text(value));
    }
}
