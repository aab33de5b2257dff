//! Boils the captures of one side down to its figures. Each recording is one run.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::mem::take;

use anyhow::{Result, ensure};
use foldhash::HashMap;
use indexmap::IndexMap;

use super::side::{Amount, Part, Run, Site};
use super::{Conditions, Key, Side, stable_name};
use crate::profile::{ClassId, Event, FrameId, Id, Nearest, OperationId, Profile, Sample, Slice, Source};
use crate::stats::{Audit, Estimate};
use crate::views::UNLABELLED;

pub const MAX_RUNS: usize = 100;
const CLASSES_PER_SITE: usize = 3;

pub struct Captures {
    pub profile: Profile,
    pub side: Side,
    sums: Vec<RunSum>,
}

/// All the samples of one run, and the JVM's count if they agree with it.
#[derive(Clone, Copy, Default)]
struct RunSum {
    sampled: Estimate,
    counter: Option<u64>,
}

impl Captures {
    pub fn of(mut profile: Profile, slice: &Slice, by: Key) -> Result<Captures> {
        let runs = profile.recordings.len();
        ensure!(runs <= MAX_RUNS, "there are {runs} runs, above the limit of {MAX_RUNS} a side");
        // The JVM's count covers every thread and class, so runs are audited between the cut and the filters.
        slice.cut(&mut profile)?;
        ensure!(
            profile.event == Event::Alloc,
            "only allocation can be compared, not {} samples",
            profile.event.name()
        );
        let audits = audit_each_run(&mut profile);
        slice.filter(&mut profile)?;

        let mut sums = vec![RunSum::default(); audits.len()];
        profile.samples.iter().for_each(|sample| sums[sample.recording as usize].sampled += sample.into());
        let mut side = Side {
            by,
            slice: profile.slice.clone(),
            cut_files: profile.cut_files.clone(),
            ..Side::default()
        };
        let mut totals = Vec::new();
        for (index, (audit, sum)) in audits.iter().zip(&mut sums).enumerate() {
            let counter = audit.counter_bytes.filter(|_| !profile.filtered);
            totals.push(counter.map_or(sum.amount(sum.sampled), |bytes| Amount(bytes, 0)));
            sum.counter = counter.filter(|_| audit.agrees == Some(true) && audit.bytes > 0);
            side.runs.push(Run {
                conditions: Conditions::of(
                    &profile.recordings[index],
                    audit,
                    slice,
                    deepest_stack(&profile, index),
                ),
                exact: counter.is_some(),
                detection_limit_bytes: audit.detection_limit_bytes.unwrap_or(0),
            });
        }
        let tally = Tally::new(&profile, by, &sums);
        let counts = profile.recordings.iter().map(|recording| recording.operations().unwrap_or(0)).collect();
        side.total =
            Part { counts, bytes: totals, ..tally.part(&profile.samples.iter().collect::<Vec<_>>()) };
        side.operations = tally.operations();
        Ok(Captures { profile, side, sums })
    }

    /// The bytes, in each run, of the stacks that have a frame of this kind.
    pub fn bytes_under(&self, is_of_kind: impl Fn(FrameId) -> bool) -> Vec<Amount> {
        let stacks = self.profile.stacks.inherit(|above: bool, frame| above || is_of_kind(frame));
        amounts(self.profile.samples.iter().filter(|sample| stacks[sample.stack.index()]), &self.sums)
    }
}

impl RunSum {
    /// A part's share of the samples, applied to the exact count. Parts then add up to the total, and the
    /// variance is that of a ratio, which is far less for a large part.
    fn amount(&self, part: Estimate) -> Amount {
        let Some(counter) = self.counter else { return Amount(part.weight, part.variance.sqrt() as u64) };
        let (share, factor) =
            (part.weight as f64 / self.sampled.weight as f64, counter as f64 / self.sampled.weight as f64);
        let rest = (self.sampled.variance - part.variance).max(0.0);
        let variance = (1.0 - share).powi(2) * part.variance + share.powi(2) * rest;
        Amount((share * counter as f64).round() as u64, (factor * variance.sqrt()) as u64)
    }
}

fn amounts<'a>(samples: impl Iterator<Item = &'a Sample>, sums: &[RunSum]) -> Vec<Amount> {
    let mut parts = vec![Estimate::default(); sums.len()];
    samples.for_each(|sample| parts[sample.recording as usize] += sample.into());
    parts.into_iter().zip(sums).map(|(part, sum)| sum.amount(part)).collect()
}

fn audit_each_run(profile: &mut Profile) -> Vec<Audit> {
    let (mut samples, recordings) = (take(&mut profile.samples), take(&mut profile.recordings));
    samples.sort_by_key(|sample| sample.recording);
    let audits = recordings.iter().zip(0..).map(|(recording, run)| {
        let [start, end] = [run, run + 1].map(|run| samples.partition_point(|sample| sample.recording < run));
        profile.samples =
            samples[start..end].iter().map(|sample| Sample { recording: 0, ..*sample }).collect();
        profile.recordings = vec![recording.clone()];
        Audit::of(profile)
    });
    let audits = audits.collect();
    (profile.samples, profile.recordings) = (samples, recordings);
    audits
}

/// Stands in for the depth of imported recordings, which do not state theirs.
fn deepest_stack(profile: &Profile, run: usize) -> u32 {
    let imported = profile.recordings[run].source != Source::Heapsip;
    let samples = profile.samples.iter().filter(|sample| imported && sample.recording as usize == run);
    samples.map(|sample| profile.stacks.frames(sample.stack).count() as u32).max().unwrap_or(0)
}

/// Sums samples into sites.
struct Tally<'a> {
    profile: &'a Profile,
    by: Key,
    sums: &'a [RunSum],
    callers: Nearest,
    /// For each method or, by class, each class: the first one with the same stable name.
    groups: Vec<usize>,
}

impl<'a> Tally<'a> {
    fn new(profile: &'a Profile, by: Key, sums: &'a [RunSum]) -> Self {
        let names: Vec<String> = match by {
            Key::Class => profile.classes.iter().map(|(_, class)| stable_name(class)).collect(),
            _ => profile.methods.iter().map(|(_, method)| stable_name(&method.full_name())).collect(),
        };
        let mut firsts = HashMap::default();
        let groups = names.into_iter().zip(0..).map(|(name, index)| *firsts.entry(name).or_insert(index));
        Tally { profile, by, sums, callers: profile.callers(), groups: groups.collect() }
    }

    fn operations(&self) -> BTreeMap<String, Part> {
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

    fn part(&self, samples: &[&Sample]) -> Part {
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
