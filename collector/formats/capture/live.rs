//! Reads the part of a batch that tells of followed objects.

use anyhow::{Result, ensure};
use heapsip_proto::wire;

use super::segment::Segment;
use crate::profile::live::{Fate, Followed};
use crate::profile::{Profile, Sample};

pub fn add(live: wire::Live, segment: &Segment, profile: &mut Profile) -> Result<()> {
    let (recording, swept) = (segment.recording as u32, segment.time(live.time));
    let sweeps = profile.live.sweeps.entry(recording).or_default();
    sweeps.last = sweeps.last.max(swept);
    if live.restated {
        sweeps.restated = sweeps.restated.max(swept);
    }
    if live.confirmed_before > 0 {
        sweeps.confirmed_before = sweeps.confirmed_before.max(segment.time(live.confirmed_before));
    }
    for object in &live.objects {
        let sample = Sample {
            time: segment.time(object.time),
            weight: object.bytes,
            size: object.size,
            deviation: object.deviation as f32,
            count: object.count,
            stack: segment.stacks.get(object.stack)?,
            class: segment.classes.get(object.class)?,
            thread: segment.threads.get(object.thread)?,
            operation: segment.operations.get(object.operation)?,
            recording,
        };
        profile.live.state(object.id, Followed { sample, fate: object.fate(), swept });
    }
    let mut amend = |ids: &[u64], change: fn(&mut Followed)| {
        let known = ids.iter().all(|&id| profile.live.amend(recording, id, swept, change));
        ensure!(known, "a followed object is used before it is defined");
        Ok(())
    };
    amend(&live.survived, |object| object.fate = Fate::Survived)?;
    amend(&live.died, |object| {
        object.fate = if object.fate == Fate::Survived { Fate::DiedLater } else { Fate::DiedYoung }
    })?;
    amend(&live.merged, |object| object.sample.weight = 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn object(id: u64, fate: Fate) -> wire::Followed {
        wire::Followed { id, fate: fate.into(), bytes: id, ..wire::Followed::default() }
    }

    fn fates(sweeps: &[&wire::Live]) -> Result<Vec<(u64, Fate)>> {
        let mut profile = Profile::default();
        for &live in sweeps {
            add(live.clone(), &Segment::default(), &mut profile)?;
        }
        let mut fates: Vec<_> = profile.live.objects().map(|it| (it.sample.weight, it.fate)).collect();
        fates.sort();
        Ok(fates)
    }

    #[test]
    fn segments_join_in_any_order_and_across_a_missing_one() {
        let sweep = |time, restated, objects| wire::Live { time, restated, objects, ..wire::Live::default() };
        let first = sweep(1, true, (1..=5).map(|id| object(id, Fate::Unknown)).collect());
        let second = wire::Live {
            survived: vec![1, 2, 5],
            died: vec![2, 3],
            merged: vec![4],
            ..sweep(2, false, vec![])
        };
        // Object 5 met its end in a file that is not read.
        let last = sweep(9, true, vec![object(1, Fate::Survived)]);
        let expected = [(1, Fate::Survived), (2, Fate::DiedLater), (3, Fate::DiedYoung)];
        assert_eq!(fates(&[&first, &second, &last]).unwrap(), expected);
        assert_eq!(fates(&[&last, &first, &second]).unwrap(), expected);
        assert_eq!(fates(&[&first, &second]).unwrap().last(), Some(&(5, Fate::Survived)));
        assert!(fates(&[&second]).is_err());
    }
}
