//! The objects that the flusher knows of, by what has become of them. Thinning stays within a pool, so garbage
//! never crowds out survivors.

use heapsip_proto::wire::Live;
use heapsip_proto::wire::followed::Fate;

use super::followed::{Followed, sum_alike};
use super::origins::Origins;
use super::thinning::thin;
use crate::admission::{Gate, Ticket};
use crate::encoder::Encoder;

/// One node of a dead document keeps all of it, so a site gets only enough such objects to show its fate.
const GRAPHS_PER_SITE: f64 = 6.0;

#[derive(Default)]
pub struct Pools {
    /// Followed, and yet to face a collection.
    pub waiting: Vec<Followed>,
    /// Likewise, but kept in the heap by their weak references until the whole of it is collected.
    pub pinning: Vec<Followed>,
    pub survivors: Vec<Followed>,
    /// These three stay only until the next batch.
    pub died_young: Vec<Followed>,
    pub died_later: Vec<Followed>,
    pub unfollowed: Vec<Followed>,
    /// The ids of objects that the capture knows of, and that thinning has taken.
    merged: Vec<u64>,
}

impl Pools {
    fn all(&mut self) -> [(Fate, &mut Vec<Followed>); 6] {
        [
            (Fate::Unknown, &mut self.waiting),
            (Fate::Unknown, &mut self.pinning),
            (Fate::Survived, &mut self.survivors),
            (Fate::DiedYoung, &mut self.died_young),
            (Fate::DiedLater, &mut self.died_later),
            (Fate::Unknown, &mut self.unfollowed),
        ]
    }

    /// Frees at least 3/8 of the gate's objects, half of its pinned bytes, and a quarter of `origin_limit`.
    pub fn make_room(&mut self, gate: &Gate, origins: &mut Origins, origin_limit: usize) {
        let mut merged = std::mem::take(&mut self.merged);
        [&mut self.died_young, &mut self.died_later, &mut self.unfollowed].into_iter().for_each(sum_alike);
        self.limit_graphs(&mut merged);
        let pinned = |object: &Followed| object.ticket.as_ref().map_or(0, Ticket::pinned) as f64;
        shrink(&mut self.pinning, gate.pinned.limit as f64 / 2.0, pinned, &mut merged);

        let limit = gate.objects.limit as f64;
        shrink(&mut self.survivors, limit / 4.0, |_| 1.0, &mut merged);
        let rest = limit * 5.0 / 8.0 - self.survivors.len() as f64;
        let cap = self.common_cap(rest);
        shrink(&mut self.waiting, cap, |_| 1.0, &mut merged);
        shrink(&mut self.pinning, cap, |_| 1.0, &mut merged);
        for pool in [&mut self.died_young, &mut self.died_later, &mut self.unfollowed] {
            shrink(pool, limit / 8.0, |_| 1.0, &mut merged);
        }

        // Shares of memory rise as objects go, so this closes in on the target.
        origins.forget_unused();
        let (target, mut part) = (origin_limit * 3 / 4, 0.5);
        while origins.bytes > target && part > 0.01 {
            for (fate, pool) in self.all() {
                let budget = target as f64 * if fate == Fate::Survived { part } else { part / 2.0 };
                shrink(pool, budget, |object| object.origin.share(), &mut merged);
            }
            origins.forget_unused();
            part *= 0.75;
        }
        self.all().into_iter().for_each(|(_, pool)| pool.shrink_to_fit());
        self.merged = merged;
    }

    fn limit_graphs(&mut self, merged: &mut Vec<u64>) {
        let pins_graph = |object: &mut Followed| object.ticket.as_ref().is_some_and(|it| it.pins_graph);
        let mut graphs: Vec<Followed> = self.pinning.extract_if(.., pins_graph).collect();
        graphs.sort_unstable_by_key(|object| object.site);
        while let Some(last) = graphs.last().map(|object| object.site) {
            let mut site = graphs.split_off(graphs.partition_point(|object| object.site < last));
            shrink(&mut site, GRAPHS_PER_SITE, |_| 1.0, merged);
            self.pinning.append(&mut site);
        }
    }

    /// The most that `waiting` and `pinning` may each hold, for `total` between them.
    fn common_cap(&self, total: f64) -> f64 {
        (total / 2.0).max(total - self.waiting.len().min(self.pinning.len()) as f64)
    }

    pub fn tell(&mut self, live: &mut Live, encoder: &mut Encoder) {
        let merged = std::mem::take(&mut self.merged);
        if !live.restated {
            live.merged = merged;
        }
        for (fate, pool) in self.all() {
            pool.iter_mut().for_each(|object| object.tell(fate, live, encoder));
            pool.retain(|object| object.ticket.is_some());
        }
    }
}

fn shrink(pool: &mut Vec<Followed>, budget: f64, cost: impl Fn(&Followed) -> f64, merged: &mut Vec<u64>) {
    if pool.iter().map(&cost).sum::<f64>() > budget {
        pool.sort_unstable_by_key(|object| (object.site, object.born));
        thin(pool, budget, cost, |gone| merged.extend(gone.told.map(|_| gone.id)));
    }
}
