//! Reads the recordings of the JDK and of async-profiler, and our own exports.

mod chunk;
mod context;
mod counters;
mod events;
mod input;
mod metadata;
mod names;
mod pools;
mod recording;
mod repeats;
mod weights;

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{CHECKPOINT_EVENT, METADATA_EVENT, companion};
use crate::profile::Profile;
use chunk::{Chunk, Next};
use events::Events;
use input::Input;
use metadata::Metadata;
use pools::Pools;
use recording::Recordings;

/// Adds files to a profile. Chunks that follow on each other make one recording, and a chunk that is in two
/// files counts once.
#[derive(Default)]
pub struct Reader {
    recordings: Recordings,
}

impl Reader {
    /// Reads up to the last whole event.
    pub fn read(&mut self, input: impl Read, profile: &mut Profile) -> Result<()> {
        self.read_chunks(input, false, profile)
    }

    /// Adds what `--jfr` recorded beside a capture that the profile already holds, if it did.
    pub fn read_companion(&mut self, capture: &Path, profile: &mut Profile) -> Result<()> {
        let path = companion(capture);
        match File::open(&path) {
            Err(error) if [ErrorKind::NotFound, ErrorKind::InvalidFilename].contains(&error.kind()) => Ok(()),
            file => file
                .map_err(anyhow::Error::from)
                .and_then(|file| self.read_chunks(BufReader::new(file), true, profile))
                .with_context(|| format!("cannot read {}; move it away to do without it", path.display())),
        }
    }

    fn read_chunks(&mut self, mut input: impl Read, joined_only: bool, profile: &mut Profile) -> Result<()> {
        const NOTHING_WHOLE: &str = "it is cut before its first description of events; dump or stop the recording, then copy it again";
        let (mut earlier, mut offset) = (None, 0);
        self.recordings.start_file();
        loop {
            let place = || format!("in the chunk at byte {offset}");
            let chunk = match Chunk::read(&mut input).with_context(place)? {
                Next::Chunk(chunk) => chunk,
                Next::End => return Ok(()),
                Next::Cut => {
                    ensure!(offset != 0, NOTHING_WHOLE);
                    self.recordings.cut(profile);
                    return Ok(());
                }
            };
            let damaged = || format!("the chunk at byte {offset} is damaged");
            let (own, checkpoints) = survey(&chunk).with_context(damaged)?;
            ensure!(own.is_some() || !chunk.whole, "{}: it does not describe its events", damaged());
            // The types of a cut chunk may have gone with its end. They are those of the chunk before.
            let metadata = own.or(earlier).context(NOTHING_WHOLE)?;
            let pools = Pools::index(&chunk, &metadata, checkpoints).with_context(damaged)?;
            let events = Events::gather(&chunk, &pools, profile).with_context(damaged)?;
            self.recordings.add(&chunk, &metadata, events, joined_only, profile);
            if !chunk.whole {
                return Ok(());
            }
            earlier = Some(metadata);
            offset += chunk.bytes.len();
        }
    }
}

/// The chunk's types, and its events that hold constants. It describes its types again whenever it gains some,
/// so the last description is the full one.
fn survey(chunk: &Chunk) -> Result<(Option<Metadata>, Vec<Input<'_>>)> {
    let (mut last, mut checkpoints) = (None, Vec::new());
    chunk.each_event(|id, input| {
        match id {
            METADATA_EVENT => last = Some(input),
            CHECKPOINT_EVENT => checkpoints.push(input),
            _ => {}
        }
        Ok(())
    })?;
    Ok((last.map(Metadata::parse).transpose()?, checkpoints))
}
