//! Follows sampled objects through garbage collections, by weak reference. docs/gc.md gives the bounds.
//!
//! The `Gate` picks samples on the application's threads. The `Follower` gives them the bytes of the rest,
//! learns their fates, and thins them so that the gate has room again.

mod followed;
mod horizon;
mod origins;
mod pools;
mod thinning;

use std::sync::Arc;

use heapsip_proto::wire;

use crate::admission::{Gate, Site, Ticket};
use crate::encoder::Encoder;
use crate::jvm::Jni;
use crate::names::{Frame, Names};
use crate::sampling::Row;
use followed::{Followed, share_out};
use horizon::Horizon;
use origins::Origins;
use pools::Pools;
use thinning::Stake;

/// Making room takes a pass over all objects, so it waits for at least this many new ones.
const LEAST_ARRIVALS: usize = 64;

/// Dropping it deletes its weak references.
pub struct Follower<'a> {
    jni: Jni<'a>,
    gate: Arc<Gate>,
    arrivals: Vec<Followed>,
    pools: Pools,
    origins: Origins,
    any_collection: Horizon,
    whole_heap: Horizon,
    last_id: u64,
    newest_birth: u64,
    last_sweep: u64,
    closed: bool,
}

impl<'a> Follower<'a> {
    /// One that admits no more than a follower can keep in `memory_bytes`.
    pub fn gate(jvm: &wire::Jvm, memory_bytes: usize) -> Arc<Gate> {
        // The list of objects, and its scratch space while it is thinned, get about half of the memory.
        Arc::new(Gate::new(jvm, memory_bytes, memory_bytes / 3 / size_of::<Followed>()))
    }

    pub fn new(gate: Arc<Gate>, jni: Jni<'a>) -> Self {
        Follower {
            jni,
            gate,
            arrivals: Vec::new(),
            pools: Pools::default(),
            origins: Origins::default(),
            any_collection: Horizon::of_any_collection(),
            whole_heap: Horizon::of_whole_heap(),
            last_id: 0,
            newest_birth: 0,
            last_sweep: 0,
            closed: false,
        }
    }

    /// Takes every row, followed or not.
    pub fn receive(&mut self, row: &Row, stack: &[Frame], names: &Names, ticket: Option<Ticket>) {
        self.last_id += 1;
        self.newest_birth = self.newest_birth.max(row.time);
        self.arrivals.push(Followed {
            id: self.last_id,
            born: row.time,
            size: row.key.size,
            count: row.count,
            site: Site::of(names.classes.name(row.key.class), stack, row.key.size),
            origin: self.origins.of(row, stack, names),
            stake: Stake { bytes: row.weight.bytes, variance: row.weight.variance },
            ticket,
            told: None,
        });
        let waiting = self.arrivals.len();
        if waiting as u64 >= self.gate.objects.limit / 8
            || (waiting >= LEAST_ARRIVALS && self.gate.is_crowded())
            || self.origins.bytes > self.origin_limit()
        {
            self.settle();
            self.plant_sentinels(self.newest_birth + 1);
        }
    }

    /// Once per batch.
    pub fn sweep(&mut self, now: u64, encoder: &mut Encoder) -> wire::Live {
        self.settle();
        self.plant_sentinels(now);
        self.last_sweep = now.max(self.last_sweep + 1);
        let mut live = wire::Live {
            time: self.last_sweep,
            restated: encoder.starts_segment(),
            confirmed_before: self.whole_heap.time,
            ..wire::Live::default()
        };
        self.pools.tell(&mut live, encoder);
        live
    }

    /// Makes no more sentinels. At the JVM's exit the collector has stopped, and an allocation that needs it
    /// would wait for ever.
    pub fn close(&mut self) {
        self.closed = true;
    }

    fn origin_limit(&self) -> usize {
        self.gate.memory_bytes / 2
    }

    fn settle(&mut self) {
        self.take_in_arrivals();
        self.find_deaths();
        self.find_survivors();
        let origin_limit = self.origin_limit();
        self.pools.make_room(&self.gate, &mut self.origins, origin_limit);
        self.gate.forget_offers();
    }

    fn take_in_arrivals(&mut self) {
        self.arrivals.sort_unstable_by_key(|sample| sample.site);
        let mut orphans = Vec::new();
        for samples in self.arrivals.chunk_by_mut(|a, b| a.site == b.site) {
            if !share_out(samples) {
                orphans.push(samples[0].site);
            }
        }
        for sample in self.arrivals.drain(..) {
            match sample.ticket.as_ref().map(Ticket::pinned) {
                Some(0) => self.pools.waiting.push(sample),
                Some(_) => self.pools.pinning.push(sample),
                None if orphans.binary_search(&sample.site).is_ok() => self.pools.unfollowed.push(sample),
                None => {}
            }
        }
    }

    fn find_deaths(&mut self) {
        let (jni, pools) = (self.jni, &mut self.pools);
        let bury = |pool: &mut Vec<Followed>, dead: &mut Vec<Followed>| {
            let mut newest = 0;
            for object in pool.extract_if(.., |object| is_gone(jni, object)) {
                newest = newest.max(object.born);
                dead.push(Followed { ticket: None, ..object });
            }
            newest
        };
        self.any_collection.check(jni);
        self.whole_heap.check(jni);
        self.any_collection.reach(bury(&mut pools.waiting, &mut pools.died_young));
        self.whole_heap.reach(bury(&mut pools.pinning, &mut pools.died_young));
        bury(&mut pools.survivors, &mut pools.died_later);
        self.any_collection.reach(self.whole_heap.time);
        if !self.gate.policy.clears_young() {
            self.whole_heap.reach(self.any_collection.time);
        }
    }

    fn find_survivors(&mut self) {
        let Pools { waiting, pinning, survivors, .. } = &mut self.pools;
        for (pool, horizon) in [(waiting, &self.any_collection), (pinning, &self.whole_heap)] {
            // The collection that moved the horizon may have run after the first look at an object.
            for mut object in
                pool.extract_if(.., |object| object.born < horizon.time && !is_gone(self.jni, object))
            {
                object.ticket.iter_mut().for_each(Ticket::unpin);
                survivors.push(object);
            }
        }
    }

    fn plant_sentinels(&mut self, now: u64) {
        if self.last_id > 0 && !self.closed {
            self.any_collection.guard(self.jni, self.newest_birth, now);
            if self.gate.policy.clears_young() {
                self.whole_heap.guard(self.jni, self.newest_birth, now);
            }
        }
    }
}

fn is_gone(jni: Jni<'_>, object: &Followed) -> bool {
    object.ticket.as_ref().is_none_or(|ticket| ticket.is_cleared(jni))
}
