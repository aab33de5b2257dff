//! Which JVM was recorded, with which settings, and at what cost.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use heapsip_proto::wire::End;
use indexmap::IndexSet;
use serde::Serialize;

use crate::profile::{Event, Recording, Source};
use crate::report::{Document, units};

/// Of one fact, where merged recordings differ in it.
const VARIANTS_SHOWN: usize = 3;

/// Text shows only the flags that are neither at their usual value nor told by the JVM and Heap lines.
#[rustfmt::skip]
const USUAL_FLAGS: &[&str] = &[
    "+CompactStrings", "+DoEscapeAnalysis", "+EliminateAllocations", "+ResizeTLAB", "+TieredCompilation",
    "+UseCompiler", "+UseCompressedClassPointers", "+UseCompressedOops", "+UseTLAB", "-UseStringDeduplication",
    "ObjectAlignmentInBytes=8", "TLABSize=0", "TieredStopAtLevel=4",
];
#[rustfmt::skip]
const FLAGS_TOLD_ELSEWHERE: &[&str] = &[
    "G1HeapRegionSize", "InitialHeapSize", "MaxHeapSize", "ShenandoahGCMode", "UseCompactObjectHeaders",
    "ZGenerational",
];

/// Zero or empty where the input does not tell, or the setting is off.
#[derive(Serialize)]
pub struct Context {
    source: &'static str,
    main_class: String,
    pid: u32,
    /// Of the window, as is `uptime_seconds`.
    start: String,
    uptime_seconds: f64,
    duration_seconds: f64,
    pub end: Option<&'static str>,
    #[serde(skip)]
    ends_with_slice: bool,
    agent_version: String,
    jvm: Jvm,
    settings: Settings,
    /// The interval at the window's start, and each change of it.
    intervals: Vec<Interval>,
    marks: Vec<Mark>,
}

#[derive(Serialize)]
struct Jvm {
    name: String,
    version: String,
    collector: String,
    max_heap_bytes: u64,
    region_bytes: u64,
    object_header_bytes: u32,
    sampler: String,
    flags: BTreeMap<String, String>,
}

#[derive(Serialize)]
struct Settings {
    interval_bytes: u64,
    overhead: f64,
    delay_seconds: f64,
    duration_seconds: f64,
    rotate_seconds: f64,
    depth: u32,
    memory_bytes: u64,
    max_size_bytes: u64,
    live: bool,
    walker: String,
}

#[derive(Serialize)]
struct Interval {
    seconds: f64,
    bytes: u64,
}

#[derive(Serialize)]
struct Mark {
    seconds: f64,
    name: String,
}

fn seconds(micros: u64) -> f64 {
    micros as f64 / 1e6
}

impl Context {
    pub fn of(recording: &Recording) -> Context {
        let (header, start) = (&recording.header, recording.window_start());
        let (jvm, settings) =
            (header.jvm.clone().unwrap_or_default(), header.settings.clone().unwrap_or_default());
        let offset = |time: u64| seconds(time.saturating_sub(recording.start()));
        let spans = || recording.spans.iter();
        let stated = spans().filter(|span| span.interval_bytes > 0);
        let mut intervals: Vec<Interval> =
            stated.map(|span| Interval { seconds: offset(span.start), bytes: span.interval_bytes }).collect();
        intervals.dedup_by_key(|interval| interval.bytes);
        Context {
            source: match recording.source {
                Source::Heapsip => "heapsip",
                Source::Jfr => "JFR",
                Source::AsyncProfiler => "async-profiler",
            },
            main_class: jvm.main_class,
            pid: header.pid,
            start: timestamp(start),
            uptime_seconds: match header.uptime_micros {
                0 => 0.0,
                uptime => seconds(uptime.saturating_add(start.saturating_sub(header.start_unix_micros))),
            },
            duration_seconds: seconds(recording.duration_micros()),
            end: recording.end.map(|end| match end {
                End::JvmExit => "jvm_exit",
                End::Duration => "duration",
                End::Stopped => "stopped",
                End::MaxSize => "max_size",
                End::Rotated => "rotated",
            }),
            ends_with_slice: recording.ends_with_slice,
            agent_version: header.agent_version.clone(),
            jvm: Jvm {
                name: jvm.name,
                version: jvm.version,
                collector: jvm.collector,
                max_heap_bytes: jvm.max_heap_bytes,
                region_bytes: jvm.region_bytes,
                object_header_bytes: jvm.object_header_bytes,
                sampler: jvm.sampler,
                flags: jvm.flags.into_iter().collect(),
            },
            settings: Settings {
                interval_bytes: settings.interval_bytes,
                overhead: settings.overhead,
                delay_seconds: seconds(settings.delay_micros),
                duration_seconds: seconds(settings.duration_micros),
                rotate_seconds: seconds(settings.rotate_micros),
                depth: settings.depth,
                memory_bytes: settings.memory_bytes,
                max_size_bytes: settings.max_size_bytes,
                live: settings.live,
                walker: settings.walker,
            },
            intervals,
            marks: spans()
                .filter_map(|it| Some(Mark { seconds: offset(it.end), name: it.mark.clone()? }))
                .collect(),
        }
    }

