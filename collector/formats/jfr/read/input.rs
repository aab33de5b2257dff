//! JFR's numbers and strings.

use std::borrow::Cow;

use anyhow::{Result, bail};

use crate::formats::jfr::UTF8_STRING;

/// A place in a chunk. Positions count from the chunk's first byte.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    bytes: &'a [u8],
    pub position: usize,
}

pub enum Text<'a> {
    Inline(Cow<'a, str>),
    /// A key into the pool of `java.lang.String`.
    Pooled(u64),
}

const NULL_STRING: u8 = 0;
const EMPTY_STRING: u8 = 1;
const POOLED_STRING: u8 = 2;
const UTF16_STRING: u8 = 4;
const LATIN1_STRING: u8 = 5;

#[cold]
fn overrun() -> anyhow::Error {
    anyhow::anyhow!("a value runs past the end of its event")
}

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8], position: usize) -> Self {
        Input { bytes, position }
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8> {
        let Some(&byte) = self.bytes.get(self.position) else { return Err(overrun()) };
        self.position += 1;
        Ok(byte)
    }

    /// Seven bits a byte, lowest first, except that a ninth byte gives all eight.
    #[inline(always)]
    pub fn varint(&mut self) -> Result<u64> {
        let mut value = 0;
        for shift in (0..8).map(|index| index * 7) {
            let byte = self.byte()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Ok(value | u64::from(self.byte()?) << 56)
    }

    /// The number of items that follow. Each takes a byte at least, so a false count is caught here.
    pub fn count(&mut self) -> Result<usize> {
        let count = self.varint()?;
        if count > (self.bytes.len() - self.position) as u64 { Err(overrun()) } else { Ok(count as usize) }
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let bytes = self.bytes.get(self.position..self.position + length).ok_or_else(overrun)?;
        self.position += length;
        Ok(bytes)
    }

    /// Up to the end of the event.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.position..).unwrap_or_default()
    }

    /// Null reads as empty.
    pub fn text(&mut self) -> Result<Text<'a>> {
        Ok(Text::Inline(match self.byte()? {
            NULL_STRING | EMPTY_STRING => "".into(),
            POOLED_STRING => return Ok(Text::Pooled(self.varint()?)),
            UTF8_STRING => {
                let length = self.count()?;
                // The JVM writes its symbols in modified UTF-8.
                let bytes = self.take(length)?;
                cesu8::from_java_cesu8(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes))
            }
            UTF16_STRING => {
                let units = (0..self.count()?).map(|_| Ok(self.varint()? as u16));
                String::from_utf16_lossy(&units.collect::<Result<Vec<u16>>>()?).into()
            }
            LATIN1_STRING => {
                let length = self.count()?;
                self.take(length)?.iter().map(|&byte| char::from(byte)).collect::<String>().into()
            }
            other => bail!("a string has the unknown encoding {other}"),
        }))
    }

    pub fn skip_text(&mut self) -> Result<()> {
        if self.bytes.get(self.position) == Some(&UTF8_STRING) {
            self.position += 1;
            let length = self.count()?;
            self.take(length).map(drop)
        } else {
            self.text().map(drop)
        }
    }
}
