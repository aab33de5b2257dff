//! Lets a period be sent a run of its rows at a time.

use foldhash::HashMap;
use heapsip_proto::names::TRUNCATED;

use crate::profile::live::{Fate, Live};
use crate::profile::{Profile, Sample, StackId};

/// Its rows are the allocations and then the survivors, in the same order whenever its capture is read.
pub struct Period {
    profile: Profile,
    allocated: Vec<Sample>,
    live: Live,
    survivors: usize,
    start: u64,
}

impl Period {
    /// Stacks keep at most `depth` frames, their class included.
    pub fn new(mut profile: Profile, depth: Option<usize>) -> Period {
        let mut allocated = std::mem::take(&mut profile.samples);
        let mut live = Live::default();
        for (id, object) in (0..).zip(profile.live.objects().filter(|object| object.fate == Fate::Survived)) {
            live.state(id, *object);
        }
        live.sweeps = std::mem::take(&mut profile.live).sweeps;
        if let Some(depth) = depth {
            let mut cuts = HashMap::default();
            let mut cut = |sample: &mut Sample| {
                sample.stack = *cuts
                    .entry(sample.stack)
                    .or_insert_with(|| leaf_end(&mut profile, sample.stack, depth - 1));
                true
            };
            allocated.retain_mut(&mut cut);
            live.retain(cut);
        }
        // Rows of one stack then share a part, where they merge.
        allocated.sort_by_key(|sample| (sample.stack, sample.class));
        let start = profile.recordings.first().map_or(0, |recording| recording.window_start());
        Period { profile, allocated, survivors: live.in_use().count(), live, start }
    }

    pub fn rows(&self) -> usize {
        self.allocated.len() + self.survivors
    }

    /// A profile of up to `most` rows from `first` on, and how many it has. Survivors have parts of their own,
    /// or the others would say that nothing is in use.
    ///
    /// Each part starts a millisecond after the one before: Pyroscope takes profiles of one series and time for
    /// copies, and keeps one.
    pub fn part(&mut self, first: usize, most: usize, ordinal: u64) -> (&Profile, usize) {
        let profile = &mut self.profile;
        if let Some(span) = profile.recordings.first_mut().and_then(|recording| recording.spans.first_mut()) {
            span.start = self.start.saturating_add(ordinal * 1000);
        }
        profile.samples = self.allocated.iter().skip(first).take(most).copied().collect();
        profile.live = Live::default();
        if let Some(first) = first.checked_sub(self.allocated.len()) {
            let mut positions = 0..;
            profile.live = self.live.clone();
            profile.live.retain(|_| positions.next().is_some_and(|at| (first..first + most).contains(&at)));
        }
        let rows = profile.samples.len() + profile.live.in_use().count();
        (profile, rows)
    }
}

/// A server would cut the other end, which says who allocates.
fn leaf_end(profile: &mut Profile, stack: StackId, most: usize) -> StackId {
    if profile.stacks.frames(stack).nth(most).is_none() {
        return stack;
    }
    let frames: Vec<_> = profile.stacks.frames(stack).take(most - 1).collect();
    let root = profile.stand_in(TRUNCATED);
    frames.into_iter().rev().fold(root, |parent, frame| profile.stacks.child(parent, frame))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::builder::Builder;
    use crate::profile::live::Followed;

    #[test]
    fn parts_of_any_size_hold_every_byte_once() {
        let mut builder = Builder::default();
        builder.second(None);
        for row in 0..10 {
            let sample = *builder.sample(&format!("A.a;B.b;C.c;D.d:{}", row % 3), "byte[]", 1 << row);
            let fate = if row % 2 == 0 { Fate::Survived } else { Fate::DiedYoung };
            builder.profile.live.state(row, Followed { sample, fate, swept: 0 });
        }
        builder.profile.live.sweeps.entry(0).or_default();
        for most in [1, 3, 100] {
            let mut period = Period::new(builder.profile.clone(), Some(4));
            let (mut done, mut allocated, mut in_use, mut starts) = (0, 0, 0, Vec::new());
            while done < period.rows() {
                let (part, rows) = period.part(done, most, starts.len() as u64);
                assert!((1..=most).contains(&rows) && part.samples.is_empty() == part.live.recorded());
                for sample in part.samples.iter().chain(part.live.in_use()) {
                    let names: Vec<_> =
                        part.stacks.frames(sample.stack).map(|frame| part.site_name(frame)).collect();
                    assert!(names[0].starts_with("D.d") && names[1..] == ["C.c", TRUNCATED], "{names:?}");
                }
                allocated += part.samples.iter().map(|sample| sample.weight).sum::<u64>();
                in_use += part.live.in_use().map(|sample| sample.weight).sum::<u64>();
                starts.push(part.recordings[0].window_start());
                done += rows;
            }
            assert_eq!((allocated, in_use), (0b11_1111_1111, 0b01_0101_0101));
            assert!(starts.is_sorted_by(|a, b| a + 1000 == *b));
        }
    }
}
