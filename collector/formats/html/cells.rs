//! What the page filters by: a bucket of time and a pool of threads.

use heapsip_proto::names::thread_group;
use indexmap::IndexSet;
use serde::Serialize;

use super::shown;
use super::timeline::Timeline;
use crate::profile::{Id, Profile, Sample};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Cell {
    pub bucket: u32,
    pub thread: u32,
}

#[derive(Serialize)]
pub struct Cells {
    timeline: Timeline,
    /// The pools that have samples, heaviest first.
    threads: Vec<String>,
    /// By the profile's id of a thread.
    #[serde(skip)]
    pools: Vec<u32>,
}

impl Cells {
    pub fn new(profile: &Profile) -> Cells {
        let others = || profile.other_events.values().flatten();
        let mut weights: Vec<Option<u64>> = vec![None; profile.threads.id_limit()];
        for sample in others().chain(profile.live.objects().map(|object| &object.sample)) {
            weights[sample.thread.index()] = Some(0);
        }
        for sample in &profile.samples {
            let weight = weights[sample.thread.index()].get_or_insert(0);
            *weight = weight.saturating_add(sample.weight);
        }
        let mut threads: Vec<_> =
            profile.threads.iter().filter(|(id, _)| weights[id.index()].is_some()).collect();
        threads.sort_by_key(|(id, _)| std::cmp::Reverse(weights[id.index()]));
        let (mut names, mut pools) = (IndexSet::new(), vec![0; weights.len()]);
        for (id, thread) in threads {
            pools[id.index()] = names.insert_full(thread_group(&thread.name)).0 as u32;
        }
        let timeline = Timeline::of(profile, profile.samples.iter().chain(others()));
        Cells { timeline, threads: names.iter().map(|name| shown(name)).collect(), pools }
    }

    pub fn of(&self, sample: &Sample) -> Cell {
        Cell { bucket: self.timeline.bucket_of(sample), thread: self.pools[sample.thread.index()] }
    }
}
