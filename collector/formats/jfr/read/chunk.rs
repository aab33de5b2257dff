//! One chunk: its header, its clock and the events in it.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use super::input::Input;
use crate::formats::jfr::{HEADER_LEN, MAGIC};

/// A chunk is held in memory whole. The JDK starts a new one every 12 MB, and async-profiler every 100 MB.
const MAX_CHUNK_LEN: u64 = 2 << 30;
const COMPRESSED_INTEGERS: u8 = 1;

pub struct Chunk {
    pub bytes: Vec<u8>,
    /// False if the input ends inside it, or if its writer had not finished it.
    pub whole: bool,
    pub start_nanos: u64,
    pub start_ticks: u64,
    duration_nanos: u64,
    nanos_per_tick: f64,
}

pub enum Next {
    Chunk(Chunk),
    /// The input ends inside a header.
    Cut,
    End,
}

impl Chunk {
    pub fn read(input: &mut impl Read) -> Result<Next> {
        let mut bytes = Vec::new();
        input.take(HEADER_LEN as u64).read_to_end(&mut bytes)?;
        ensure!(
            MAGIC.iter().zip(&bytes).all(|(a, b)| a == b),
            "the data is damaged: no JFR chunk starts here"
        );
        let Some(&header) = bytes.first_chunk::<HEADER_LEN>() else {
            return Ok(if bytes.is_empty() { Next::End } else { Next::Cut });
        };
        let word = |index: usize| u64::from_be_bytes(header.as_chunks().0[index]);
        let [major, minor] = [2, 3].map(|index| u16::from_be_bytes(header.as_chunks().0[index]));
        ensure!(
            major == 2 && header[67] & COMPRESSED_INTEGERS != 0,
            "it has JFR format {major}.{minor}, and heapsip reads the format of JDK 11 and later"
        );
        let (length, metadata_offset, ticks_per_second, being_written) =
            (word(1), word(3), word(7), header[64]);
        ensure!(length <= MAX_CHUNK_LEN, "a chunk of {length} bytes is over the limit of 2 GiB");
        ensure!(ticks_per_second != 0, "the data is damaged: a chunk's clock has no frequency");

        // Until its first flush, a chunk's header does not know its length.
        let length = if length <= HEADER_LEN as u64 { MAX_CHUNK_LEN } else { length };
        input.take(length - HEADER_LEN as u64).read_to_end(&mut bytes)?;
        Ok(Next::Chunk(Chunk {
            whole: bytes.len() as u64 == length && metadata_offset != 0 && being_written == 0,
            bytes,
            start_nanos: word(4),
            duration_nanos: word(5),
            start_ticks: word(6),
            nanos_per_tick: 1e9 / ticks_per_second as f64,
        }))
    }

    /// Calls `visit` with each event's type id and its fields, up to the last whole event.
    pub fn each_event<'a>(&'a self, mut visit: impl FnMut(u64, Input<'a>) -> Result<()>) -> Result<()> {
        let mut position = HEADER_LEN;
        while position < self.bytes.len() {
            match self.event_at(position) {
                Some((id, fields, end)) => {
                    visit(id, fields).with_context(|| format!("in the event at its byte {position}"))?;
                    position = end;
                }
                None if self.whole => bail!("the event at its byte {position} has an impossible size"),
                None => break,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn event_at(&self, position: usize) -> Option<(u64, Input<'_>, usize)> {
        let mut input = Input::new(&self.bytes, position);
        let end = position.checked_add(input.varint().ok()? as usize)?;
        let mut fields = Input::new(self.bytes.get(..end)?, input.position);
        Some((fields.varint().ok()?, fields, end))
    }

    pub fn nanos(&self, ticks: u64) -> u64 {
        (ticks as f64 * self.nanos_per_tick) as u64
    }

    /// Unix microseconds, as are `start` and `end`.
    pub fn time(&self, ticks: u64) -> u64 {
        let nanos = ticks.wrapping_sub(self.start_ticks) as i64 as f64 * self.nanos_per_tick;
        self.start_nanos.saturating_add_signed(nanos as i64) / 1000
    }

    pub fn start(&self) -> u64 {
        self.start_nanos / 1000
    }

    pub fn end(&self) -> u64 {
        self.start_nanos.saturating_add(self.duration_nanos) / 1000
    }
}
