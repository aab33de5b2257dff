//! Reads heapsip's own captures; docs/capture-format.md describes them.

mod live;
mod segment;
pub mod source_map;

use std::collections::BTreeSet;
use std::io::Read;

use anyhow::{Context, Result, bail};
use foldhash::HashMap;
use heapsip_proto::framing;
use heapsip_proto::wire::{Batch, End, Header};

use crate::profile::{Loss, LossKind, Pause, Profile, Recording, Sample, Span};
use segment::Segment;

/// Adds files to a profile, in any order. Those of one recording join up, and a batch that is in two of them
/// counts once.
#[derive(Default)]
pub struct Reader {
    recordings: HashMap<u64, Seen>,
}

struct Seen {
    index: usize,
    sequences: BTreeSet<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// After a whole batch.
    Clean,
    Cut,
}

impl Reader {
    /// Reads up to the last whole batch.
    pub fn read(&mut self, mut input: impl Read, profile: &mut Profile) -> Result<Ending> {
        match framing::read_preamble(&mut input) {
            Err(framing::Error::Cut) => return Ok(Ending::Cut),
            Err(framing::Error::Foreign) => bail!("this is not a heapsip capture, nor a JFR recording"),
            other => other?,
        }
        let (mut segment, mut frame, mut offset) = (None, Vec::new(), framing::PREAMBLE_LEN);
        loop {
            let outcome = match framing::read_frame(&mut input, &mut frame) {
                Ok(false) if segment.is_some() => return Ok(Ending::Clean),
                Ok(false) | Err(framing::Error::Cut) => return Ok(Ending::Cut),
                Err(framing::Error::Io(error)) => return Err(error.into()),
                other => other.and_then(|_| framing::decode(&frame)).map_err(anyhow::Error::from),
            };
            let add = |batch| self.add(batch, &mut segment, profile).context("the data is damaged");
            if let Err(error) = outcome.and_then(add) {
                bail!(
                    "{error:#}, at byte {offset}. What comes before it opens: `head -c {offset} FILE > NEW`"
                );
            }
            offset += frame.len();
        }
    }

    fn add(&mut self, mut batch: Batch, segment: &mut Option<Segment>, profile: &mut Profile) -> Result<()> {
        if let Some(header) = batch.header.take() {
            *segment = Some(self.open(header, profile));
        }
        let Some(segment) = segment else { bail!("the first batch has no header") };
        segment.define(&mut batch, profile)?;
        let recording = &mut profile.recordings[segment.recording];
        let seen =
            &mut self.recordings.get_mut(&recording.header.recording).context("no recording")?.sequences;
        if !seen.insert(batch.sequence) {
            return Ok(());
        }
        if let (Some(first), Some(&last)) = (seen.first(), seen.last()) {
            recording.missing_batches = last - first - (seen.len() as u64 - 1);
            if last == batch.sequence {
                recording.end = batch.end.map(|end| End::try_from(end).unwrap_or(End::Stopped));
            }
        }
        segment.add_samples(&batch, profile)?;
        if let Some(live) = batch.live.take() {
            live::add(live, segment, profile)?;
        }
        add_context(batch, segment, profile)
    }

    fn open(&mut self, header: Header, profile: &mut Profile) -> Segment {
        let origin = header.start_unix_micros;
        let seen = self.recordings.entry(header.recording).or_insert_with(|| {
            profile.recordings.push(Recording { header, ..Recording::default() });
            Seen { index: profile.recordings.len() - 1, sequences: BTreeSet::new() }
        });
        Segment::new(seen.index, origin)
    }
}

fn add_context(batch: Batch, segment: &Segment, profile: &mut Profile) -> Result<()> {
    let time = segment.time(batch.spans.last().map_or(0, |span| span.end));
    for loss in &batch.losses {
        let (kind, samples, bytes) = (loss.kind(), loss.samples, loss.bytes);
        profile.recordings[segment.recording].losses.push(Loss { time, kind, samples, bytes });
        // Dropped bytes belong to this batch's window, so they keep a row. A gap's spans went with its bytes.
        if kind == LossKind::Dropped && bytes > 0 {
            let (stack, recording) = (profile.stand_in("[dropped samples]"), segment.recording as u32);
            let deviation = bytes as f32 / (samples.max(1) as f32).sqrt();
            let time = time.saturating_sub(1);
            profile.samples.push(Sample {
                time,
                weight: bytes,
                deviation,
                stack,
                recording,
                ..Sample::default()
            });
        }
    }
    let recording = &mut profile.recordings[segment.recording];
    for span in batch.spans {
        let operations = span.operations.iter().map(|(&id, &count)| Ok((segment.operations.get(id)?, count)));
        recording.spans.push(Span {
            start: segment.time(span.start),
            end: segment.time(span.end),
            operations: operations.collect::<Result<_>>()?,
            mark: Some(span.mark).filter(|mark| !mark.is_empty()),
            counter_bytes: span.counter_bytes,
            interval_bytes: span.interval_bytes,
        });
    }
    let pauses =
        batch.pauses.iter().map(|pause| Pause { start: segment.time(pause.start), micros: pause.micros });
    recording.pauses.extend(pauses);
    recording.ended_threads.extend(batch.ended_threads.into_iter().map(|ended| (time, ended)));
    recording.effort.add(&batch.effort.unwrap_or_default());
    Ok(())
}
