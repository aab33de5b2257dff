//! One object that the flusher knows of, and what the capture has been told of it.

use std::rc::Rc;

use heapsip_proto::wire::followed::Fate;
use heapsip_proto::wire::{self, Live};

use super::origins::Origin;
use super::thinning::{Member, Stake};
use crate::admission::{Site, Ticket};
use crate::encoder::Encoder;

pub struct Followed {
    pub id: u64,
    pub born: u64,
    pub size: u64,
    pub count: u32,
    pub site: Site,
    pub origin: Rc<Origin>,
    pub stake: Stake,
    /// None once it is dead, or if it was never followed.
    pub ticket: Option<Ticket>,
    /// Its fate and bytes as the capture has them.
    pub told: Option<(Fate, u64)>,
}

impl Member for Followed {
    fn site(&self) -> Site {
        self.site
    }

    fn stake(&mut self) -> &mut Stake {
        &mut self.stake
    }
}

impl Followed {
    /// Adds to `live` what the capture does not know yet.
    pub fn tell(&mut self, fate: Fate, live: &mut Live, encoder: &mut Encoder) {
        let bytes = self.stake.bytes.round() as u64;
        match self.told.replace((fate, bytes)).filter(|&(_, told)| told == bytes && !live.restated) {
            Some((told, _)) if told == fate => {}
            Some((told, _)) => {
                if told == Fate::Unknown && fate != Fate::DiedYoung {
                    live.survived.push(self.id);
                }
                if fate != Fate::Survived {
                    live.died.push(self.id);
                }
            }
            None => {
                let [stack, class, thread, operation] = encoder.define_owned(&self.origin.names);
                let Followed { id, born: time, size, count, .. } = *self;
                let (fate, deviation) = (fate.into(), self.stake.variance.sqrt() as u64);
                let object = wire::Followed {
                    id,
                    fate,
                    time,
                    stack,
                    class,
                    thread,
                    operation,
                    size,
                    count,
                    bytes,
                    deviation,
                };
                live.objects.push(object);
            }
        }
    }
}

/// Sums up objects that are done with, and that agree in all but their time, so that churn takes few rows.
pub fn sum_alike(objects: &mut Vec<Followed>) {
    let likeness = |object: &Followed| (object.told.is_some(), Rc::as_ptr(&object.origin), object.size);
    objects.sort_unstable_by_key(|object| (likeness(object), object.born));
    objects.dedup_by(|later, first| {
        let alike = first.told.is_none() && likeness(first) == likeness(later);
        if alike {
            first.count = first.count.saturating_add(later.count);
            first.stake.bytes += later.stake.bytes;
            first.stake.variance += later.stake.variance;
        }
        alike
    });
}

/// Gives the bytes of one site's samples to those of them that are followed, each by the inverse of its chance.
/// False if none is.
pub fn share_out(samples: &mut [Followed]) -> bool {
    let expected = |sample: &Followed| Some(sample.stake.bytes / f64::from(sample.ticket.as_ref()?.chance));
    let total: f64 = samples.iter().map(|sample| sample.stake.bytes).sum();
    let total_expected: f64 = samples.iter().filter_map(expected).sum();
    for sample in samples {
        if let Some(bytes) = expected(sample) {
            sample.stake.raise_to(bytes * total / total_expected);
        }
    }
    total_expected > 0.0
}
