//! Which of a chunk's events count, what each stands for, and how far to trust that.

use std::mem::take;

use foldhash::HashMap;

use super::events::Events;
use crate::profile::{Event, Sample, Source};

const MILLISECOND: u64 = 1_000_000;

const JFR_TLAB: &str = "JFR's TLAB events: the object that opens a TLAB weighs that whole TLAB, and an object \
    outside a TLAB its own size. Unused TLAB space counts as allocated, and the share of a site depends on \
    its objects' size.";
const JFR_THROTTLED: &str = "JFR's allocation samples: each weighs all that its thread allocated since its \
    previous sample. Totals are close, but large objects take the bytes of small ones: a site can be off \
    by a factor of three.";
const ASYNC_PROFILER_ALLOC: &str = "async-profiler's samples: each weighs the larger of its object and the \
    interval (its TLAB in tlab mode). Objects near the interval's size come out up to 37% too low.";
const JFR_EXECUTION: &str = "JFR's execution samples: each weighs one sampling period. They see only Java code \
    that is runnable, on a CPU or waiting for one, in at most five threads a period, so time in native code, \
    the compiler and the collector is missing.";
const JFR_CPU_TIME: &str = "JFR's CPU-time samples: each weighs the CPU time of its period. They see Java \
    threads only, so time in the compiler and the collector is missing.";
const ASYNC_PROFILER_CPU: &str = "async-profiler's CPU samples: each weighs one interval of CPU time.";
const ASYNC_PROFILER_WALL: &str = "async-profiler's wall-clock samples: each weighs one interval of one thread, \
    running or idle. With many threads not all are sampled in every interval, so totals are low.";
const LOCKS: &str = "Each wait for a monitor or a java.util.concurrent lock weighs its length. Waits that the \
    recorder's threshold left out, or that had not ended, are missing.";

/// The samples of one event, and the sentence on their weighting.
pub struct Weighed {
    pub event: Event,
    pub samples: Vec<Sample>,
    pub weighting: &'static str,
}

/// Takes the samples out of `events`. Where two kinds of event cover the same bytes or time, one is used.
pub fn weigh(events: &mut Events, source: Source, settings: &HashMap<String, String>) -> Vec<Weighed> {
    let setting = |name: &str| settings.get(name).map(String::as_str);
    let number = |name| setting(name).and_then(|value| value.parse::<u64>().ok()).filter(|&value| value > 0);
    let (mut execution, mut stateless) = (take(&mut events.execution), take(&mut events.stateless));
    let mut wall = take(&mut events.wall);
    let mut wall_period = number("wall");

    let (cpu, cpu_weighting) = if source == Source::AsyncProfiler {
        let event = setting("event").unwrap_or_default();
        if event == "wall" {
            wall_period = wall_period.or(number("interval"));
        }
        if event == "wall" || setting("wall").is_some() { &mut wall } else { &mut stateless }
            .append(&mut execution);
        // Any other event counts cache misses or calls, which are not time.
        if !["", "cpu", "cpu-clock", "ctimer", "itimer"].contains(&event) {
            stateless.clear();
        }
        (periodic(stateless, number("interval").unwrap_or(10 * MILLISECOND)), ASYNC_PROFILER_CPU)
    } else if events.cpu_time.is_empty() {
        execution.append(&mut stateless);
        (periodic(execution, setting("period").and_then(nanos).unwrap_or(20 * MILLISECOND)), JFR_EXECUTION)
    } else {
        (with_deviations(take(&mut events.cpu_time)), JFR_CPU_TIME)
    };
    let (alloc, alloc_weighting) = match source {
        Source::AsyncProfiler => (&mut events.tlab, ASYNC_PROFILER_ALLOC),
        _ if events.tlab.is_empty() => (&mut events.throttled, JFR_THROTTLED),
        _ => (&mut events.tlab, JFR_TLAB),
    };
    [
        (Event::Alloc, with_deviations(take(alloc)), alloc_weighting),
        (Event::Cpu, cpu, cpu_weighting),
        (Event::Lock, take(&mut events.locks), LOCKS),
        (Event::Wall, periodic(wall, wall_period.unwrap_or(50 * MILLISECOND)), ASYNC_PROFILER_WALL),
    ]
    .into_iter()
    .filter(|(_, samples, _)| !samples.is_empty())
    .map(|(event, samples, weighting)| Weighed { event, samples, weighting })
    .collect()
}

fn periodic(mut samples: Vec<Sample>, period: u64) -> Vec<Sample> {
    for sample in &mut samples {
        sample.weight = period.saturating_mul(sample.count.into());
    }
    with_deviations(samples)
}

/// A sample of weight `w` was taken with chance `p = size / w`, and adds `w² (1 - p)` to the variance.
/// This is the noise of sampling only: an interval made from it knows nothing of the source's bias.
fn with_deviations(mut samples: Vec<Sample>) -> Vec<Sample> {
    for sample in &mut samples {
        let variance = sample.weight as f64
            * sample.weight.saturating_sub(sample.size.saturating_mul(sample.count.into())) as f64;
        sample.deviation =
            if sample.count == 0 { 0.0 } else { (variance / f64::from(sample.count)).sqrt() as f32 };
    }
    samples
}

/// Of a setting such as `20 ms`.
fn nanos(setting: &str) -> Option<u64> {
    let period = humantime::parse_duration(setting).ok()?;
    u64::try_from(period.as_nanos()).ok().filter(|&nanos| nanos > 0)
}
