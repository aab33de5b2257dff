//! Length-prefixed, checksummed and compressed frames, and the preamble that opens a capture.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read};

use prost::Message;
use prost::encoding::{self, DecodeContext, WireType};

const MAGIC: &[u8; 8] = b"HEAPSIP\0";
pub const FORMAT_VERSION: u32 = 1;
pub const PREAMBLE_LEN: usize = 12;
pub const FRAME_HEADER_LEN: usize = 16;
/// The limit on a frame's message, before or after compression.
pub const MAX_MESSAGE_LEN: usize = 16 << 20;
/// A message that would compress further is stored as it is, so that a small file never unpacks to a huge one.
const MAX_EXPANSION: usize = 32;
/// Two bytes can stand for an entry that takes a hundred once decoded.
const MAX_ENTRIES: usize = 1 << 18;

/// A message's fields whose own entries count too.
struct Nested(&'static [(u32, Nested)]);
/// `Batch.header.jvm`, for its flags, and `Batch.live`.
const NESTED_IN_BATCH: Nested = Nested(&[(1, Nested(&[(6, Nested(&[]))])), (16, Nested(&[]))]);

#[derive(Debug)]
pub enum Error {
    /// The input ends inside the preamble or a frame.
    Cut,
    Foreign,
    Version(u32),
    Damaged(&'static str),
    Io(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Cut => write!(f, "the data ends in the middle of a frame"),
            Error::Foreign => write!(f, "this is not a heapsip capture"),
            Error::Version(version) => write!(
                f,
                "it has format version {version}, and this heapsip reads version {FORMAT_VERSION}: upgrade heapsip"
            ),
            Error::Damaged(cause) => write!(f, "the data is damaged: {cause}"),
            Error::Io(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

/// The first bytes of every capture file and of every connection to a collector.
pub fn preamble() -> [u8; PREAMBLE_LEN] {
    let mut bytes = [0; PREAMBLE_LEN];
    bytes[..8].copy_from_slice(MAGIC);
    bytes[8..].copy_from_slice(&FORMAT_VERSION.to_le_bytes());
    bytes
}

pub fn read_preamble(input: &mut impl Read) -> Result<(), Error> {
    let mut bytes = Vec::new();
    read_up_to(input, PREAMBLE_LEN, &mut bytes)?;
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(Error::Foreign);
    }
    if bytes.len() < PREAMBLE_LEN {
        return Err(Error::Cut);
    }
    match word(&bytes, 2) {
        FORMAT_VERSION => Ok(()),
        other => Err(Error::Version(other)),
    }
}

/// One whole frame.
pub fn encode(message: &impl Message) -> Vec<u8> {
    let plain = message.encode_to_vec();
    let compressed = lz4_flex::block::compress(&plain);
    let helps = compressed.len() < plain.len() && plain.len() <= compressed.len() * MAX_EXPANSION;
    let packed = if helps { &compressed } else { &plain };
    let mut frame = Vec::with_capacity(FRAME_HEADER_LEN + packed.len());
    for field in [packed.len() as u32, plain.len() as u32, crc32fast::hash(packed)] {
        frame.extend(field.to_le_bytes());
    }
    // The header has a checksum of its own, so that a damaged length is not taken for a cut.
    frame.extend(crc32fast::hash(&frame).to_le_bytes());
    frame.extend(packed);
    frame
}

/// The whole length of the frame that starts with `header`.
pub fn frame_len(header: &[u8; FRAME_HEADER_LEN]) -> Result<usize, Error> {
    if crc32fast::hash(&header[..12]) != word(header, 3) {
        return Err(Error::Damaged("a frame's header fails its checksum"));
    }
    let (packed, plain) = (word(header, 0) as usize, word(header, 1) as usize);
    if packed.max(plain) > MAX_MESSAGE_LEN {
        return Err(Error::Damaged("a frame is over the limit of 16 MiB"));
    }
    if plain > packed * MAX_EXPANSION {
        return Err(Error::Damaged("a frame unpacks past the limit of 32 times its size"));
    }
    Ok(FRAME_HEADER_LEN + packed)
}

/// Replaces `frame` with the next frame's bytes. Returns false at a clean end of input.
pub fn read_frame(input: &mut impl Read, frame: &mut Vec<u8>) -> Result<bool, Error> {
    frame.clear();
    read_up_to(input, FRAME_HEADER_LEN, frame)?;
    if frame.is_empty() {
        return Ok(false);
    }
    let length = frame_len(frame.first_chunk().ok_or(Error::Cut)?)?;
    read_up_to(input, length - FRAME_HEADER_LEN, frame)?;
    if frame.len() < length { Err(Error::Cut) } else { Ok(true) }
}

/// The message in one whole frame.
pub fn decode<M: Message + Default>(frame: &[u8]) -> Result<M, Error> {
    let length = frame_len(frame.first_chunk().ok_or(Error::Cut)?)?;
    let packed = frame.get(FRAME_HEADER_LEN..length).ok_or(Error::Cut)?;
    if crc32fast::hash(packed) != word(frame, 2) {
        return Err(Error::Damaged("a frame fails its checksum"));
    }
    let plain = match word(frame, 1) as usize {
        length if length == packed.len() => Cow::Borrowed(packed),
        length => lz4_flex::block::decompress(packed, length)
            .map_err(|_| Error::Damaged("a frame does not decompress"))?
            .into(),
    };
    if count_entries(&plain, &NESTED_IN_BATCH).is_some_and(|entries| entries > MAX_ENTRIES) {
        return Err(Error::Damaged("a frame is over the limit of 262,144 entries"));
    }
    M::decode(&*plain).map_err(|_| Error::Damaged("a frame holds no valid message"))
}

/// Stops counting past the limit. None if the message is malformed before that.
fn count_entries(mut message: &[u8], nested: &Nested) -> Option<usize> {
    let mut entries = 0;
    while !message.is_empty() && entries <= MAX_ENTRIES {
        let (field, kind) = encoding::decode_key(&mut message).ok()?;
        if kind == WireType::LengthDelimited
            && let Some((_, inner)) = nested.0.iter().find(|(number, _)| *number == field)
        {
            let length = encoding::decode_varint(&mut message).ok()?;
            entries += count_entries(message.split_off(..length as usize)?, inner)?;
        } else {
            encoding::skip_field(kind, field, &mut message, DecodeContext::default()).ok()?;
        }
        entries += 1;
    }
    Some(entries)
}

/// The next message, or None at a clean end of input.
pub fn read<M: Message + Default>(input: &mut impl Read) -> Result<Option<M>, Error> {
    let mut frame = Vec::new();
    read_frame(input, &mut frame)?.then(|| decode(&frame)).transpose()
}

/// Grows `bytes` only as data arrives, so that a claimed length costs nothing.
fn read_up_to(input: &mut impl Read, count: usize, bytes: &mut Vec<u8>) -> Result<(), Error> {
    input.take(count as u64).read_to_end(bytes).map(drop).map_err(Error::Io)
}

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks::<4>().0[index])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::Batch;

    fn frame() -> (Batch, Vec<u8>) {
        let batch = Batch { sequence: 7, classes: vec!["byte[]".into(); 40], ..Batch::default() };
        let frame = encode(&batch);
        (batch, frame)
    }

    #[test]
    fn frames_round_trip_and_every_cut_is_a_cut() {
        let (batch, frame) = frame();
        assert_eq!(read(&mut &frame[..]).unwrap(), Some(batch));
        assert!(read::<Batch>(&mut &frame[..0]).unwrap().is_none());
        for end in 1..frame.len() {
            assert!(matches!(read::<Batch>(&mut &frame[..end]), Err(Error::Cut)));
        }
        assert_eq!(decode::<Batch>(&encode(&Batch::default())).unwrap(), Batch::default());
    }

    #[test]
    fn every_flipped_bit_is_damage() {
        let (_, frame) = frame();
        for bit in 0..frame.len() * 8 {
            let mut flipped = frame.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(matches!(read::<Batch>(&mut &flipped[..]), Err(Error::Damaged(_))));
        }
    }

    #[test]
    fn an_oversized_frame_is_refused_from_its_header() {
        for (packed, plain) in [(MAX_MESSAGE_LEN as u32 + 1, 1), (10, 1 << 20), (1 << 20, u32::MAX)] {
            let mut header = [packed, plain, 0].map(u32::to_le_bytes).concat();
            header.extend(crc32fast::hash(&header).to_le_bytes());
            assert!(matches!(read::<Batch>(&mut &header[..]), Err(Error::Damaged(_))));
        }
    }

    #[test]
    fn too_many_entries_are_refused_before_any_is_built() {
        let methods = |count| Batch { methods: vec![Default::default(); count], ..Batch::default() };
        let live = crate::wire::Live { objects: vec![Default::default(); MAX_ENTRIES], ..Default::default() };
        assert!(decode::<Batch>(&encode(&methods(MAX_ENTRIES))).is_ok());
        for batch in [methods(MAX_ENTRIES + 1), Batch { live: Some(live), ..Batch::default() }] {
            assert!(decode::<Batch>(&encode(&batch)).unwrap_err().to_string().contains("262,144"));
        }
    }

    #[test]
    fn the_preamble_tells_cut_foreign_and_newer_files_apart() {
        assert!(read_preamble(&mut &preamble()[..]).is_ok());
        assert!(matches!(read_preamble(&mut &preamble()[..5]), Err(Error::Cut)));
        assert!(matches!(read_preamble(&mut &b"PK"[..]), Err(Error::Foreign)));
        assert!(matches!(read_preamble(&mut &b"HEAPSIP\0\x09\0\0\0"[..]), Err(Error::Version(9))));
    }
}
