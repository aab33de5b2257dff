//! Boils the captures of one side down to its figures. Each recording is one run.

use std::mem::take;

use anyhow::{Result, ensure};

use super::side::{Amount, Part, Run};
use super::tally::{RunSum, Tally, amounts};
use super::{Conditions, Key, Side};
use crate::profile::{Event, FrameId, Id, Profile, Sample, Slice, Source};
use crate::stats::Audit;

pub const MAX_RUNS: usize = 100;

pub struct Captures {
    pub profile: Profile,
    pub side: Side,
    sums: Vec<RunSum>,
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
        let (mut totals, depths) = (Vec::new(), deepest_stacks(&profile));
        for (index, (audit, sum)) in audits.iter().zip(&mut sums).enumerate() {
            let counter = audit.counter_bytes.filter(|_| !profile.filtered);
            totals.push(counter.map_or(sum.amount(sum.sampled), |bytes| Amount(bytes, 0)));
            sum.counter = counter.filter(|_| audit.agrees == Some(true) && audit.bytes > 0);
            side.runs.push(Run {
                conditions: Conditions::of(&profile.recordings[index], audit, slice, depths[index]),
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

/// The profile lends its tables to one run at a time, and is whole again afterwards.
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

/// By run. It stands in for the depth of imported recordings, which do not state theirs.
fn deepest_stacks(profile: &Profile) -> Vec<u32> {
    let mut deepest = vec![0; profile.recordings.len()];
    if profile.recordings.iter().any(|recording| recording.source != Source::Heapsip) {
        let depths = profile.stacks.inherit(|above: u32, _| above + 1);
        for sample in &profile.samples {
            let depth = &mut deepest[sample.recording as usize];
            *depth = depths[sample.stack.index()].max(*depth);
        }
    }
    deepest
}
