use clap::Parser;

use super::*;
use crate::profile::builder::{Builder, SECOND};

#[derive(Parser)]
struct Line {
    #[command(flatten)]
    slice: Slice,
}

/// Ten seconds, of which second `n` allocates 2^n bytes, so that a total tells which samples are in it.
fn sliced(arguments: &str) -> Result<Profile> {
    let mut builder = Builder::default();
    for second in 0..10 {
        let (thread, stack, class) = match second {
            0 => ("main", "Main.main:3;com.acme.Cart.total:8", "java.lang.String"),
            1 => ("worker-1", "Main.main:3;com.acme.Cart.total:88;java.util.List.of:1", "byte[]"),
            _ => ("worker-12", "Main.work:5", "java.lang.String[]"),
        };
        let sample = builder.sample_on(thread, stack, class, 1 << second);
        (sample.time, sample.size) = (second * SECOND + SECOND / 2, 16 << second);
        let span = builder.second(Some(1 << second));
        span.mark =
            [(1, "warm"), (3, "done"), (5, "warm")].iter().find(|m| m.0 == second).map(|m| m.1.into());
        span.operations.insert(Default::default(), 1);
    }
    Line::parse_from(["test"].into_iter().chain(arguments.split(' '))).slice.apply(&mut builder.profile)?;
    Ok(builder.profile)
}

fn totals(arguments: &str) -> (u64, Option<u64>) {
    let profile = sliced(arguments).unwrap();
    (profile.samples.iter().map(|sample| sample.weight).sum(), profile.recordings[0].counter_bytes())
}

#[test]
fn the_last_seconds_leave_out_an_earlier_recording() {
    let mut profile = sliced("--last 1h").unwrap();
    let mut earlier = profile.recordings[0].clone();
    earlier.spans.truncate(1);
    profile.recordings.insert(0, earlier);
    profile.samples.iter_mut().skip(1).for_each(|sample| sample.recording = 1);
    Line::parse_from(["test", "--last", "2s"]).slice.apply(&mut profile).unwrap();
    assert_eq!(
        profile.recordings.iter().map(|r| r.counter_bytes()).collect::<Vec<_>>(),
        [Some(0b11_0000_0000)]
    );
    assert_eq!(profile.samples.iter().map(|sample| sample.recording).collect::<Vec<_>>(), [0, 0]);
}

#[test]
fn the_jvms_count_follows_a_range_of_time() {
    for (arguments, bytes) in [
        ("--from warm --to done", 0b1100),
        ("--from warm --to warm", 0b11_1100),
        ("--to 2s", 0b11),
        ("--last 2s", 0b11_0000_0000),
        ("--from 1.4s", 0b11_1111_1110),
        ("--last 1h", 0b11_1111_1111),
    ] {
        assert_eq!(totals(arguments), (bytes, Some(bytes)), "{arguments}");
    }
}

#[test]
fn counts_are_withheld_from_a_range_that_splits_them() {
    assert_eq!(totals("--from 1.4s --to 1.6s"), (0b10, None));
    let recording = &sliced("--from 1.4s --to 3s").unwrap().recordings[0];
    assert_eq!(recording.duration_micros(), 1_600_000);
    assert!(recording.spans.iter().all(|span| span.operations.is_empty()));
}

#[test]
fn filters_match_names_as_people_type_them() {
    for (arguments, bytes) in [
        ("--thread worker-1", 0b10),
        ("--thread worker-# --max-size 64", 0b110),
        ("--thread Worker --thread main --min-size 8k", 0b10_0000_0000),
        ("--class String", 0b1),
        ("--class byte[] --class java.*g", 0b11),
        ("--include Cart.total", 0b11),
        ("--include Cart.total:8", 0b1),
        ("--include com.acme.* --exclude java.util", 0b1),
    ] {
        assert_eq!(totals(arguments), (bytes, None), "{arguments}");
    }
}

#[test]
fn a_slice_that_cannot_be_taken_says_why() {
    for (arguments, expected) in [
        ("--from wram", "its marks are \"warm\", \"done\""),
        ("--from 5", "write 5s"),
        ("--from 1m", "covers 10.0 s"),
        ("--from done --to 1s", "--to must come after"),
        ("--event cpu", "no cpu samples"),
    ] {
        let error = sliced(arguments).unwrap_err().to_string();
        assert!(error.contains(expected), "{arguments}: {error}");
    }
}

#[test]
fn a_pool_may_be_named_with_its_own_number() {
    let matches = |pattern: &str| pattern.parse::<Pattern>().unwrap().matches_thread("io-8-exec-12");
    assert!(["io-8-exec", "io-8-exec-#", "io-#-exec-#", "io-*"].into_iter().all(matches));
    assert!(!["io-9-exec", "io-8-exec-1", "io"].into_iter().any(matches));
}
