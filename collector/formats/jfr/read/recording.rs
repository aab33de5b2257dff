//! Puts each chunk's events into the recording that they belong to.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use heapsip_proto::wire::{End, Header};

use super::chunk::Chunk;
use super::counters::Rounds;
use super::events::Events;
use super::metadata::Metadata;
use super::weights::{Weighed, weigh};
use crate::formats::jfr::property;
use crate::profile::{Event, Loss, LossKind, Profile, Recording, Sample, Source, Span};
use crate::stats::BEFORE_RECORDING;

const EXPORTED: &str = "heapsip's own weights, from an export.";
const DATA_LOST: &str = " The recorder dropped events that it could not write in time.";
/// How far from the end of one chunk the next of the same recording may start.
const SEAM_MICROS: u64 = 100_000;

#[derive(Default)]
pub struct Recordings {
    seen: HashSet<[u64; 4]>,
    open: Option<Open>,
    /// The recording, and its window, that the JDK wrote in the file being read.
    jdk_in_file: Option<(usize, Range<u64>)>,
    /// The index of each capture's recording, by its id.
    captures: HashMap<u64, usize>,
    captures_indexed: usize,
}

/// The recording that the last chunk went into.
struct Open {
    index: usize,
    writer: Writer,
    end: u64,
    settings: HashMap<String, String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Writer {
    Jdk,
    AsyncProfiler,
    /// With the id of the exported recording.
    Heapsip(u64),
}

impl Recordings {
    pub fn start_file(&mut self) {
        self.jdk_in_file = None;
    }

    pub fn cut(&self, profile: &mut Profile) {
        if let Some(open) = &self.open {
            profile.recordings[open.index].end = None;
        }
    }

    pub fn add(
        &mut self,
        chunk: &Chunk,
        types: &Metadata,
        mut events: Events,
        joined_only: bool,
        profile: &mut Profile,
    ) {
        let properties = &events.context.properties;
        let (writer, identity) = match properties.get(property::RECORDING).and_then(|id| id.parse().ok()) {
            // Different slices of one recording may share a window.
            Some(id) => (Writer::Heapsip(id), [id, chunk.bytes.len() as u64]),
            None if !chunk.whole && types.named("heapsip.Property").is_some() => return self.cut(profile),
            None if types.named("profiler.Log").is_some() => (Writer::AsyncProfiler, [0; 2]),
            None => (Writer::Jdk, [0; 2]),
        };
        let capture = match writer {
            Writer::Heapsip(id) if properties.contains_key(property::COMPANION) => self.capture(id, profile),
            _ => None,
        };
        if (joined_only && capture.is_none())
            || !self.seen.insert([chunk.start_nanos, chunk.start_ticks, identity[0], identity[1]])
        {
            return;
        }
        let window = chunk.start()..if chunk.whole { chunk.end() } else { events.latest }.max(chunk.start());
        if let Some(index) = capture {
            let settings = std::mem::take(&mut events.context.settings);
            let weighed = weigh(&mut events, Source::Jfr, &settings);
            add_samples(weighed, &events, writer, &window, index, profile);
            profile.recordings[index].stalls.append(&mut events.stalls);
            return;
        }
        self.add_own(chunk, writer, window, events, profile);
    }

    fn capture(&mut self, id: u64, profile: &Profile) -> Option<usize> {
        for (index, recording) in profile.recordings.iter().enumerate().skip(self.captures_indexed) {
            if recording.source == Source::Heapsip {
                self.captures.insert(recording.header.recording, index);
            }
        }
        self.captures_indexed = profile.recordings.len();
        self.captures.get(&id).copied()
    }

