//! A chunk's constants. Each is only located at first, and decoded if an event refers to it.

use std::borrow::Cow;
use std::cell::Cell;

use anyhow::{Context, Result};
use foldhash::HashMap;

use super::chunk::Chunk;
use super::input::{Input, Text};
use super::metadata::{Metadata, Record};

/// Many constants may share one long string, and each gets a copy. Real chunks stay below 3.
const MAX_NAME_BYTES_PER_BYTE: usize = 64;

pub struct Pools<'a> {
    pub bytes: &'a [u8],
    pub metadata: &'a Metadata,
    /// For each type, the position of each key's value.
    positions: Vec<HashMap<u64, u32>>,
    strings: Pool,
    symbols: Pool,
    name_bytes_left: Cell<usize>,
}

/// The index of the pool's type, if the chunk has that type.
pub type Pool = Option<usize>;

impl<'a> Pools<'a> {
    pub fn index(chunk: &'a Chunk, metadata: &'a Metadata, checkpoints: Vec<Input<'a>>) -> Result<Self> {
        let mut positions = vec![HashMap::default(); metadata.types.len()];
        for mut input in checkpoints {
            for _start_duration_and_previous in 0..3 {
                input.varint()?;
            }
            let _kind = input.byte()?;
            for _ in 0..input.count()? {
                let pool = metadata.index(input.varint()?).context("a constant has an undefined type")?;
                for _ in 0..input.count()? {
                    positions[pool].entry(input.varint()?).or_insert(input.position as u32);
                    metadata.skip(metadata.types[pool].layout, &mut input, 0)?;
                }
            }
        }
        Ok(Pools {
            bytes: &chunk.bytes,
            metadata,
            positions,
            strings: metadata.named("java.lang.String"),
            symbols: metadata.named("jdk.types.Symbol"),
            name_bytes_left: Cell::new(chunk.bytes.len() * MAX_NAME_BYTES_PER_BYTE),
        })
    }

    fn locate(&self, pool: Pool, key: u64) -> Option<Input<'a>> {
        Some(Input::new(self.bytes, *self.positions[pool?].get(&key)? as usize))
    }

    pub fn get(&self, pool: Pool, key: u64) -> Result<Option<Record<'a>>> {
        let (Some(index), Some(mut input)) = (pool, self.locate(pool, key)) else { return Ok(None) };
        let start = input.position;
        let record = self.metadata.record(index, &mut input)?;
        // A constant may be decoded again and again, so its length counts as its names do.
        self.charge(input.position - start)?;
        Ok(Some(record))
    }

    /// A string field; empty if it is null or missing.
    pub fn text(&self, record: &Record, field: &str) -> Result<Cow<'a, str>> {
        let Some(position) = record.text_position(field) else { return Ok("".into()) };
        let mut text = Input::new(self.bytes, position).text()?;
        if let Text::Pooled(key) = text
            && let Some(mut input) = self.locate(self.strings, key)
        {
            text = input.text()?;
        }
        let Text::Inline(text) = text else { return Ok("".into()) };
        self.charge(text.len())?;
        Ok(text)
    }

    /// A string field of a constant; empty if the constant is missing.
    pub fn text_of(&self, pool: Pool, key: u64, field: &str) -> Result<Cow<'a, str>> {
        self.get(pool, key)?.map_or(Ok("".into()), |record| self.text(&record, field))
    }

    pub fn symbol(&self, record: &Record, field: &str) -> Result<Cow<'a, str>> {
        self.text_of(self.symbols, record.number(field), "string")
    }

    fn charge(&self, bytes: usize) -> Result<()> {
        let left = self.name_bytes_left.get().checked_sub(bytes).with_context(|| {
            format!("its names expand past the limit of {MAX_NAME_BYTES_PER_BYTE} times the chunk's size")
        })?;
        self.name_bytes_left.set(left);
        Ok(())
    }
}
