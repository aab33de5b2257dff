//! Where a thread puts its samples, summing those that are alike.

use std::hash::{BuildHasher, Hasher};
use std::ops::{AddAssign, Range};
use std::sync::Arc;

use heapsip_proto::wire::Effort;

use crate::admission::Ticket;
use crate::names::{Frame, Names};
use crate::weights::Weight;

const ROWS: usize = 128;
/// Beyond the room for one stack of full depth.
const FRAMES: usize = 4096;
const ENDED_GROUPS: usize = 16;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub samples: u64,
    pub bytes: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.samples += other.samples;
        self.bytes += other.bytes;
    }
}

/// All but the stack of what samples must agree in to share a row.
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Key {
    pub size: u64,
    /// Changes every tenth of a second, and at each mark.
    pub moment: u32,
    pub class: u32,
    pub thread: u32,
    pub operation: u32,
    pub is_virtual: bool,
}

pub struct Row {
    pub key: Key,
    pub time: u64,
    pub count: u32,
    pub weight: Weight,
    stack: Range<u32>,
}

/// Threads of one group that began and ended inside the window.
#[derive(Clone, Copy, Default)]
pub struct Ended {
    pub threads: u64,
    pub counter_bytes: u64,
    pub sampled: Tally,
}

impl AddAssign for Ended {
    fn add_assign(&mut self, other: Ended) {
        self.threads += other.threads;
        self.counter_bytes += other.counter_bytes;
        self.sampled += other.sampled;
    }
}

/// What a buffer holds beside its rows.
#[derive(Default)]
pub struct Notes {
    pub effort: Effort,
    pub cut: Tally,
    pub overflowed: Tally,
    /// By the id of the group's name.
    pub ended: Vec<(u32, Ended)>,
}

pub struct Buffer {
    /// The generation that all ids here belong to.
    pub names: Arc<Names>,
    /// The rows' stacks, leaf first. A walk appends here, and `add` keeps or drops what it appended.
    pub frames: Vec<Frame>,
    pub notes: Notes,
    rows: Vec<Row>,
    tickets: Vec<(usize, Ticket)>,
    /// By hash, the row most likely to match.
    recent: [u8; 2 * ROWS],
    depth: usize,
}

impl Buffer {
    pub fn new(names: Arc<Names>, depth: usize) -> Buffer {
        let (frames, rows, tickets) = (Vec::new(), Vec::new(), Vec::new());
        Buffer { names, frames, notes: Notes::default(), rows, tickets, recent: [0; 2 * ROWS], depth }
    }

    /// What a buffer takes once a thread has used it.
    pub fn bytes(depth: usize) -> usize {
        size_of::<Buffer>() + ROWS * size_of::<Row>() + Buffer::frame_capacity(depth) * size_of::<Frame>()
    }

    fn frame_capacity(depth: usize) -> usize {
        // A walk may run over by the methods inlined into its last frame.
        FRAMES + depth + 64
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.rows.len() == ROWS || self.frames.len() > FRAMES || self.notes.ended.len() == ENDED_GROUPS
    }

    #[inline]
    pub fn reserve(&mut self) {
        if self.rows.capacity() == 0 {
            self.rows.reserve_exact(ROWS);
            self.frames.reserve_exact(Buffer::frame_capacity(self.depth));
        }
    }

    /// Adds a sample whose stack is `frames[start..]`.
    #[inline]
    pub fn add(
        &mut self,
        start: usize,
        key: Key,
        now: impl FnOnce() -> u64,
        weight: Weight,
        ticket: Option<Ticket>,
    ) {
        let stack = &self.frames[start..];
        if let Some(ticket) = ticket {
            self.tickets.push((self.rows.len(), ticket));
        } else {
            let recent = &mut self.recent[likeness(key, stack) % (2 * ROWS)];
            // Only rows without a ticket are ever entered here, and 0 means none.
            if let Some(row) = self.rows.get_mut(usize::from(*recent).wrapping_sub(1))
                && row.key == key
                && Frame::same(&self.frames[row.stack.start as usize..row.stack.end as usize], stack)
            {
                row.count += 1;
                row.weight.bytes += weight.bytes;
                row.weight.variance += weight.variance;
                self.frames.truncate(start);
                return;
            }
            *recent = self.rows.len() as u8 + 1;
        }
        self.rows.push(Row {
            key,
            time: now(),
            count: 1,
            weight,
            stack: start as u32..self.frames.len() as u32,
        });
    }

    pub fn add_ended(&mut self, group: &str, ended: Ended) {
        let group = self.names.texts.intern(group, &self.names.budget);
        match self.notes.ended.iter_mut().find(|(other, _)| *other == group) {
            Some((_, sum)) => *sum += ended,
            None => self.notes.ended.push((group, ended)),
        }
    }

    /// Empties the buffer.
    pub fn drain(&mut self, mut take: impl FnMut(&Row, &[Frame], &Names, Option<Ticket>)) -> Notes {
        let mut tickets = self.tickets.drain(..).peekable();
        for (index, row) in self.rows.drain(..).enumerate() {
            let ticket = tickets.next_if(|(row, _)| *row == index).map(|(_, ticket)| ticket);
            take(&row, &self.frames[row.stack.start as usize..row.stack.end as usize], &self.names, ticket);
        }
        self.frames.clear();
        self.recent.fill(0);
        std::mem::take(&mut self.notes)
    }
}

/// Looks at the leaf end only: a collision costs one more row, while a whole hash costs every sample.
#[inline]
fn likeness(key: Key, stack: &[Frame]) -> usize {
    let mut hasher = foldhash::fast::FixedState::default().build_hasher();
    std::hash::Hash::hash(&(key, stack.len(), &stack[..stack.len().min(8)]), &mut hasher);
    hasher.finish() as usize
}
