//! Writes a profile as a JFR recording, with a chunk or more for each of its recordings.

mod chunk;
mod constants;
mod output;
mod schema;

use std::io::Write;

use anyhow::Result;

use crate::profile::{Event, Profile, Sample};
use chunk::{Chunk, Periods};

/// Writer and readers hold a chunk in memory, but each chunk repeats its constants.
const CHUNK_LEN: usize = 64 << 20;

/// jfr-converter adds up every kind of allocation event, so a file has one kind only.
#[derive(Clone, Copy, PartialEq)]
enum Flavor {
    Samples,
    Tlabs,
    Companion,
}

/// Allocation as `jdk.ObjectAllocationSample`, which the JDK records by default.
pub fn write(profile: &Profile, out: &mut dyn Write) -> Result<()> {
    write_chunks(profile, Flavor::Samples, CHUNK_LEN, out)
}

/// Allocation as `jdk.ObjectAllocationInNewTLAB`, as async-profiler writes it.
pub fn write_tlab(profile: &Profile, out: &mut dyn Write) -> Result<()> {
    write_chunks(profile, Flavor::Tlabs, CHUNK_LEN, out)
}

/// A file whose events join the captures that have the same recording ids.
pub fn write_companion(profile: &Profile, out: &mut dyn Write) -> Result<()> {
    write_chunks(profile, Flavor::Companion, CHUNK_LEN, out)
}

fn write_chunks(profile: &Profile, flavor: Flavor, chunk_len: usize, out: &mut dyn Write) -> Result<()> {
    anyhow::ensure!(!profile.recordings.is_empty(), "there is no recording to write");
    let mut by_recording: Vec<Vec<(Event, &Sample)>> = vec![Vec::new(); profile.recordings.len()];
    for (&event, samples) in profile.other_events.iter().chain([(&profile.event, &profile.samples)]) {
        for sample in samples.iter().filter(|sample| sample.weight > 0) {
            by_recording[sample.recording as usize].push((event, sample));
        }
    }
    for (recording, mut samples) in profile.recordings.iter().zip(by_recording) {
        samples.sort_by_key(|(_, sample)| sample.time);
        let edges = recording.spans.iter().flat_map(|span| [span.start, span.end]);
        let times = [samples.first(), samples.last()].into_iter().flatten().map(|(_, sample)| sample.time);
        let start = edges.clone().chain(times.clone()).min().unwrap_or(recording.header.start_unix_micros);
        let end = edges.chain(times).max().unwrap_or(start);

        let periods = Periods::of(&samples);
        let mut chunk = Chunk::new(profile, recording, flavor, periods, start);
        let mut counter_bytes = recording.counter_bytes().filter(|_| flavor != Flavor::Companion);
        for (event, sample) in samples {
            if chunk.len() > chunk_len && sample.time > chunk.start {
                counter_bytes = None;
                chunk.finish(sample.time, counter_bytes, out)?;
                chunk = Chunk::new(profile, recording, flavor, periods, sample.time);
            }
            chunk.add(event, sample);
        }
        chunk.finish(end, counter_bytes, out)?;
    }
    Ok(())
}

#[cfg(test)]
pub fn write_in_small_chunks(profile: &Profile, out: &mut dyn Write) -> Result<()> {
    write_chunks(profile, Flavor::Tlabs, 200, out)
}
