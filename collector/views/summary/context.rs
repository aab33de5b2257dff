//! Which JVM was recorded, and with which settings, under the keys of the JSON report.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use heapsip_proto::wire::End;
use serde::Serialize;

use crate::profile::{Recording, seconds};

/// Zero or empty where the input does not tell, or the setting is off.
#[derive(Serialize)]
pub struct Context {
    pub source: &'static str,
    pub main_class: String,
    pub pid: u32,
    /// Of the window, as is `uptime_seconds`.
    pub start: String,
    pub uptime_seconds: f64,
    pub duration_seconds: f64,
    pub end: Option<&'static str>,
    #[serde(skip)]
    pub ends_with_slice: bool,
    pub agent_version: String,
    pub jvm: Jvm,
    pub settings: Settings,
    /// The interval at the window's start, and each change of it.
    pub intervals: Vec<Interval>,
    pub marks: Vec<Mark>,
}

#[derive(Serialize)]
pub struct Jvm {
    pub name: String,
    pub version: String,
    pub collector: String,
    pub max_heap_bytes: u64,
    pub region_bytes: u64,
    pub object_header_bytes: u32,
    pub sampler: String,
    pub flags: BTreeMap<String, String>,
}

#[derive(Serialize)]
pub struct Settings {
    pub interval_bytes: u64,
    pub overhead: f64,
    pub delay_seconds: f64,
    pub duration_seconds: f64,
    pub rotate_seconds: f64,
    pub depth: u32,
    pub memory_bytes: u64,
    pub max_size_bytes: u64,
    pub live: bool,
    pub walker: String,
}

#[derive(Serialize)]
pub struct Interval {
    pub seconds: f64,
    pub bytes: u64,
}

#[derive(Serialize)]
pub struct Mark {
    pub seconds: f64,
    pub name: String,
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
            source: recording.source.name(),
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
}

fn timestamp(unix_micros: u64) -> String {
    /// The format ends with the year 9999.
    const LATEST: Duration = Duration::from_secs(253_402_300_799);
    let time = SystemTime::UNIX_EPOCH + Duration::from_micros(unix_micros).min(LATEST);
    humantime::format_rfc3339_seconds(time).to_string()
}
