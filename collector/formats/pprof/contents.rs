//! What a profile says in pprof's terms, which OTLP shares.

use crate::profile::{ClassId, Event, Method, Profile, Recording, StackId};
use crate::stats::Estimate;
use crate::views::by_stack_and_class;

/// A name and a unit.
pub type ValueType = (&'static str, &'static str);

pub struct Window {
    pub period_type: ValueType,
    pub period: i64,
    pub time_nanos: i64,
    pub duration_nanos: i64,
}

impl Window {
    pub fn of(profile: &Profile) -> Window {
        let (recordings, allocation) = (&profile.recordings, profile.event == Event::Alloc);
        let micros = recordings.iter().map(Recording::duration_micros).fold(0, u64::saturating_add);
        let nanos = |micros: u64| signed(micros.saturating_mul(1000));
        Window {
            period_type: if allocation { ("space", "bytes") } else { sample_types(profile)[1] },
            period: profile.largest_interval().filter(|_| allocation).map_or(0, signed),
            time_nanos: recordings.iter().map(Recording::window_start).min().map_or(0, nanos),
            duration_nanos: nanos(micros),
        }
    }
}

/// In pairs of a count and a weight, one pair for each of `sums` that applies.
pub fn sample_types(profile: &Profile) -> &'static [ValueType] {
    match profile.event {
        Event::Alloc if profile.live.recorded() => &[
            ("alloc_objects", "count"),
            ("alloc_space", "bytes"),
            ("inuse_objects", "count"),
            ("inuse_space", "bytes"),
        ],
        Event::Alloc => &[("alloc_objects", "count"), ("alloc_space", "bytes")],
        Event::Cpu => &[("samples", "count"), ("cpu", "nanoseconds")],
        Event::Lock => &[("contentions", "count"), ("delay", "nanoseconds")],
        Event::Wall => &[("samples", "count"), ("wall", "nanoseconds")],
    }
}

/// Of the samples, and of the objects still in use.
pub fn sums(profile: &Profile) -> [Vec<(StackId, ClassId, Estimate)>; 2] {
    [by_stack_and_class(&profile.samples, |id| id), by_stack_and_class(profile.live.in_use(), |id| id)]
}

pub fn values(event: Event, sum: Estimate) -> [i64; 2] {
    [if event == Event::Alloc { sum.objects.round() as i64 } else { signed(sum.samples) }, signed(sum.weight)]
}

fn signed(value: u64) -> i64 {
    value.try_into().unwrap_or(i64::MAX)
}

/// `com/acme/Cart.java`, so that `pprof -list` finds it under a source root.
pub fn source_path(method: &Method) -> String {
    match method.class.rsplit_once('.') {
        Some((package, _)) if !method.source_file.is_empty() => {
            format!("{}/{}", package.replace('.', "/"), method.source_file)
        }
        _ => method.source_file.clone(),
    }
}