    /// `com.acme.Main (pid 42)`
    pub fn subject(&self) -> String {
        let name = if self.main_class.is_empty() { "a JVM" } else { &self.main_class };
        if self.pid == 0 { name.into() } else { format!("{name} (pid {})", self.pid) }
    }

    fn window(&self) -> String {
        let ending = match self.end {
            _ if self.ends_with_slice => "until the slice's end",
            Some("jvm_exit") => "until the JVM's exit",
            Some("duration") => "until its duration was up",
            Some("max_size") => "until it reached maxsize",
            Some("rotated") => "going on in a later file",
            Some(_) => "until it was stopped",
            None => "with no end",
        };
        let uptime =
            known(self.uptime_seconds > 0.0, || format!("uptime {}", units::duration(self.uptime_seconds)));
        list([Some(self.start.clone()), uptime, known(self.source == "heapsip", || ending.into())])
    }

    fn marks(&self) -> String {
        const SHOWN: usize = 8;
        let marks =
            self.marks.iter().map(|mark| Some(format!("{} at {}", mark.name, units::duration(mark.seconds))));
        let more = known(self.marks.len() > SHOWN, || format!("and {} more", self.marks.len() - SHOWN));
        list(marks.take(SHOWN).chain([more]))
    }

    fn runtime(&self) -> String {
        let Jvm { name, version, collector, .. } = &self.jvm;
        list([Some(format!("{name} {version}").trim().into()), Some(collector.clone())])
    }

    fn heap(&self) -> String {
        let jvm = &self.jvm;
        let compact = if jvm.object_header_bytes == 8 { " (compact)" } else { "" };
        list([
            known(jvm.max_heap_bytes > 0, || format!("at most {}", units::size(jvm.max_heap_bytes))),
            known(jvm.region_bytes > 0, || format!("{} regions", units::size(jvm.region_bytes))),
            known(jvm.object_header_bytes > 0, || {
                format!("{}-byte headers{compact}", jvm.object_header_bytes)
            }),
        ])
    }

    fn flags(&self) -> String {
        let flag = |(name, value): (&String, &String)| match value.as_str() {
            "true" => format!("+{name}"),
            "false" => format!("-{name}"),
            _ => format!("{name}={value}"),
        };
        let elsewhere = |name: &str| name.ends_with("GC") || FLAGS_TOLD_ELSEWHERE.contains(&name);
        let flags = self.jvm.flags.iter().filter(|(name, _)| !elsewhere(name)).map(flag);
        flags.filter(|flag| !USUAL_FLAGS.contains(&flag.as_str())).collect::<Vec<_>>().join(" ")
    }

    fn interval(&self) -> String {
        let sizes = || self.intervals.iter().map(|interval| interval.bytes);
        let (Some(least), Some(most)) = (sizes().min(), sizes().max()) else { return String::new() };
        match self.intervals.len() - 1 {
            0 => units::size(least),
            changes => format!(
                "{} to {}; changes to hold the overhead: {changes}",
                units::size(least),
                units::size(most)
            ),
        }
    }

    fn budgets(&self) -> String {
        let it = &self.settings;
        let time = |name: &str, seconds: f64| {
            known(seconds > 0.0, || format!("{name} {}", units::duration(seconds)))
        };
        let size = |name: &str, bytes: u64| known(bytes > 0, || format!("{name} {}", units::size(bytes)));
        list([
            known(it.overhead > 0.0, || {
                format!("overhead {}% past the first 25 ms", (it.overhead * 1e6).round() / 1e4)
            }),
            time("delay", it.delay_seconds),
            time("duration", it.duration_seconds),
            time("rotate", it.rotate_seconds),
            size("memory", it.memory_bytes),
            size("maxsize", it.max_size_bytes),
            known(it.depth > 0, || format!("depth {}", it.depth)),
        ])
    }

    fn profiler(&self) -> String {
        format!("{} {}", self.source, self.agent_version).trim().into()
    }
}

pub fn describe(recordings: &[Context], event: Event, document: &mut Document) {
    let mut fact = |label: &str, text_of: fn(&Context) -> String| {
        let variants: IndexSet<String> = recordings.iter().map(text_of).filter(|it| !it.is_empty()).collect();
        let more = variants.len().saturating_sub(VARIANTS_SHOWN);
        let more = known(more > 0, || format!("and {more} more"));
        variants.into_iter().take(VARIANTS_SHOWN).chain(more).for_each(|text| document.fact(label, text));
    };
    if recordings.len() > 1 {
        fact("Process", Context::subject);
    }
    fact("Window", Context::window);
    fact("Marks", Context::marks);
    fact("JVM", Context::runtime);
    fact("Heap", Context::heap);
    fact("Flags", Context::flags);
    fact("Profiler", Context::profiler);
    if event == Event::Alloc {
        fact("Interval", Context::interval);
        fact("Budgets", Context::budgets);
    }
}

fn known(is_known: bool, text: impl FnOnce() -> String) -> Option<String> {
    is_known.then(text)
}

fn list(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

fn timestamp(unix_micros: u64) -> String {
    /// The format ends with the year 9999.
    const LATEST: Duration = Duration::from_secs(253_402_300_799);
    let time = SystemTime::UNIX_EPOCH + Duration::from_micros(unix_micros).min(LATEST);
    humantime::format_rfc3339_seconds(time).to_string()
}
