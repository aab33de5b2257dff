//! Append-only storage that any thread may read without a lock, within a shared budget of bytes.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};

const CHUNK: usize = 256;

pub struct Budget {
    limit: usize,
    used: AtomicUsize,
    crowded: AtomicBool,
}

impl Budget {
    pub fn new(limit: usize) -> Budget {
        Budget { limit, used: AtomicUsize::new(0), crowded: AtomicBool::new(false) }
    }

    /// Whether it is time for a new generation. There is room left to last until that comes.
    pub fn is_crowded(&self) -> bool {
        self.crowded.load(Relaxed)
    }

    pub fn is_spent(&self) -> bool {
        self.used.load(Relaxed) > self.limit
    }

    fn charge(&self, bytes: usize) -> Option<()> {
        self.admit(self.used.fetch_add(bytes, Relaxed) + bytes, self.limit)
    }

    fn admit(&self, amount: usize, limit: usize) -> Option<()> {
        if amount > limit / 4 * 3 {
            self.crowded.store(true, Relaxed);
        }
        (amount <= limit).then_some(())
    }
}

type Chunk<T> = Box<[OnceLock<T>; CHUNK]>;

/// Entries never move, and memory is taken a chunk at a time.
pub struct Arena<T> {
    chunks: Box<[OnceLock<Chunk<T>>]>,
    count: AtomicUsize,
}

impl<T> Arena<T> {
    pub fn new(capacity: usize) -> Self {
        Arena { chunks: (0..capacity / CHUNK).map(|_| OnceLock::new()).collect(), count: AtomicUsize::new(0) }
    }

    /// None once the arena or the budget is full.
    pub fn push(&self, value: T, heap_bytes: usize, budget: &Budget) -> Option<u32> {
        let id = self.count.fetch_add(1, Relaxed);
        budget.admit(id + 1, self.chunks.len() * CHUNK)?;
        budget.charge(size_of::<OnceLock<T>>() + heap_bytes)?;
        // Made on the heap: the thread's stack may be nearly full.
        let make = || (0..CHUNK).map(|_| OnceLock::new()).collect::<Box<[_]>>().try_into();
        let chunk = self.chunks[id / CHUNK].get_or_init(|| make().unwrap_or_else(|_| unreachable!()));
        chunk[id % CHUNK].set(value).ok().map(|()| id as u32)
    }

    #[inline]
    pub fn get(&self, id: u32) -> Option<&T> {
        self.chunks.get(id as usize / CHUNK)?.get()?[id as usize % CHUNK].get()
    }
}

/// Finds an arena's entries by key. It is never more than half full, so every probe ends.
pub struct Index {
    /// An id plus one, or 0 for none.
    slots: Box<[AtomicU32]>,
    shift: u32,
}

impl Index {
    pub fn new<T>(arena: &Arena<T>, budget: &Budget) -> Index {
        let length = (2 * arena.chunks.len() * CHUNK).next_power_of_two();
        budget.charge(length * size_of::<AtomicU32>());
        Index { slots: (0..length).map(|_| AtomicU32::new(0)).collect(), shift: 64 - length.ilog2() }
    }

    #[inline]
    pub fn find<'a, T>(
        &self,
        arena: &'a Arena<T>,
        hash: u64,
        has_key: impl Fn(&T) -> bool,
    ) -> Option<(u32, &'a T)> {
        let mut position = self.start(hash);
        loop {
            let id = self.slots[position].load(Acquire).checked_sub(1)?;
            if let Some(entry) = arena.get(id).filter(|entry| has_key(entry)) {
                return Some((id, entry));
            }
            position = (position + 1) & (self.slots.len() - 1);
        }
    }

    /// Replaces an older entry of the same key, so that reused addresses make no long chains.
    pub fn insert<T>(&self, arena: &Arena<T>, hash: u64, id: u32, has_key: impl Fn(&T) -> bool) {
        let mut position = self.start(hash);
        let replace = |old: u32| (old == 0 || arena.get(old - 1).is_some_and(&has_key)).then_some(id + 1);
        while self.slots[position].fetch_update(AcqRel, Acquire, replace).is_err() {
            position = (position + 1) & (self.slots.len() - 1);
        }
    }

    /// Fibonacci hashing, so that a plain address will do as a hash.
    #[inline]
    fn start(&self, hash: u64) -> usize {
        (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn racing_writers_fill_it_and_the_newest_entry_of_a_key_wins() {
        let (budget, arena) = (Budget::new(1 << 20), Arena::<(u64, u64)>::new(1024));
        let index = Index::new(&arena, &budget);
        let put = |key: u64, value| {
            let id = arena.push((key, value), 0, &budget)?;
            index.insert(&arena, key % 7, id, |entry| entry.0 == key);
            Some(())
        };
        std::thread::scope(|scope| {
            for thread in 0..4 {
                scope.spawn(move || (0..128).for_each(|key| put(thread * 128 + key, 1).unwrap()));
            }
        });
        assert!(!budget.is_crowded());
        (0..512).for_each(|key| put(key, 2).unwrap());
        assert!(budget.is_crowded() && put(0, 3).is_none());
        for key in 0..512 {
            assert_eq!(index.find(&arena, key % 7, |entry| entry.0 == key).unwrap().1.1, 2);
        }
        assert!(index.find(&arena, 0, |entry| entry.0 == 512).is_none());
    }

    #[test]
    fn the_budget_bounds_what_entries_hold() {
        let (budget, arena) = (Budget::new(10_000), Arena::new(1024));
        assert_eq!((0..100).filter(|_| arena.push((), 990, &budget).is_some()).count(), 10);
    }
}
