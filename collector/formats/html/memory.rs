//! The large and live views, cut by time and thread so that the page can filter them.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::Serialize;

use super::{Cell, Cells, shown};
use crate::profile::live::{Fate, Followed};
use crate::profile::{Event, Profile, Sample};
use crate::stats::Estimate;
use crate::views::gc::{Cost, LARGE_BYTES, Label, Large, Live, Regions, Sites};
use crate::views::{By, Options};

/// A column's title and unit, and how the figures of several cells combine.
type Column = (&'static str, &'static str, &'static str);

const LARGE_COLUMNS: [Column; 8] = [
    ("Bytes", "bytes", "sum"),
    ("Objects", "count", "sum"),
    ("Samples", "count", "sum"),
    ("Smallest", "size", "min"),
    ("Largest", "size", "max"),
    ("Humongous", "bytes", "sum"),
    ("Wasted", "bytes", "sum"),
    ("Wasted at 2×", "bytes", "sum"),
];
const G1_COLUMNS: usize = 3;

const LIVE_COLUMNS: [Column; 6] = [
    ("Survived", "bytes", "sum"),
    ("Growing by", "rate", "max"),
    ("Median age", "seconds", "max"),
    ("Died young", "bytes", "sum"),
    ("Died later", "bytes", "sum"),
    ("Unknown", "bytes", "sum"),
];

#[derive(Serialize)]
pub struct Listing {
    columns: &'static [Column],
    rows: Vec<Row>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    detail: String,
    /// Each with one figure per column.
    cells: Vec<(Cell, Vec<f64>)>,
}

pub fn large(profile: &Profile, cells: &Cells) -> Option<Listing> {
    let view = (profile.event == Event::Alloc).then(|| Large::of(profile, &Options::default()))?;
    let regions: Vec<_> = profile.recordings.iter().map(Regions::of).collect();
    let figures = |samples: &[&Sample]| {
        let total: Estimate = samples.iter().copied().sum();
        let sizes = || samples.iter().map(|sample| sample.size);
        let (smallest, largest) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
        let cost = Cost::of(samples.iter().copied(), &regions)
            .map(|cost| [cost.humongous_bytes, cost.wasted_bytes, cost.next_wasted_bytes]);
        let exact = [total.samples, smallest, largest].into_iter().chain(cost.into_iter().flatten());
        [total.weight as f64, total.objects].into_iter().chain(exact.map(|figure| figure as f64)).collect()
    };
    let sites = Sites::new(profile, By::Site);
    let groups =
        sites.group(profile.samples.iter().filter(|sample| sample.size >= LARGE_BYTES), |sample| sample);
    let row =
        |(site, samples)| Row::of(sites.label(site), samples, |sample: &Sample| cells.of(sample), figures);
    let columns = &LARGE_COLUMNS[..LARGE_COLUMNS.len() - if view.cost.is_some() { 0 } else { G1_COLUMNS }];
    Some(Listing { columns, rows: groups.into_iter().map(row).collect(), notes: view.notes })
}

pub fn live(profile: &Profile, cells: &Cells) -> Option<Listing> {
    let every_row = Options { top: usize::MAX, ..Options::default() };
    let view = profile.live.recorded().then(|| Live::of(profile, &every_row))?;
    let fates: HashMap<&Label, _> = view.rows.iter().map(|row| (&row.label, row.fates)).collect();
    let sites = Sites::new(profile, By::Site);
    let row = |(site, objects)| {
        let label = sites.label(site);
        let whole = fates.get(&label).copied().unwrap_or_default();
        let figures = |objects: &[&Followed]| {
            let bytes =
                |fate| objects.iter().filter(|it| it.fate == fate).map(|it| it.sample.weight as f64).sum();
            let (growth, age) = (whole.growth_bytes_per_second, whole.age_seconds.unwrap_or(0.0));
            let others = [Fate::DiedYoung, Fate::DiedLater, Fate::Unknown].map(bytes);
            [[bytes(Fate::Survived), growth, age], others].concat()
        };
        Row::of(label, objects, |object: &Followed| cells.of(&object.sample), figures)
    };
    let rows = sites.group(profile.live.objects(), |object| &object.sample).into_iter().map(row).collect();
    Some(Listing { columns: &LIVE_COLUMNS, rows, notes: view.notes })
}

impl Row {
    fn of<T>(
        label: Label,
        items: Vec<&T>,
        cell: impl Fn(&T) -> Cell,
        figures: impl Fn(&[&T]) -> Vec<f64>,
    ) -> Row {
        let mut by_cell: BTreeMap<Cell, Vec<&T>> = BTreeMap::new();
        items.into_iter().for_each(|item| by_cell.entry(cell(item)).or_default().push(item));
        let origin = [label.class, label.caller.map(|caller| format!("from {caller}"))];
        Row {
            name: shown(&label.name),
            detail: origin.iter().flatten().map(|part| shown(part)).collect::<Vec<_>>().join(" "),
            cells: by_cell.into_iter().map(|(cell, items)| (cell, figures(&items))).collect(),
        }
    }
}
