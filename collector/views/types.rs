//! Which types, and from where? Each class is a root, over the methods that allocate it and their callers.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use super::branches::{Branch, Names, order};
use super::{By, Figures, Grouping, Key, Options, View};
use crate::profile::{FrameId, Profile, StackId};
use crate::report::{Document, Table, units};
use crate::stats::Estimate;

const DEFAULT_DEPTH: usize = 8;

#[derive(Serialize)]
pub struct Types {
    rows: Vec<Type>,
    /// The classes that `--top` left out.
    remainder: Option<Branch>,
    #[serde(skip)]
    total: Estimate,
}

#[derive(Serialize)]
struct Type {
    name: String,
    #[serde(flatten)]
    figures: Figures,
    bytes_share: f64,
    objects_share: f64,
    average_size: Option<f64>,
    sizes: Vec<Bucket>,
    callers: Vec<Branch>,
}

/// The sizes up to one power of two and above the one before.
#[derive(Serialize)]
struct Bucket {
    /// The extremes that were seen.
    min_size: u64,
    max_size: u64,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Default)]
struct Samples {
    stacks: foldhash::HashMap<StackId, Estimate>,
    sizes: BTreeMap<u32, (u64, u64, Estimate)>,
}

/// A run of stacks whose next frame has one name.
struct Group {
    name: FrameId,
    sum: Estimate,
    range: Range<usize>,
}

impl Types {
    pub fn of(profile: &Profile, options: &Options) -> Types {
        let (classes, names) = (Grouping::new(profile, By::Class), Names::new(profile, options));
        let mut ranked = classes.rank(&profile.samples);
        let total = super::sum(ranked.iter().map(|row| row.1));
        let rest = ranked.split_off(options.top.min(ranked.len()));
        let mut of_class: foldhash::HashMap<Key, Samples> =
            ranked.iter().map(|row| (row.0, Samples::default())).collect();
        for sample in &profile.samples {
            let Some(samples) = of_class.get_mut(&classes.key(sample)) else { continue };
            *samples.stacks.entry(sample.stack).or_default() += sample.into();
            if let Some(below) = sample.size.checked_sub(1) {
                let bucket = samples.sizes.entry(u64::BITS - below.leading_zeros());
                let (min, max, sum) = bucket.or_insert((u64::MAX, 0, Estimate::default()));
                (*min, *max) = (sample.size.min(*min), sample.size.max(*max));
                *sum += sample.into();
            }
        }
        let row = |&(key, sum): &(Key, Estimate)| {
            let Samples { stacks, sizes } = of_class.remove(&key).unwrap_or_default();
            let bucket = |(min_size, max_size, sum): (u64, u64, Estimate)| Bucket {
                min_size,
                max_size,
                figures: sum.into(),
            };
            let depth = options.depth.unwrap_or(DEFAULT_DEPTH);
            Type {
                name: classes.name(key),
                figures: sum.into(),
                bytes_share: sum.weight as f64 / total.weight.max(1) as f64,
                objects_share: sum.objects / total.objects.max(f64::MIN_POSITIVE),
                average_size: (sum.objects > 0.0).then(|| sum.weight as f64 / sum.objects),
                sizes: sizes.into_values().map(bucket).collect(),
                callers: callers(profile, &names, stacks.into_iter().collect(), depth),
            }
        };
        let remainder = Branch::remainder(0, rest.len(), super::sum(rest.iter().map(|row| row.1)));
        Types {
            rows: ranked.iter().map(row).collect(),
            remainder: (!rest.is_empty()).then_some(remainder),
            total,
        }
    }
}

/// Splits the stacks by their leaves, then each large enough group by its next frame, and so on outwards.
fn callers(
    profile: &Profile,
    names: &Names,
    mut stacks: Vec<(StackId, Estimate)>,
    limit: usize,
) -> Vec<Branch> {
    let name = |stack: StackId| names.of(profile.stacks.leaf(stack));
    let mut branches = Vec::new();
    let mut pending: Vec<(Option<Branch>, Range<usize>)> = vec![(None, 0..stacks.len())];
    while let Some((branch, range)) = pending.pop() {
        let depth = branch.as_ref().map_or(1, |branch| branch.depth + 1);
        branches.extend(branch);
        if depth > limit {
            continue;
        }
        stacks[range.clone()].sort_by_cached_key(|&(stack, _)| (name(stack), stack));
        let mut groups: Vec<Group> = Vec::new();
        for index in range.filter(|&index| stacks[index].0 != StackId::EMPTY) {
            let (stack, sum) = stacks[index];
            match groups.last_mut() {
                Some(group) if group.name == name(stack) => {
                    group.sum += sum;
                    group.range.end = index + 1;
                }
                _ => groups.push(Group { name: name(stack), sum, range: index..index + 1 }),
            }
        }
        groups.sort_by_key(|group| order(group.name, group.sum.weight));
        // However small a class is, its main site is worth a line.
        let listed =
            groups.partition_point(|group| names.is_listed(group.sum.weight)).max(usize::from(depth == 1));
        let rest = groups.split_off(listed.min(groups.len()));
        if !rest.is_empty() && !groups.is_empty() {
            let sum = super::sum(rest.iter().map(|group| group.sum));
            pending.push((Some(Branch::remainder(depth, rest.len(), sum)), 0..0));
        }
        for Group { name, sum, range } in groups.into_iter().rev() {
            stacks[range.clone()].iter_mut().for_each(|(stack, _)| *stack = profile.stacks.parent(*stack));
            pending.push((Some(names.branch(depth, name, sum)), range));
        }
    }
    branches
}

impl View for Types {
    fn describe(&self, document: &mut Document) {
        let cells = |figures: &Figures| {
            let (bytes, objects) = (figures.bytes as f64, figures.objects as f64);
            let mut cells =
                vec![units::bytes(bytes), units::share(bytes, self.total.weight as f64), figures.margin()];
            if objects > 0.0 {
                let size = units::bytes((bytes / objects).round());
                cells.extend([units::rough_count(objects), units::share(objects, self.total.objects), size]);
            }
            cells
        };
        let mut table =
            Table::new(&["bytes", "share", "95%", "objects", "share", "average"], "class, method, callers");
        for class in &self.rows {
            let row = table.row(cells(&class.figures), &class.name);
            for bucket in class.sizes.iter().filter(|_| class.sizes.len() > 1) {
                row.detail(bucket.bar(class.figures.bytes));
            }
            for branch in &class.callers {
                table
                    .row(cells(&branch.figures), &branch.name)
                    .depth(branch.depth)
                    .emphasis(branch.application);
            }
        }
        if let Some(remainder) = &self.remainder {
            table.row(cells(&remainder.figures), &remainder.name);
        }
        document.table(table);
    }
}

impl Bucket {
    /// `≤ 64 KiB   42.0% ████`, of the class's bytes.
    fn bar(&self, class_bytes: u64) -> String {
        const FULL: f64 = 12.0;
        let (bytes, whole) = (self.figures.bytes as f64, class_bytes.max(1) as f64);
        let limit = units::size(self.max_size.checked_next_power_of_two().unwrap_or(u64::MAX));
        let bar = "█".repeat((FULL * bytes / whole).round() as usize);
        format!("≤ {limit:7} {:>5} {bar}", units::share(bytes, whole)).trim_end().into()
    }
}
