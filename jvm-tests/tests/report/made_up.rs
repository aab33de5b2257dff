//! Captures that no JVM would write on demand.

use std::path::{Path, PathBuf};

use heapsip_proto::framing;
use heapsip_proto::wire::{Batch, End, Frames, Header, Method, Samples, Span, Stacks, Thread};

pub const BYTES_PER_BATCH: u64 = 1_000_000;
const SECOND: u64 = 1_000_000;

/// One second in which stack 2 allocates `BYTES_PER_BATCH`.
pub fn batch(sequence: u64) -> Batch {
    let start = sequence * SECOND;
    let counter_bytes = Some(BYTES_PER_BATCH);
    Batch {
        sequence,
        samples: Some(Samples {
            time_delta: vec![start as i64],
            stack: vec![2],
            class: vec![1],
            thread: vec![1],
            operation: vec![0],
            size: vec![100],
            count: vec![1000],
            bytes: vec![BYTES_PER_BATCH],
            deviation: vec![31_000],
        }),
        spans: vec![Span {
            start,
            end: start + SECOND,
            counter_bytes,
            interval_bytes: 1000,
            ..Span::default()
        }],
        ..Batch::default()
    }
}

/// A batch that starts a segment, in which everything is called `name`.
pub fn opening(sequence: u64, name: &str) -> Batch {
    Batch {
        header: Some(Header { recording: 7, start_unix_micros: 1_800_000_000 * SECOND, ..Header::default() }),
        methods: vec![Method { class: name.into(), name: name.into(), ..Method::default() }],
        frames: Some(Frames { method: vec![1, 1], line: vec![1, 2] }),
        stacks: Some(Stacks { parent: vec![0], length: vec![2], frames: vec![1, 2] }),
        classes: vec![name.into()],
        threads: vec![Thread { name: name.into(), r#virtual: false }],
        ..batch(sequence)
    }
}

pub fn ending(batch: Batch, end: End) -> Batch {
    Batch { end: Some(end.into()), ..batch }
}

/// One stack of this many frames.
pub fn deep(frames: u32) -> Batch {
    let stacks = Stacks { parent: vec![0], length: vec![frames], frames: vec![1; frames as usize] };
    let mut batch = Batch { stacks: Some(stacks), ..opening(0, "A") };
    batch.samples.as_mut().unwrap().stack = vec![frames];
    batch
}

pub fn capture(batches: &[Batch]) -> Vec<u8> {
    let frames: Vec<Vec<u8>> = batches.iter().map(framing::encode).collect();
    [framing::preamble().to_vec(), frames.concat()].concat()
}

pub fn write(directory: &Path, name: &str, batches: &[Batch]) -> PathBuf {
    let path = directory.join(name);
    std::fs::write(&path, capture(batches)).unwrap();
    path
}
