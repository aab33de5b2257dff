//! How a run was recorded, and what that rules out.

use heapsip_proto::wire::End;
use serde::{Deserialize, Serialize};

use crate::profile::{Edge, Event, Recording, Slice, Source};
use crate::report::units;
use crate::stats::{Audit, LossTotal};

/// Flags that change the size of objects, beside the size of their header.
const LAYOUT_FLAGS: [&str; 3] = ["UseCompressedOops", "ObjectAlignmentInBytes", "CompactStrings"];

/// An empty text or a zero stands for "unknown".
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub source: String,
    pub program: String,
    pub jdk: String,
    pub collector: String,
    pub header_bytes: u32,
    pub layout: Vec<String>,
    pub seconds: f64,
    /// Whether the program's work bounds the window, and not a clock or a person.
    pub whole_work: bool,
    pub population: String,
    pub weights: String,
    pub depth: u32,
    pub losses: Vec<String>,
    pub samples: u64,
    pub complete: bool,
    /// Whether the samples add up to the JVM's own count; None without one.
    pub reconciled: Option<bool>,
}

impl Conditions {
    /// `audit` covers this recording alone, after `slice` has cut its window and before any filter.
    pub fn of(recording: &Recording, audit: &Audit, slice: &Slice, deepest_stack: u32) -> Conditions {
        let jvm = recording.header.jvm.clone().unwrap_or_default();
        let population = match recording.source {
            Source::Heapsip => "all heap allocation, sampled by bytes",
            Source::Jfr => "allocations that refill or bypass a TLAB",
            Source::AsyncProfiler => "the allocations that its engine samples",
        };
        let own_weights = || {
            format!("size over the chance of a sample, every {}", units::size(recording.largest_interval()))
        };
        let depth =
            recording.header.settings.as_ref().map(|settings| settings.depth).filter(|&depth| depth > 0);
        let flag = |name: &&str| Some(format!("{name}={}", jvm.flags.get(*name)?));
        let loss = |loss: &LossTotal| format!("{} {}", units::share(loss.share, 1.0), loss.kind);
        let gaps = recording.missing_batches > 0 || recording.has_gap();
        let ended = matches!(recording.end, Some(End::JvmExit | End::Duration | End::Stopped));
        Conditions {
            source: recording.source.name().into(),
            layout: LAYOUT_FLAGS.iter().filter_map(flag).collect(),
            program: jvm.main_class,
            jdk: jvm.version,
            collector: jvm.collector,
            header_bytes: jvm.object_header_bytes,
            seconds: audit.duration_seconds,
            whole_work: covers_whole_work(recording, slice),
            population: population.into(),
            weights: recording.weighting.get(&Event::Alloc).cloned().unwrap_or_else(own_weights),
            depth: depth.unwrap_or(deepest_stack),
            losses: audit.losses.iter().map(loss).collect(),
            samples: audit.samples,
            complete: ended && !gaps,
            reconciled: audit.agrees,
        }
    }

    /// Why no verdict can rest on this run, and what to do about it.
    pub fn fault(&self) -> Option<&'static str> {
        if !self.complete {
            Some(
                "is incomplete: it lacks its end or a part. Let the JVM exit or stop the capture before \
                 checking, give every rotated file, and keep within maxsize",
            )
        } else if self.samples == 0 {
            Some(
                "is empty: it has no samples. Run the load inside the window, or record with a smaller interval",
            )
        } else if self.reconciled.is_none() {
            Some(
                "is unreconciled: the JVM's own count is missing. Record with heapsip on JDK 11.0.23, \
                 17.0.11, 21 or 25, and cut the window at marks",
            )
        } else {
            None
        }
    }

    /// What differs between two runs and changes the bytes that the same code allocates.
    pub fn conflict(&self, other: &Conditions) -> Option<String> {
        let headers =
            |run: &Conditions| Some(format!("{}-byte", run.header_bytes)).filter(|_| run.header_bytes > 0);
        let known = |text: String| Some(text).filter(|text| !text.is_empty());
        let pairs = [
            ("collectors", known(self.collector.clone()), known(other.collector.clone())),
            ("object headers", headers(self), headers(other)),
            ("object layouts", known(self.layout.join(" ")), known(other.layout.join(" "))),
        ];
        pairs.into_iter().find_map(|(what, one, other)| {
            let (one, other) = one.zip(other).filter(|(one, other)| one != other)?;
            Some(format!("different {what} ({one} and {other})"))
        })
    }
}

fn covers_whole_work(recording: &Recording, slice: &Slice) -> bool {
    /// An agent that is loaded at launch starts well within this.
    const LAUNCH_MICROS: u64 = 2_000_000;
    // Rotation may have deleted the first files.
    let unread = recording.start().saturating_sub(recording.header.start_unix_micros);
    let uptime = recording.header.uptime_micros.saturating_add(unread);
    let from_launch =
        recording.source == Source::Heapsip && !recording.was_delayed() && uptime < LAUNCH_MICROS;
    slice.last.is_none()
        && slice.from.as_ref().map_or(from_launch, Edge::is_mark)
        && slice.to.as_ref().map_or(recording.end == Some(End::JvmExit), Edge::is_mark)
}
