//! The label of each thread that has one, by its Java thread id.
//!
//! Native thread-local storage belongs to a virtual thread's carrier, and JVMTI's takes a global lock on
//! JDK 21. Here only a thread itself reads or writes its entry, so claiming a free slot is the one race.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::{LABELS, NONE};

const SLOT_BITS: u32 = 17;
const SLOTS: usize = 1 << SLOT_BITS;
/// How many other slots a thread tries when its own is taken.
const DETOURS: u64 = 24;
const FREE: u64 = 0;

pub struct ThreadLabels {
    /// `id * LABELS + label`
    slots: Box<[AtomicU64]>,
    /// Entries that are not in their own slot. While there are none, a search ends at that slot.
    displaced: AtomicUsize,
}

impl ThreadLabels {
    pub fn new() -> ThreadLabels {
        ThreadLabels {
            slots: (0..SLOTS).map(|_| AtomicU64::new(FREE)).collect(),
            displaced: AtomicUsize::new(0),
        }
    }

    #[inline]
    pub fn get(&self, id: u64) -> u32 {
        self.find(id).map_or(NONE, |slot| label_of(self.slots[slot].load(Relaxed)))
    }

    /// Returns the previous label, or None if there is no room for this thread.
    #[inline]
    pub fn replace(&self, id: u64, label: u32) -> Option<u32> {
        let entry = if label == NONE { FREE } else { key(id) + u64::from(label) % LABELS as u64 };
        let Some(slot) = self.find(id) else {
            return (label == NONE || self.claim(id, entry)).then_some(NONE);
        };
        let previous = label_of(self.slots[slot].load(Relaxed));
        self.slots[slot].store(entry, Relaxed);
        if label == NONE && slot != own_slot(id) {
            self.displaced.fetch_sub(1, Relaxed);
        }
        Some(previous)
    }

    #[inline]
    fn find(&self, id: u64) -> Option<usize> {
        let holds = |&slot: &usize| {
            let entry = self.slots[slot].load(Relaxed);
            entry != FREE && entry - u64::from(label_of(entry)) == key(id)
        };
        Some(own_slot(id)).filter(holds).or_else(|| {
            let any_displaced = self.displaced.load(Relaxed) > 0;
            any_displaced.then(|| detours(id).find(holds))?
        })
    }

    #[inline]
    fn claim(&self, id: u64, entry: u64) -> bool {
        let take = |slot: usize| self.slots[slot].compare_exchange(FREE, entry, Relaxed, Relaxed).is_ok();
        take(own_slot(id)) || {
            let placed = detours(id).filter(|&slot| slot != own_slot(id)).any(take);
            self.displaced.fetch_add(placed.into(), Relaxed);
            placed
        }
    }
}

fn key(id: u64) -> u64 {
    id.wrapping_mul(LABELS as u64)
}

fn label_of(entry: u64) -> u32 {
    (entry % LABELS as u64) as u32
}

/// Ids are handed out in order, so they collide only once they wrap around the table. Within each block of 512,
/// neighbours are dealt to different cache lines.
fn own_slot(id: u64) -> usize {
    let id = id as usize % SLOTS;
    (id & !511) | ((id % 64) << 3) | (id / 64 % 8)
}

fn detours(id: u64) -> impl Iterator<Item = usize> {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let first = id.wrapping_mul(DETOURS);
    (0..DETOURS).map(move |detour| {
        (first.wrapping_add(detour).wrapping_mul(GOLDEN_RATIO) >> (64 - SLOT_BITS)) as usize
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn behaves_as_a_map_when_ids_collide() {
        let (labels, mut model, mut random) =
            (ThreadLabels::new(), HashMap::new(), fastrand::Rng::with_seed(6));
        for _ in 0..50_000 {
            let (id, label) = (random.u64(1..20) + random.u64(..10) * SLOTS as u64, random.u32(..3));
            assert_eq!(labels.replace(id, label), Some(model.insert(id, label).unwrap_or(NONE)));
            assert_eq!(labels.get(id), label);
        }
        model.keys().for_each(|&id| assert!(labels.replace(id, NONE).is_some()));
        assert_eq!(labels.displaced.load(Relaxed), 0);
    }

    #[test]
    fn a_full_table_refuses_and_recovers() {
        let (labels, late) = (ThreadLabels::new(), SLOTS as u64 + 1);
        assert!((1..late).all(|id| labels.replace(id, 5) == Some(NONE)));
        assert_eq!((labels.replace(late, 7), labels.get(late), labels.get(1)), (None, NONE, 5));
        labels.replace(1, NONE);
        assert_eq!((labels.replace(late, 7), labels.get(late)), (Some(NONE), 7));
    }

    #[test]
    fn threads_that_race_for_one_slot_keep_their_own_labels() {
        let labels = &ThreadLabels::new();
        std::thread::scope(|scope| {
            for label in 1..5 {
                scope.spawn(move || {
                    let id = 1 + u64::from(label) * SLOTS as u64;
                    for _ in 0..20_000 {
                        assert_eq!(
                            (labels.replace(id, label), labels.replace(id, NONE)),
                            (Some(NONE), Some(label))
                        );
                    }
                });
            }
        });
    }
}
