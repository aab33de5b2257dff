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
