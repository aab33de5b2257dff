//! What changed from one side to the other. Its fields are the keys of the JSON output.

use std::collections::BTreeSet;

use serde::Serialize;

use super::scale::Scale;
use super::side::{Part, Run};
use super::sites::{self, SiteChange, Status};
use super::uncertainty::{Confidence, Floor, Interval, Level, Uncertain};
use super::{Key, Per, Side};

#[derive(Debug, Serialize)]
pub struct Comparison {
    pub normalised_by: Per,
    pub by: Key,
    pub base: Runs,
    pub new: Runs,
    pub total: Change,
    /// Bytes that left one site for another.
    pub moved: f64,
    /// How much of the total's change comes from another mix of operations alone.
    pub mix_effect: f64,
    pub operations: Vec<OperationChange>,
    pub rows: Vec<SiteChange>,
    #[serde(skip)]
    pub floor: Floor,
}

#[derive(Debug, Serialize)]
pub struct Runs {
    pub runs: Vec<Run>,
    /// Counted in each run; 0 if not.
    pub operations: Vec<u64>,
}

#[derive(Debug, Serialize)]
pub struct Change {
    pub base: f64,
    pub new: f64,
    pub change: Interval,
    /// As a share of the base; None if either side is zero.
    pub relative: Option<Interval>,
    #[serde(skip)]
    pub ratio: Option<Uncertain>,
}

#[derive(Debug, Serialize)]
pub struct OperationChange {
    pub name: String,
    /// Whether its bytes are divided by its own count, and not as the total's are.
    pub counted: bool,
    #[serde(flatten)]
    pub change: Change,
    /// Only those that are not noise, and the chief cause of the change.
    pub rows: Vec<SiteChange>,
}

impl Comparison {
    pub fn of(sides: [&Side; 2], per: Per, floor: Floor) -> Comparison {
        let single = Confidence::across(1);
        let scales = sides.map(|side| Scale::new(side, per));
        let total = Change::of(scales.each_ref().map(Scale::total), floor, &single);
        let rows = sites::compare(sides.map(|side| &side.total), &scales, total.change, floor, &single);

        let names: BTreeSet<&String> = sides.iter().flat_map(|side| side.operations.keys()).collect();
        let mut operations: Vec<_> =
            names.into_iter().map(|name| compare_operation(name, sides, per, floor, &single)).collect();
        operations.sort_by(|a, b| b.change.change.low.total_cmp(&a.change.change.low));

        let moved_away = rows.iter().filter(|site| site.status == Status::Moved && site.change.value < 0.0);
        let [base, new] = sides.map(Runs::of);
        Comparison {
            normalised_by: per,
            by: sides[1].by,
            base,
            new,
            total,
            moved: moved_away.fold(0.0, |sum, site| sum - site.change.value),
            mix_effect: if per == Per::Operation { mix_effect(sides, &scales, &operations) } else { 0.0 },
            operations,
            rows,
            floor,
        }
    }
}

impl Runs {
    pub fn of(side: &Side) -> Runs {
        Runs { runs: side.runs.clone(), operations: side.total.counts.clone() }
    }
}

impl Change {
    fn of([base, new]: [Level; 2], floor: Floor, confidence: &Confidence) -> Change {
        let ratio = Level::relative_change(base, new, floor);
        Change {
            base: base.mean,
            new: new.mean,
            change: Level::difference(base, new, floor).interval(confidence),
            relative: ratio.map(|ratio| ratio.interval(confidence)),
            ratio,
        }
    }
}

fn compare_operation(
    name: &str,
    sides: [&Side; 2],
    per: Per,
    floor: Floor,
    single: &Confidence,
) -> OperationChange {
    let absent = sides.map(|side| Part::empty(side.runs.len()));
    let listed = sides.map(|side| side.operations.get(name));
    let parts = [0, 1].map(|side| listed[side].unwrap_or(&absent[side]));
    let counted = per == Per::Operation
        && listed.iter().flatten().all(|part| part.counts.iter().any(|&count| count > 0));
    let scales = [0, 1].map(|side| {
        if counted { Scale::per_count(sides[side], parts[side]) } else { Scale::new(sides[side], per) }
    });
    let change = Change::of([0, 1].map(|side| scales[side].sampled(&parts[side].bytes)), floor, single);
    let mut rows = sites::compare(parts, &scales, change.change, floor, single);
    let cause = sites::chief_cause(&rows, change.change.value).map(|site| site.name.clone());
    rows.retain(|site| site.status != Status::Noise || Some(&site.name) == cause.as_ref());
    OperationChange { name: name.into(), counted, change, rows }
}

fn mix_effect(sides: [&Side; 2], scales: &[Scale; 2], operations: &[OperationChange]) -> f64 {
    if sides.iter().any(|side| side.operations.is_empty()) {
        return 0.0;
    }
    let effect = |operation: &OperationChange| {
        let share = |side: usize| {
            sides[side]
                .operations
                .get(&operation.name)
                .map(|part| scales[side].mean(part.counts.iter().copied()))
        };
        let cost = if share(0).is_some() { operation.change.base } else { operation.change.new };
        cost * (share(1).unwrap_or(0.0) - share(0).unwrap_or(0.0))
    };
    operations
        .iter()
        .filter(|operation| operation.counted)
        .fold(0.0, |sum, operation| sum + effect(operation))
}
