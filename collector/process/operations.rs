//! Stores a count of operations in a finished capture.

use std::fs::File;
use std::io::BufReader;
use std::os::unix::fs::FileExt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use heapsip_proto::framing;
use heapsip_proto::wire::{Batch, End, Span};

/// Appends a batch whose one span, of no length and at the window's end, counts `operations` without a
/// label. A count stored this way before is replaced.
pub fn store_count(capture: &Path, operations: u64) -> Result<()> {
    append(capture, operations).with_context(|| format!("cannot count operations in {}", capture.display()))
}

fn append(capture: &Path, operations: u64) -> Result<()> {
    let file = File::options().read(true).write(true).open(capture)?;
    file.lock()?;
    let mut input = BufReader::new(&file);
    framing::read_preamble(&mut input)?;
    let (mut last, mut last_span, mut length) = (Batch::default(), Span::default(), framing::PREAMBLE_LEN);
    let mut frame = Vec::new();
    while framing::read_frame(&mut input, &mut frame)? {
        let batch: Batch = framing::decode(&frame)?;
        let count = batch.spans.first().and_then(|span| span.operations.get(&0));
        if count.is_some_and(|&count| batch == count_after(&last, &last_span, count)) {
            break;
        }
        let is_first = length == framing::PREAMBLE_LEN;
        ensure!(!is_first || batch.sequence == 0, "it holds only the later part of its recording");
        let counted = batch.spans.iter().flat_map(|span| span.operations.values()).any(|&count| count > 0);
        ensure!(!counted, "the application counted its own, through heapsip.jar");
        length += frame.len();
        last_span = batch.spans.last().cloned().unwrap_or(last_span);
        last = batch;
    }
    match last.end.map(End::try_from) {
        None => bail!("it has no end record; stop the JVM, or its capture with `heapsip stop PID`, first"),
        Some(Ok(End::MaxSize)) => bail!("maxsize cut it short, so it does not cover them all"),
        Some(Ok(End::Rotated)) => bail!("it holds only one period of its recording"),
        Some(_) => {}
    }
    let frame = framing::encode(&count_after(&last, &last_span, operations));
    file.set_len(length as u64)?;
    file.write_all_at(&frame, length as u64).or_else(|error| file.set_len(length as u64).and(Err(error)))?;
    Ok(())
}

fn count_after(last: &Batch, last_span: &Span, operations: u64) -> Batch {
    let span = Span {
        start: last_span.end,
        end: last_span.end,
        mark: String::new(),
        counter_bytes: last_span.counter_bytes.and(Some(0)),
        interval_bytes: last_span.interval_bytes,
        operations: [(0, operations)].into(),
    };
    Batch { sequence: last.sequence.saturating_add(1), spans: vec![span], end: last.end, ..Batch::default() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use heapsip_proto::wire::Header;

    fn capture(end: Option<End>) -> tempfile::NamedTempFile {
        let batch = Batch {
            header: Some(Header::default()),
            spans: vec![Span { end: 1000, counter_bytes: Some(64), ..Span::default() }],
            end: end.map(Into::into),
            ..Batch::default()
        };
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, [&framing::preamble()[..], &framing::encode(&batch)].concat()).unwrap();
        file
    }

    #[test]
    fn the_latest_count_stands_and_nothing_else_changes() {
        let file = capture(Some(End::JvmExit));
        store_count(file.path(), 1_000_000).unwrap();
        store_count(file.path(), 7).unwrap();
        let recording = &crate::formats::load(&[file.path().into()]).unwrap().recordings[0];
        assert_eq!(recording.spans.iter().flat_map(|span| span.operations.values()).sum::<u64>(), 7);
        assert_eq!((recording.duration_micros(), recording.counter_bytes()), (1000, Some(64)));
        assert_eq!((recording.end, recording.missing_batches), (Some(End::JvmExit), 0));
    }

    #[test]
    fn a_capture_that_covers_only_part_of_the_work_is_refused() {
        for end in [None, Some(End::MaxSize), Some(End::Rotated)] {
            assert!(store_count(capture(end).path(), 7).is_err(), "{end:?}");
        }
    }
}
