//! A hot site writes millions of events that differ only in their time. They join a row without being decoded.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::profile::Sample;

const SLOTS: usize = 1024;
/// A row keeps the time of its first event, so this bounds how far an event moves.
const ROW_MICROS: u64 = 10_000;

/// An event's type, and its bytes after the time.
pub type Likeness<'a> = (usize, &'a [u8]);

/// By hash, the last row of a likeness and the weight of one of its events.
pub struct Repeats<'a>(Vec<Option<(Likeness<'a>, usize, u64)>>);

impl<'a> Repeats<'a> {
    pub fn new() -> Self {
        Repeats(vec![None; SLOTS])
    }

    /// False if the event needs a row of its own.
    #[inline]
    pub fn join(&self, likeness: Likeness<'a>, time: u64, rows: &mut [Sample]) -> bool {
        let Some((_, row, weight)) = self.0[slot(likeness)].filter(|known| known.0 == likeness) else {
            return false;
        };
        let row = &mut rows[row];
        let joins = time.wrapping_sub(row.time) < ROW_MICROS;
        if joins {
            (row.count, row.weight) = (row.count + 1, row.weight.saturating_add(weight));
        }
        joins
    }

    /// The last of `rows` is the event's.
    pub fn remember(&mut self, likeness: Likeness<'a>, rows: &[Sample]) {
        self.0[slot(likeness)] = rows.last().map(|row| (likeness, rows.len() - 1, row.weight));
    }
}

#[inline]
fn slot(likeness: Likeness<'_>) -> usize {
    FixedState::default().hash_one(likeness.1) as usize % SLOTS
}
