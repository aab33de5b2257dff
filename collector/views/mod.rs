//! The questions that a profile answers, one per file.

pub mod gc;
mod top;

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use crate::profile::Profile;
use crate::report::{self, Document, Format};
use crate::stats::Estimate;
pub use top::{By, Top};

/// An answer. Its fields are its keys in the JSON report, beside those of the summary.
pub trait View: Serialize {
    fn describe(&self, document: &mut Document);
}

#[derive(Clone, Debug)]
pub struct Options {
    pub by: By,
    /// The most rows to give.
    pub top: usize,
    /// Branches of a tree with less than this share of the total go into a remainder row.
    pub threshold: f64,
    /// Operations in the window, if the user gave their number.
    pub operations: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Options { by: By::Site, top: 20, threshold: 0.01, operations: None }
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

/// What `heapsip report CAPTURES` shows, for the commands that have just recorded them.
pub fn default_report(profile: &Profile, _captures: &[PathBuf], operations: Option<u64>) -> Document {
    let mut document = Document::default();
    Top::of(profile, &Options { operations, ..Options::default() }).describe(&mut document);
    document
}

pub fn print(profile: &Profile, view: &impl View, format: Format) -> io::Result<()> {
    let mut document = Document::default();
    view.describe(&mut document);
    let mut total = Estimate::default();
    profile.samples.iter().for_each(|sample| total += sample.into());
    let recordings = || profile.recordings.iter();
    let lost = recordings().flat_map(|r| &r.losses).filter(|loss| matches!(loss.kind as i32, 0 | 3));
    let mut json = serde_json::json!({
        "schema": 1, "samples": total.samples, "bytes": total.weight,
        "counter_bytes": recordings().map(|r| r.counter_bytes()).sum::<Option<u64>>(),
        "unattributed_bytes": profile.samples.iter().filter(|s| s.count == 0).map(|s| s.weight).sum::<u64>(),
        "lost_samples": lost.map(|loss| loss.samples).sum::<u64>(),
        "complete": recordings().all(|r| r.complete()) && recordings().next().is_some(),
        "duration_seconds": recordings().map(|r| r.duration_micros()).sum::<u64>() as f64 / 1e6,
    });
    json["rows"] = serde_json::to_value(view)?["rows"].take();
    match format {
        Format::Text => document.print(),
        Format::Markdown => io::stdout().write_all(document.markdown().as_bytes()),
        Format::Json => report::print_json(&json),
    }
}
