//! Cuts each recording, with its samples and counters, to a range of time.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::{Edge, Slice};
use crate::profile::{Profile, Recording, Span};

/// The JVM's count is known only between flushes, so an edge moves to the nearest flush if that is no further
/// than the range's length over this.
const EDGE_TOLERANCE: u64 = 10;

pub fn cut(profile: &mut Profile, slice: &Slice) -> Result<()> {
    let ends = profile.recordings.iter().filter_map(|recording| recording.spans.last());
    let newest = ends.map(|span| span.end).max().unwrap_or(0);
    let mut ranges = Vec::new();
    for recording in &profile.recordings {
        let start = match (&slice.from, slice.last) {
            (Some(from), _) => from.time_in(recording, None)?,
            (None, Some(last)) => newest.saturating_sub(last.as_micros() as u64),
            (None, None) => 0,
        };
        let after = slice.from.is_some().then_some(start);
        let end = slice.to.as_ref().map_or(Ok(u64::MAX), |to| to.time_in(recording, after))?;
        ensure!(start < end, "--to must come after --from");
        ranges.push(align(recording, start..end));
    }
    let longest = profile.recordings.iter().map(Recording::duration_micros).max().unwrap_or(0);
    profile.retain(|sample| ranges[sample.recording as usize].contains(&sample.time));
    for (recording, range) in profile.recordings.iter_mut().zip(&ranges) {
        // A count given afterwards is one span of no length. It is for all of the load, which a mark may start.
        let from_mark = slice.from.as_ref().is_some_and(Edge::is_mark);
        if range.start > recording.start() && !from_mark {
            recording.spans.pop_if(|span| span.start == span.end && span.mark.is_none());
        }
        cut_recording(recording, range);
    }
    let any_time_left = profile.recordings.iter().any(|recording| !recording.spans.is_empty());
    ensure!(
        any_time_left,
        "nothing was recorded in that range: the input covers {:.1} s",
        longest as f64 / 1e6
    );
    if slice.last.is_some() {
        // A canary's directory also holds the files of its earlier starts.
        profile.drop_empty_recordings();
    }
    Ok(())
}

fn align(recording: &Recording, range: Range<u64>) -> Range<u64> {
    let (Some(first), Some(last)) = (recording.spans.first(), recording.spans.last()) else { return range };
    let tolerance = range.end.min(last.end).saturating_sub(range.start.max(first.start)) / EDGE_TOLERANCE;
    let nearest_flush = |time: u64| {
        let counted = recording.spans.iter().filter(|span| span.counter_bytes.is_some());
        let edges =
            counted.filter(|span| span.start < time && time < span.end).flat_map(|s| [s.start, s.end]);
        let nearest = edges.min_by_key(|edge| edge.abs_diff(time));
        nearest.filter(|edge| edge.abs_diff(time) <= tolerance).unwrap_or(time)
    };
    nearest_flush(range.start)..nearest_flush(range.end)
}

fn cut_recording(recording: &mut Recording, range: &Range<u64>) {
    recording.start_before_slice = Some(recording.start());
    recording.ends_with_slice = recording.spans.last().is_some_and(|span| range.end < span.end);
    // What a batch reports bears the time of the batch's end.
    let ends_within = |time: u64| range.start < time && time <= range.end;
    recording.spans.retain(|span| ends_within(span.end) || (span.start < range.end && range.end < span.end));
    let is_split = |span: &Span| span.start < range.start || range.end < span.end;
    let counts_are_split = recording.spans.iter().any(|span| is_split(span) && !span.operations.is_empty());
    for span in &mut recording.spans {
        if counts_are_split {
            span.operations.clear();
        }
        if is_split(span) {
            span.counter_bytes = None;
            span.mark.take_if(|_| range.end < span.end);
            (span.start, span.end) = (span.start.max(range.start), span.end.min(range.end));
        }
    }
    recording.pauses.retain(|pause| range.contains(&pause.start));
    recording.stalls.retain(|stall| range.contains(&stall.start));
    recording.losses.retain(|loss| ends_within(loss.time));
    recording.ended_threads.retain(|&(time, _)| ends_within(time));
}
