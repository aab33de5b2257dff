//! Learns which objects have faced a collection that could free them.
//!
//! A weak reference that is still set proves nothing, and pauses are not cycles. But if an object is gone, a
//! collection has run that also judged every older one. Followed objects give that evidence for free; sentinels,
//! which nothing holds, give it where all followed objects survive.

use std::collections::VecDeque;

use crate::jvm::{Jni, Weak};

const LEAST_GAP_MICROS: u64 = 50_000;

pub struct Horizon {
    /// Objects born before this time have faced such a collection.
    pub time: u64,
    /// Oldest first, each with a time before its making.
    sentinels: VecDeque<(u64, Weak)>,
    make: fn(Jni<'_>) -> Option<Weak>,
    /// The gap between sentinels is the oldest one's age over this, so their number grows as a logarithm.
    fineness: u64,
}

impl Horizon {
    pub fn of_any_collection() -> Horizon {
        Horizon { time: 0, sentinels: VecDeque::new(), make: Weak::to_garbage, fineness: 64 }
    }

    pub fn of_whole_heap() -> Horizon {
        Horizon { make: Weak::to_unused_loader, fineness: 16, ..Horizon::of_any_collection() }
    }

    pub fn reach(&mut self, time: u64) {
        self.time = self.time.max(time);
    }

    pub fn check(&mut self, jni: Jni<'_>) {
        if let Some(newest) = self.sentinels.iter().rposition(|(_, weak)| weak.is_cleared(jni)) {
            self.reach(self.sentinels[newest].0);
            self.sentinels.drain(..=newest);
        }
    }

    /// Makes a sentinel for the objects born up to `newest`, unless they have one or the last is too recent.
    pub fn guard(&mut self, jni: Jni<'_>, newest: u64, now: u64) {
        let [first, last] =
            [self.sentinels.front(), self.sentinels.back()].map(|it| it.map(|&(time, _)| time));
        let gap = LEAST_GAP_MICROS.max(now.saturating_sub(first.unwrap_or(now)) / self.fineness);
        if newest >= self.time && last.is_none_or(|last| newest >= last && now >= last + gap) {
            self.sentinels.extend((self.make)(jni).map(|weak| (now, weak)));
        }
    }
}
