//! The JVM's exact count of each thread's bytes, which JFR notes as a chunk starts and ends.

use foldhash::{HashMap, HashSet};

/// JDK 11 stamps each reading of a round with a time of its own.
const ROUND_GAP_MICROS: u64 = 50_000;

/// Threads are known by their constant keys.
#[derive(Default)]
pub struct Counters {
    readings: Vec<Reading>,
    allocating: HashSet<u64>,
    thread_ended: bool,
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub time: u64,
    pub thread: u64,
    pub bytes: u64,
}

/// The first and the last round of readings, by thread.
pub struct Rounds {
    first: HashMap<u64, Reading>,
    last: HashMap<u64, Reading>,
}

impl Counters {
    pub fn add(&mut self, reading: Reading) {
        self.readings.push(reading);
    }

    pub fn saw_allocation(&mut self, thread: u64) {
        self.allocating.insert(thread);
    }

    /// The JVM retires compiler threads all the time, and they allocate next to nothing.
    pub fn saw_end(&mut self, thread_name: &str) {
        self.thread_ended |= !thread_name.get(2..).is_some_and(|rest| rest.starts_with(" CompilerThread"));
    }

    /// Without a round before the `middle` of the chunk there is nothing to count from.
    pub fn rounds(&mut self, middle: u64) -> Rounds {
        self.readings.sort_by_key(|reading| reading.time);
        if self.readings.first().is_some_and(|reading| reading.time > middle) {
            self.readings.clear();
        }
        let mut rounds = self.readings.chunk_by(|a, b| b.time - a.time <= ROUND_GAP_MICROS);
        let by_thread = |round: Option<&[Reading]>| {
            round.unwrap_or_default().iter().map(|reading| (reading.thread, *reading)).collect()
        };
        Rounds { first: by_thread(rounds.next()), last: by_thread(rounds.next_back()) }
    }

    /// None if a thread ended and took its count with it.
    pub fn total(&self, rounds: &Rounds) -> Option<u64> {
        let all_read = self.allocating.iter().all(|thread| rounds.last.contains_key(thread));
        if self.thread_ended || !all_read || rounds.last.is_empty() {
            return None;
        }
        rounds.last.keys().try_fold(0, |sum: u64, &thread| sum.checked_add(rounds.between(thread)?))
    }
}

impl Rounds {
    fn between(&self, thread: u64) -> Option<u64> {
        self.last.get(&thread)?.bytes.checked_sub(self.first.get(&thread).map_or(0, |first| first.bytes))
    }

    /// How much of the weight of a thread's first `ObjectAllocationSample` is older than the recording.
    /// That weight reaches back to the thread's previous sample in any recording, or else to its start.
    pub fn older_part(&self, thread: u64, time: u64, weight: u64) -> u64 {
        match self.first.get(&thread) {
            None => 0,
            Some(first) if time <= first.time => weight,
            // A weight leaves out the thread's current TLAB, so it can fall a little short of the reading.
            Some(first) if weight > first.bytes / 2 => weight.min(first.bytes),
            Some(_) => weight.saturating_sub(self.between(thread).unwrap_or(weight)),
        }
    }
}