    fn add_own(
        &mut self,
        chunk: &Chunk,
        writer: Writer,
        window: Range<u64>,
        mut events: Events,
        profile: &mut Profile,
    ) {
        // With `jfrsync`, async-profiler appends its chunks to the JDK's, over the same window.
        let shared = self.jdk_in_file.as_ref().filter(|(_, jdk)| {
            writer == Writer::AsyncProfiler && jdk.start < window.end && window.start < jdk.end
        });
        let shared = shared.map(|&(index, _)| index);
        let follows = |open: &Open| open.writer == writer && open.end.abs_diff(window.start) <= SEAM_MICROS;
        let continued = self.open.take().filter(follows);
        let is_first = continued.is_none();
        let open = self.open.insert(continued.unwrap_or_else(|| Open {
            index: shared.unwrap_or_else(|| new_recording(chunk, profile)),
            writer,
            end: window.start,
            settings: HashMap::default(),
        }));
        let window = window.start.max(open.end)..window.end.max(open.end);
        open.end = window.end;
        open.settings.extend(events.context.settings.drain());
        if writer == Writer::Jdk {
            let earlier = self.jdk_in_file.take().filter(|(index, _)| *index == open.index);
            self.jdk_in_file =
                Some((open.index, earlier.map_or(window.start, |(_, jdk)| jdk.start)..window.end));
        }

        let rounds = events.counters.rounds(window.start.midpoint(window.end));
        if is_first {
            set_aside_older_bytes(&mut events, &rounds, profile);
        }
        let source = if writer == Writer::AsyncProfiler { Source::AsyncProfiler } else { Source::Jfr };
        let weighed = weigh(&mut events, source, &open.settings);
        add_samples(weighed, &events, writer, &window, open.index, profile);

        let recording = &mut profile.recordings[open.index];
        let properties = &events.context.properties;
        let number = |name: &str| open.settings.get(name).and_then(|value| value.parse::<u64>().ok());
        events.context.describe(&mut recording.header);
        if let Some(collector) = properties.get(property::COLLECTOR) {
            recording.header.jvm.get_or_insert_default().collector.clone_from(collector);
        }
        let settings = recording.header.settings.get_or_insert_default();
        settings.depth =
            settings.depth.max(number("jstackdepth").map_or(events.cut_depth, |depth| depth as u32));
        settings.interval_bytes =
            number("alloc").map_or(0, |bytes| if bytes == 0 { 512 << 10 } else { bytes });
        if shared.is_none() {
            let exported = properties.get(property::COUNTER_BYTES).and_then(|bytes| bytes.parse().ok());
            recording.spans.push(Span {
                start: window.start,
                end: window.end,
                counter_bytes: exported.or(events.counters.total(&rounds).filter(|_| chunk.whole)),
                interval_bytes: settings.interval_bytes,
                ..Span::default()
            });
        }
        recording.source = source;
        recording.end =
            (chunk.whole && !properties.contains_key(property::INCOMPLETE)).then_some(End::Stopped);
        recording.pauses.append(&mut events.pauses);
        recording.stalls.append(&mut events.stalls);
    }
}

fn new_recording(chunk: &Chunk, profile: &mut Profile) -> usize {
    let header =
        Header { recording: chunk.start_nanos, start_unix_micros: chunk.start(), ..Header::default() };
    profile.recordings.push(Recording { header, ..Recording::default() });
    profile.recordings.len() - 1
}

/// No site is to blame for the bytes that a thread's first sample carries from earlier.
fn set_aside_older_bytes(events: &mut Events, rounds: &Rounds, profile: &mut Profile) {
    let mut firsts: Vec<(usize, u64)> =
        events.first_throttled.iter().map(|(&thread, &index)| (index, thread)).collect();
    firsts.sort_unstable();
    for (index, thread) in firsts {
        let first = &mut events.throttled[index];
        let older = rounds.older_part(thread, first.time, first.weight);
        if older == 0 {
            continue;
        }
        let (time, thread, stack) = (first.time, first.thread, profile.stand_in(BEFORE_RECORDING));
        let aside = Sample { time, thread, stack, weight: older, ..Sample::default() };
        first.weight -= older;
        if first.weight == 0 {
            *first = Sample { count: 1, ..aside };
        } else {
            events.throttled.push(aside);
        }
    }
}

fn add_samples(
    weighed: Vec<Weighed>,
    events: &Events,
    writer: Writer,
    window: &Range<u64>,
    index: usize,
    profile: &mut Profile,
) {
    for Weighed { event, mut samples, weighting } in weighed {
        let mut cut = Loss { time: window.end, kind: LossKind::CutStack, samples: 0, bytes: 0 };
        for sample in &mut samples {
            sample.recording = index as u32;
            // Threads hand their events over a little before or after the chunk turns.
            sample.time = sample.time.min(window.end.saturating_sub(1)).max(window.start);
            if event == Event::Alloc && events.cut_stacks.contains(&sample.stack) {
                cut.samples += u64::from(sample.count);
                cut.bytes = cut.bytes.saturating_add(sample.weight);
            }
        }
        let recording = &mut profile.recordings[index];
        recording.losses.extend(Some(cut).filter(|cut| cut.samples > 0));
        let sentence = recording.weighting.entry(event).or_insert_with(|| match writer {
            Writer::Heapsip(_) => events
                .context
                .properties
                .get(&property::weighting(event))
                .map_or(EXPORTED, String::as_str)
                .into(),
            _ => weighting.into(),
        });
        if events.data_lost && !sentence.ends_with(DATA_LOST) {
            sentence.push_str(DATA_LOST);
        }
        let all = if event == profile.event {
            &mut profile.samples
        } else {
            profile.other_events.entry(event).or_default()
        };
        if all.is_empty() {
            *all = samples;
        } else {
            all.append(&mut samples);
        }
    }
}
