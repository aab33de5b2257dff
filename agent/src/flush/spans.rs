//! Cuts the window into spans, each with what the exact counters say of it.

use heapsip_proto::wire::Span;

use crate::encoder::Encoder;
use crate::sampling::Checkpoint;

pub struct Spans {
    last: Checkpoint,
}

impl Spans {
    pub fn new(start: Checkpoint) -> Spans {
        Spans { last: start }
    }

    /// The spans since the last call: one up to each mark, and one up to `now`.
    pub fn close(
        &mut self,
        mut marks: Vec<Checkpoint>,
        now: Checkpoint,
        interval: u64,
        encoder: &mut Encoder,
    ) -> Vec<Span> {
        marks.push(now);
        marks.sort_by_key(|checkpoint| checkpoint.time);
        marks.into_iter().map(|end| self.advance(end, interval, encoder)).collect()
    }

    /// Checkpoints are taken on several threads, so one may read a little lower than the one before.
    fn advance(&mut self, end: Checkpoint, interval_bytes: u64, encoder: &mut Encoder) -> Span {
        let rise = |last: &mut u64, now: u64| now.saturating_sub(std::mem::replace(last, now.max(*last)));
        let last = &mut self.last;
        let start = last.time;
        last.operations.resize(last.operations.len().max(end.operations.len()), 0);
        let counts = last.operations.iter_mut().zip(end.operations).map(|(last, now)| rise(last, now));
        let counts = (0..).zip(counts).filter(|&(_, count)| count > 0);
        Span {
            start,
            operations: counts.map(|(label, count)| (encoder.operation(label), count)).collect(),
            end: start + rise(&mut last.time, end.time),
            mark: end.mark,
            counter_bytes: last
                .counter_bytes
                .as_mut()
                .zip(end.counter_bytes)
                .map(|(last, now)| rise(last, now)),
            interval_bytes,
        }
    }
}
