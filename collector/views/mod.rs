//! The questions that a profile answers, one per file.

mod axis;
mod branches;
pub mod gc;
mod grouping;
mod hints;
mod summary;
mod sums;
mod top;
mod tree;
mod types;
mod whole;

use serde::Serialize;

use crate::profile::Event;
use crate::report::Document;
use crate::stats::Estimate;
pub use axis::Axis;
pub use grouping::{By, Grouping, Key, NO_APPLICATION_FRAME, UNLABELLED};
pub use summary::Summary;
pub use sums::by_stack_and_class;
pub use top::Top;
pub use tree::Tree;
pub use types::Types;
pub use whole::{Report, default_report};

/// An answer. Its fields are its keys in the JSON report, beside those of the summary.
pub trait View: Serialize {
    fn describe(&self, document: &mut Document);

    /// Options for `heapsip report`, each with its value, that lead on from this answer.
    fn next_options(&self) -> Option<Vec<String>> {
        None
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    pub by: By,
    /// The most rows to give.
    pub top: usize,
    /// Whether tiny rows of one sample go into the top view's remainder.
    pub fold_strays: bool,
    /// Branches of a tree with less than this share of the total go into a remainder row.
    pub threshold: f64,
    /// The most frames that a tree follows; each has its own default.
    pub depth: Option<usize>,
    /// Operations in the window, if the user gave their number.
    pub operations: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Options { by: By::Site, top: 20, fold_strays: false, threshold: 0.01, depth: None, operations: None }
    }
}

/// An estimate, under the keys that every row of a JSON report has.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Figures {
    pub bytes: u64,
    pub bytes_low: u64,
    pub bytes_high: u64,
    pub objects: u64,
    pub samples: u64,
}

impl From<Estimate> for Figures {
    fn from(estimate: Estimate) -> Self {
        let (bytes_low, bytes_high) = estimate.interval();
        let objects = estimate.objects.round() as u64;
        Figures { bytes: estimate.weight, bytes_low, bytes_high, objects, samples: estimate.samples }
    }
}

impl Figures {
    /// `±12%`: the longer side of the 95% interval. A dash for no bytes, or for bytes that were not sampled.
    pub fn margin(&self) -> String {
        let reach = (self.bytes_high - self.bytes).max(self.bytes - self.bytes_low);
        if self.bytes == 0 || (self.samples == 0 && reach == 0) {
            return "-".into();
        }
        format!("±{:.0}%", (100.0 * reach as f64 / self.bytes as f64).ceil())
    }
}

fn sum(estimates: impl IntoIterator<Item = Estimate>) -> Estimate {
    let mut total = Estimate::default();
    estimates.into_iter().for_each(|estimate| total += estimate);
    total
}

fn weight_title(event: Event) -> &'static str {
    if event == Event::Alloc { "bytes" } else { "time" }
}

#[cfg(test)]
mod tests;
