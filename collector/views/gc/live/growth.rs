//! Tells a site whose survivors pile up from one that filled a table once, or that keeps a cache.
//!
//! The test needs only the survivors' birth times and the deaths that were seen, so one rotated file will do.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::profile::live::{Fate, Followed};
use crate::profile::{Profile, seconds};

const LEAST_OBJECTS: usize = 4;

/// What the test needs of one recording.
pub struct Watch {
    /// Spans the births of all objects whose fate is known.
    period: RangeInclusive<u64>,
    /// For how long deaths were watched.
    micros: u64,
}

/// By recording; only those in which some object's fate is known.
pub fn watches(profile: &Profile) -> BTreeMap<u32, Watch> {
    let mut watches = BTreeMap::new();
    for Followed { sample, .. } in profile.live.objects().filter(|object| object.fate != Fate::Unknown) {
        let watch = watches.entry(sample.recording).or_insert_with(|| Watch {
            period: sample.time..=sample.time,
            micros: profile.recordings[sample.recording as usize].duration_micros(),
        });
        watch.period = sample.time.min(*watch.period.start())..=sample.time.max(*watch.period.end());
    }
    watches
}

/// Bytes per second, if the objects of one site and recording keep growing.
pub fn rate(objects: &[&Followed], Watch { period, micros: watched }: &Watch) -> Option<f64> {
    let survivors = Births::of(objects);
    let length = period.end() - period.start();
    let [early, middle, late, last] = [0.1, 0.5, 0.9, 1.0].map(|share| survivors.quantile(share));
    let (early, middle, late, last) = (early?, middle?, late?, last?);
    let spread = late - early;
    let gradual = spread > length / 4 && (early + spread / 10..=late - spread / 10).contains(&middle);
    let ongoing = period.end() - last <= length / 4;
    // In a cache, objects as old as these survivors die about as fast as new ones come.
    let evicted = objects.iter().filter(|object| {
        object.fate == Fate::DiedLater && object.swept.saturating_sub(object.sample.time) > spread / 2
    });
    let outflow = evicted.map(|object| object.sample.weight as f64).sum::<f64>() / seconds((*watched).max(1));
    let inflow = 0.8 * survivors.bytes() / seconds(spread.max(1));
    (survivors.0.len() >= LEAST_OBJECTS && gradual && ongoing && outflow < inflow / 4.0).then_some(inflow)
}

/// The survivors' birth times in order, each with the bytes born up to it.
pub struct Births(Vec<(u64, f64)>);

impl Births {
    pub fn of(objects: &[&Followed]) -> Births {
        let survivors = objects.iter().filter(|object| object.fate == Fate::Survived);
        let mut births: Vec<_> = survivors.map(|it| (it.sample.time, it.sample.weight as f64)).collect();
        births.sort_by_key(|&(time, _)| time);
        for index in 1..births.len() {
            births[index].1 += births[index - 1].1;
        }
        Births(births)
    }

    pub fn bytes(&self) -> f64 {
        self.0.last().map_or(0.0, |&(_, bytes)| bytes)
    }

    /// When this share of the bytes had been born.
    pub fn quantile(&self, share: f64) -> Option<u64> {
        let index = self.0.partition_point(|&(_, bytes)| bytes < share * self.bytes());
        self.0.get(index).map(|&(time, _)| time)
    }
}
