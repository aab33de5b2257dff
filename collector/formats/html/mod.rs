//! The interactive page: one file that works offline. Its scripts and styles are in `page/`.

mod call_tree;
mod cells;
mod memory;
mod payload;
mod shell;
mod summary;
mod timeline;

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use crate::profile::{Event, Profile, Sample, UNKNOWN};
use crate::report::printable;
use crate::stats::Estimate;
use call_tree::{CallTree, Detail};
use cells::{Cell, Cells};
use memory::Listing;
use payload::Row;
use summary::Summary;

/// One side of a comparison.
#[derive(Clone, Copy)]
pub struct DiffSide<'a> {
    pub label: &'a str,
    pub profile: &'a Profile,
    /// What its weights are multiplied by, to be compared.
    pub scale: f64,
}

/// What the page is told beside its stacks and samples.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Description {
    #[serde(flatten)]
    summary: Summary,
    series: Vec<Series>,
    #[serde(flatten)]
    cells: Option<Cells>,
    compared_by: Option<String>,
    large: Option<Listing>,
    live: Option<Listing>,
}

/// An event, or a side of a comparison.
#[derive(Serialize)]
struct Series {
    label: &'static str,
    unit: &'static str,
    scale: f64,
}

impl Series {
    fn of(event: Event, scale: f64) -> Series {
        Series { label: summary::label(event), unit: event.unit(), scale }
    }
}

pub fn write(profile: &Profile, out: &mut dyn Write) -> Result<()> {
    let others = profile.other_events.iter().filter(|(_, samples)| !samples.is_empty());
    let events = [(&profile.event, &profile.samples)].into_iter().chain(others);
    let (mut tree, cells) = (CallTree::default(), Cells::new(profile));
    let mut graft = tree.graft(profile, Detail::Lines);
    let mut row = |sample: &Sample| Row {
        cell: cells.of(sample),
        leaf: graft.leaf(sample),
        size: sample.size,
        count: sample.count.into(),
        weight: sample.weight,
        variance: 0.0,
    };
    let (series, rows) = events
        .map(|(&event, samples)| (Series::of(event, 1.0), samples.iter().map(&mut row).collect()))
        .unzip();
    drop(graft);
    let description = Description {
        summary: Summary::of(profile),
        series,
        compared_by: None,
        large: memory::large(profile, &cells),
        live: memory::live(profile, &cells),
        cells: Some(cells),
    };
    shell::write(&payload::pack(&description, &tree, rows)?, out)
}

/// A differential flame graph, on which methods and classes match by their `stable_name`. `unit` is "per
/// operation" or the like, and `notes` are sentences to show above the graph.
pub fn write_diff(
    base: DiffSide,
    new: DiffSide,
    unit: &str,
    notes: &[String],
    stable_name: fn(&str) -> String,
    out: &mut dyn Write,
) -> Result<()> {
    let mut tree = CallTree::default();
    let rows = [new, base].map(|DiffSide { profile, .. }| {
        let mut graft = tree.graft(profile, Detail::Methods(stable_name));
        let row = |sample: &Sample| Row {
            leaf: graft.leaf(sample),
            weight: sample.weight,
            variance: Estimate::from(sample).variance,
            ..Row::default()
        };
        profile.samples.iter().map(row).collect()
    });
    let description = Description {
        summary: Summary::of_diff(base, new, unit, notes),
        series: [new, base].map(|side| Series::of(side.profile.event, side.scale)).into(),
        cells: None,
        compared_by: Some(unit.into()),
        large: None,
        live: None,
    };
    shell::write(&payload::pack(&description, &tree, rows.into())?, out)
}

/// A name from a JVM, as the page shows it.
fn shown(name: &str) -> String {
    if name.is_empty() { UNKNOWN.into() } else { printable(name).into_owned() }
}
