//! Where samples came from, and what else is known of their window. Times are Unix microseconds.

use std::collections::BTreeMap;

pub use heapsip_proto::wire::loss::Kind as LossKind;
use heapsip_proto::wire::{Effort, End, EndedThreads, Header};

use super::{Event, OperationId};

/// One run of one profiler in one JVM. It may have been read from several files.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    pub source: Source,
    /// Importers fill in what their format tells.
    pub header: Header,
    /// For imported samples: how their source weighs each event, and its known bias.
    pub weighting: BTreeMap<Event, String>,
    /// In order of time. They tile the window, except across gaps.
    pub spans: Vec<Span>,
    pub pauses: Vec<Pause>,
    /// Times that a thread waited for the collector to free memory.
    pub stalls: Vec<Pause>,
    /// Each with the end of the batch that reported it, as are `losses`.
    pub ended_threads: Vec<(u64, EndedThreads)>,
    pub losses: Vec<Loss>,
    /// Summed over the batches, except that `memory_bytes` is the peak.
    pub effort: Effort,
    /// How the latest file ended; None if it has no end record.
    pub end: Option<End>,
    /// Batches between the first and the last that are in none of the files read.
    pub missing_batches: u64,
    pub start_before_slice: Option<u64>,
    /// Whether a slice closes the window before the recording's own end.
    pub ends_with_slice: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Heapsip,
    Jfr,
    AsyncProfiler,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub start: u64,
    pub end: u64,
    /// The mark set at `end`.
    pub mark: Option<String>,
    /// The JVM's exact count of bytes allocated.
    pub counter_bytes: Option<u64>,
    pub interval_bytes: u64,
    /// Operations counted; the default id holds those without a label.
    pub operations: BTreeMap<OperationId, u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pause {
    pub start: u64,
    pub micros: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loss {
    pub time: u64,
    pub kind: LossKind,
    pub samples: u64,
    pub bytes: u64,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Source::Heapsip => "heapsip",
            Source::Jfr => "JFR",
            Source::AsyncProfiler => "async-profiler",
        }
    }
}

impl Recording {
    pub fn complete(&self) -> bool {
        self.end.is_some()
    }

    pub fn was_delayed(&self) -> bool {
        self.header.settings.as_ref().is_some_and(|settings| settings.delay_micros > 0)
    }

    /// The widest sampling interval in the window; 0 if the source states none.
    pub fn largest_interval(&self) -> u64 {
        self.spans.iter().map(|span| span.interval_bytes).max().unwrap_or(0)
    }

    pub fn has_gap(&self) -> bool {
        self.losses.iter().any(|loss| loss.kind == LossKind::Gap)
    }

    /// When the part that was read begins, whatever the slice. `--from 10s` counts from here.
    pub fn start(&self) -> u64 {
        self.start_before_slice.unwrap_or(self.window_start())
    }

    pub fn window_start(&self) -> u64 {
        self.spans.first().map_or(self.header.start_unix_micros, |span| span.start)
    }

    /// By label.
    pub fn operation_counts(&self) -> BTreeMap<OperationId, u64> {
        sum_by_label(self.spans.iter().flat_map(|span| span.operations.clone()))
    }

    /// The denominator of bytes per operation. A count without a label is that of all operations.
    pub fn operations(&self) -> Option<u64> {
        let counts = self.operation_counts();
        counts.get(&OperationId::default()).copied().or(counts.into_values().reduce(u64::saturating_add))
    }

    pub fn duration_micros(&self) -> u64 {
        self.spans.iter().fold(0, |sum, span| sum.saturating_add(span.end.saturating_sub(span.start)))
    }

    /// None unless every span has a count.
    pub fn counter_bytes(&self) -> Option<u64> {
        self.spans.first()?;
        self.spans.iter().try_fold(0, |sum: u64, span| sum.checked_add(span.counter_bytes?))
    }
}

pub(super) fn sum_by_label(counts: impl Iterator<Item = (OperationId, u64)>) -> BTreeMap<OperationId, u64> {
    let mut sums: BTreeMap<OperationId, u64> = BTreeMap::new();
    for (label, count) in counts.filter(|&(_, count)| count > 0) {
        let sum = sums.entry(label).or_default();
        *sum = sum.saturating_add(count);
    }
    sums
}
