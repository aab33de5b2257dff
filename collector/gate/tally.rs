//! Sums samples into sites and operations, run by run.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::Hash;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::side::{Amount, Part, Site};
use super::{Key, stable_name};
use crate::profile::{ClassId, FrameId, Id, Nearest, OperationId, Profile, Sample};
use crate::stats::Estimate;
use crate::views::UNLABELLED;

const CLASSES_PER_SITE: usize = 3;

/// All the samples of one run, and the JVM's count if they agree with it.
#[derive(Clone, Copy, Default)]
pub struct RunSum {
    pub sampled: Estimate,
    pub counter: Option<u64>,
}

impl RunSum {
    /// A part's share of the samples, applied to the exact count. Parts then add up to the total, and the
    /// variance is that of a ratio, which is far less for a large part.
    pub fn amount(&self, part: Estimate) -> Amount {
        let Some(counter) = self.counter else { return Amount(part.weight, part.variance.sqrt() as u64) };
        let (share, factor) =
            (part.weight as f64 / self.sampled.weight as f64, counter as f64 / self.sampled.weight as f64);
        let rest = (self.sampled.variance - part.variance).max(0.0);
        let variance = (1.0 - share).powi(2) * part.variance + share.powi(2) * rest;
        Amount((share * counter as f64).round() as u64, (factor * variance.sqrt()) as u64)
    }
}

/// One for each run.
pub fn amounts<'a>(samples: impl Iterator<Item = &'a Sample>, sums: &[RunSum]) -> Vec<Amount> {
    let mut parts = vec![Estimate::default(); sums.len()];
    samples.for_each(|sample| parts[sample.recording as usize] += sample.into());
    parts.into_iter().zip(sums).map(|(part, sum)| sum.amount(part)).collect()
}

pub struct Tally<'a> {
    profile: &'a Profile,
    by: Key,
    sums: &'a [RunSum],
    callers: Nearest,
    /// For each method or, by class, each class: the first one with the same stable name.
    groups: Vec<usize>,
}

impl<'a> Tally<'a> {
    pub fn new(profile: &'a Profile, by: Key, sums: &'a [RunSum]) -> Self {
        let names: Vec<String> = match by {
            Key::Class => profile.classes.iter().map(|(_, class)| stable_name(class)).collect(),
            _ => profile.methods.iter().map(|(_, method)| stable_name(&method.full_name())).collect(),
        };
        let mut firsts = HashMap::default();
        let groups = names.into_iter().zip(0..).map(|(name, index)| *firsts.entry(name).or_insert(index));
        Tally { profile, by, sums, callers: profile.callers(), groups: groups.collect() }
    }

    pub fn operations(&self) -> BTreeMap<String, Part> {
        let mut labels: BTreeMap<OperationId, (Vec<u64>, Vec<&Sample>)> = BTreeMap::new();
        let nothing = || (vec![0; self.sums.len()], Vec::new());
        for (run, recording) in self.profile.recordings.iter().enumerate() {
            let counts = recording.operation_counts().into_iter();
            for (label, count) in counts.filter(|&(label, _)| label != OperationId::default()) {
                labels.entry(label).or_insert_with(nothing).0[run] = count;
            }
        }
        for sample in &self.profile.samples {
            labels.entry(sample.operation).or_insert_with(nothing).1.push(sample);
        }
        if labels.keys().all(|&label| label == OperationId::default()) {
            return BTreeMap::new();
        }
        let named = |(label, (counts, samples)): (OperationId, (_, Vec<_>))| {
            let name =
                if label == OperationId::default() { UNLABELLED } else { &self.profile.operations[label] };
            (name.into(), Part { counts, ..self.part(&samples) })
        };
        labels.into_iter().map(named).collect()
    }

    pub fn part(&self, samples: &[&Sample]) -> Part {
        let mut places: IndexMap<_, Vec<&Sample>, foldhash::fast::RandomState> = IndexMap::default();
        for sample in samples {
            let (index, line) = self.place(sample);
            places.entry((self.groups[index], line)).or_default().push(sample);
        }
        let mut sites: Vec<Site> = places.values().map(|samples| self.site(samples)).collect();
        sites.sort_by(|a, b| (&a.name, a.line).cmp(&(&b.name, b.line)));
        Part { bytes: amounts(samples.iter().copied(), self.sums), sites, ..Part::empty(self.sums.len()) }
    }

    fn frame(&self, sample: &Sample) -> FrameId {
        let caller = if self.by == Key::Caller { self.callers.of(sample.stack) } else { None };
        caller.unwrap_or(self.profile.stacks.leaf(sample.stack))
    }

    /// The index of a method or class, and a line.
    fn place(&self, sample: &Sample) -> (usize, u32) {
        let frame = self.profile.frames[self.frame(sample)];
        match self.by {
            Key::Caller | Key::Site => (frame.method.index(), frame.line),
            Key::Method => (frame.method.index(), 0),
            Key::Class => (sample.class.index(), 0),
        }
    }

    fn site(&self, samples: &[&Sample]) -> Site {
        let profile = self.profile;
        let (index, line) = self.place(samples[0]);
        let name = match self.by {
            Key::Class => profile.classes[ClassId::from_index(index)].clone(),
            _ => profile.methods[Id::from_index(index)].full_name(),
        };
        let classes =
            heaviest_first(samples, |sample| sample.class).map(|class| stable_name(&profile.classes[class]));
        let leaves = heaviest_first(samples, |sample| {
            Some(profile.stacks.leaf(sample.stack))
                .filter(|&leaf| self.by == Key::Class || leaf != self.frame(sample))
        });
        Site {
            name,
            line,
            classes: classes.take(CLASSES_PER_SITE).collect(),
            inside: leaves.take(1).flatten().next().map(|leaf| profile.site_name(leaf)),
            bytes: amounts(samples.iter().copied(), self.sums),
        }
    }
}

fn heaviest_first<K: Copy + Hash + Ord>(
    samples: &[&Sample],
    key: impl Fn(&Sample) -> K,
) -> impl Iterator<Item = K> {
    let mut weights: HashMap<K, u128> = HashMap::default();
    samples.iter().for_each(|sample| *weights.entry(key(sample)).or_default() += u128::from(sample.weight));
    let mut keys: Vec<_> = weights.into_iter().collect();
    keys.sort_by_key(|&(key, weight)| (Reverse(weight), key));
    keys.into_iter().map(|(key, _)| key)
}
