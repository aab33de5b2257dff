//! JFR's numbers, strings and size-prefixed events.

use crate::formats::jfr::UTF8_STRING;

#[derive(Default)]
pub struct Output(pub Vec<u8>);

impl Output {
    /// Seven bits a byte, lowest first, except that a ninth byte takes all eight.
    #[inline]
    pub fn varint(&mut self, mut value: u64) -> &mut Self {
        for _ in 0..8 {
            if value < 0x80 {
                break;
            }
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
        self
    }

    /// A boolean of 0 or 1 is spelt as that number is.
    #[inline]
    pub fn varints(&mut self, values: &[u64]) -> &mut Self {
        values.iter().fold(self, |output, &value| output.varint(value))
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0.push(UTF8_STRING);
        self.varint(text.len() as u64).0.extend(text.as_bytes());
        self
    }

    #[inline]
    pub fn event(&mut self, id: u64, fields: impl FnOnce(&mut Output) -> &mut Output) {
        self.event_with_tail(id, 0, fields);
    }

    /// An event whose last `tail_len` bytes are written from elsewhere.
    #[inline]
    pub fn event_with_tail(
        &mut self,
        id: u64,
        tail_len: usize,
        fields: impl FnOnce(&mut Output) -> &mut Output,
    ) {
        let start = self.0.len();
        fields(self.varints(&[0, id]));
        let size = self.0.len() - start + tail_len;
        if size < 0x80 {
            self.0[start] = size as u8;
        } else {
            // The size counts its own bytes, so it is padded to a known length.
            let padded = [0, 1, 2, 3, 4]
                .map(|index| ((size + 4) >> (7 * index)) as u8 & 0x7f | u8::from(index < 4) << 7);
            self.0.splice(start..=start, padded);
        }
    }
}
