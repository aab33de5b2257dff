//! Decides on the application's thread which samples `live` follows, so that the bounds hold whatever the flusher does.

mod policy;

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use heapsip_proto::wire;

use crate::jvm::{Jni, Object, Weak};
use crate::names::Frame;
use policy::Policy;

/// Every collection visits each weak reference.
const MOST_OBJECTS: usize = 16_384;
const SLOTS: usize = 8192;
/// A site is followed in full until it has asked for this part of the room that is left. A flood from one site
/// then leaves room for the rare samples of a leak.
const SITE_SHARE: f32 = 0.25;

pub struct Gate {
    pub policy: Policy,
    pub memory_bytes: usize,
    pub objects: Quota,
    pub pinned: Quota,
    /// By the hash of the site, since the flusher last made room.
    offers: Box<[AtomicU32]>,
    /// Goes into the hash, so that a rare site never shares a busy one's slot for long.
    round: AtomicU32,
}

pub struct Quota {
    pub limit: u64,
    used: AtomicU64,
}

/// A followed object's weak reference and its part of the quotas, which go back when it is dropped.
pub struct Ticket {
    weak: Weak,
    gate: Arc<Gate>,
    pinned: u64,
    pub pins_graph: bool,
    /// That the sample had of being followed.
    pub chance: f32,
}

/// Samples that are likely to share a fate. In order of this key, neighbours have the most in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site(pub u64);

impl Site {
    /// Eight frames reach from inside a growing JDK collection to its user.
    pub fn of(class: &str, stack: &[Frame], size: u64) -> Site {
        let frames = |count: usize| hash(&stack[..stack.len().min(count)]);
        let magnitude = u64::from((size.max(1024) - 1).ilog2());
        Site(hash(class) << 52 | (frames(1) & 0xfff) << 40 | (frames(8) & 0xffff_ffff) << 8 | magnitude)
    }
}

pub fn hash(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

impl Gate {
    pub fn new(jvm: &wire::Jvm, memory_bytes: usize, objects: usize) -> Gate {
        let policy = Policy::of(jvm);
        let quota = |limit: u64| Quota { limit, used: AtomicU64::new(0) };
        let offers = (0..SLOTS).map(|_| AtomicU32::new(0)).collect();
        Gate {
            policy,
            memory_bytes,
            objects: quota(objects.min(MOST_OBJECTS) as u64),
            pinned: quota(policy.pinned_limit),
            offers,
            round: AtomicU32::new(0),
        }
    }

    /// `stack` is leaf first, and `random` decides.
    pub fn admit(
        self: &Arc<Self>,
        jni: Jni<'_>,
        object: Object<'_>,
        size: u64,
        class: &str,
        stack: &[Frame],
        random: u32,
    ) -> Option<Ticket> {
        let pins_graph = self.policy.pins_graph(class);
        let pinned = self.policy.pinned_bytes(size, pins_graph);
        let slot = hash((Site::of(class, stack, size).0, self.round.load(Relaxed))) as usize % SLOTS;
        let earlier = self.offers[slot].fetch_add(1, Relaxed);
        // A site's first sample carries all its bytes, so later ones leave some heap for other sites' first.
        let spare = self.pinned.room().saturating_sub(self.pinned.limit / 5);
        let room = self.objects.room().min(spare.checked_div(pinned).unwrap_or(u64::MAX));
        let chance = match earlier {
            0 => 1.0,
            // Each would be a risk, and one is enough to carry the site's bytes.
            _ if pins_graph => 0.0,
            _ => (SITE_SHARE * room as f32 / earlier as f32).min(1.0),
        };
        if f64::from(random) / 2_f64.powi(32) >= f64::from(chance) || !self.objects.take(1) {
            return None;
        }
        if !self.pinned.take(pinned) {
            self.objects.give_back(1);
            return None;
        }
        let ticket = Weak::new(jni, object).map(|weak| Ticket {
            weak,
            gate: self.clone(),
            pinned,
            pins_graph,
            chance,
        });
        if ticket.is_none() {
            self.give_back(pinned);
        }
        ticket
    }

    fn give_back(&self, pinned: u64) {
        self.objects.give_back(1);
        self.pinned.give_back(pinned);
    }

    pub fn is_crowded(&self) -> bool {
        [&self.objects, &self.pinned].iter().any(|quota| quota.room() < quota.limit / 4)
    }

    pub fn forget_offers(&self) {
        self.offers.iter().for_each(|offers| offers.store(0, Relaxed));
        self.round.fetch_add(1, Relaxed);
    }
}

impl Quota {
    fn room(&self) -> u64 {
        self.limit - self.used.load(Relaxed)
    }

    fn take(&self, amount: u64) -> bool {
        let fits = |used: u64| Some(used + amount).filter(|&used| used <= self.limit);
        amount == 0 || self.used.fetch_update(Relaxed, Relaxed, fits).is_ok()
    }

    fn give_back(&self, amount: u64) {
        self.used.fetch_sub(amount, Relaxed);
    }
}

impl Ticket {
    pub fn is_cleared(&self, jni: Jni<'_>) -> bool {
        self.weak.is_cleared(jni)
    }

    pub fn pinned(&self) -> u64 {
        self.pinned
    }

    /// A survivor takes no heap that it would not take anyway.
    pub fn unpin(&mut self) {
        self.gate.pinned.give_back(std::mem::take(&mut self.pinned));
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.gate.give_back(self.pinned);
    }
}
