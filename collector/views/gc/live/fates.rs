//! What became of a site's objects, in bytes.

use serde::Serialize;

use super::growth::{self, Births, Watch};
use crate::profile::live::{Fate, Followed};
use crate::profile::{Profile, seconds};
use crate::stats::Estimate;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Fates {
    pub died_young_bytes: u64,
    pub died_later_bytes: u64,
    pub survived_bytes: u64,
    pub unknown_bytes: u64,
    /// Of the survivors, those that outlived a collection of the whole heap.
    pub confirmed_bytes: u64,
    /// Of the survivors, those at sites where they pile up.
    pub growing_bytes: u64,
    pub growth_bytes_per_second: f64,
    /// The survivors' median, by bytes, at the end of their recording.
    pub age_seconds: Option<f64>,
    pub oldest_seconds: Option<f64>,
}

impl Fates {
    /// Of one site in one recording.
    pub(super) fn of(profile: &Profile, objects: &[&Followed], watch: Option<&Watch>) -> Fates {
        let bytes = |test: &dyn Fn(&Followed) -> bool| {
            objects.iter().filter(|object| test(object)).map(|object| &object.sample).sum::<Estimate>().weight
        };
        let bytes_of = |fate: Fate| bytes(&|object| object.fate == fate);
        let (sweeps, births) = (profile.live.sweeps_of(objects[0]), Births::of(objects));
        let age = |share: f64| births.quantile(share).map(|born| seconds(sweeps.last.saturating_sub(born)));
        let growth = watch.and_then(|watch| growth::rate(objects, watch));
        Fates {
            died_young_bytes: bytes_of(Fate::DiedYoung),
            died_later_bytes: bytes_of(Fate::DiedLater),
            survived_bytes: bytes_of(Fate::Survived),
            unknown_bytes: bytes_of(Fate::Unknown),
            confirmed_bytes: bytes(&|it| {
                it.fate == Fate::Survived && it.sample.time < sweeps.confirmed_before
            }),
            growing_bytes: growth.map_or(0, |_| bytes_of(Fate::Survived)),
            growth_bytes_per_second: growth.unwrap_or_default(),
            age_seconds: age(0.5),
            oldest_seconds: age(0.0),
        }
    }

    pub(super) fn add(&mut self, other: Fates) {
        if other.survived_bytes > self.survived_bytes {
            self.age_seconds = other.age_seconds;
        }
        self.oldest_seconds = self.oldest_seconds.into_iter().chain(other.oldest_seconds).reduce(f64::max);
        self.growth_bytes_per_second += other.growth_bytes_per_second;
        for (sum, part) in [
            (&mut self.died_young_bytes, other.died_young_bytes),
            (&mut self.died_later_bytes, other.died_later_bytes),
            (&mut self.survived_bytes, other.survived_bytes),
            (&mut self.unknown_bytes, other.unknown_bytes),
            (&mut self.confirmed_bytes, other.confirmed_bytes),
            (&mut self.growing_bytes, other.growing_bytes),
        ] {
            *sum = sum.saturating_add(part);
        }
    }
}
