//! Inputs, counts and ranges as people give them.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use heapsip_proto::wire::End;
use jvm_harness::{Run, heapsip, report};
use tempfile::{TempDir, tempdir};

use crate::bytes;
use crate::made_up::{BYTES_PER_BATCH, batch, ending, opening, write};

/// Holds `app.heapsip`: three seconds, with the mark `2s` after the first.
fn marked() -> TempDir {
    let (directory, mut first) = (tempdir().unwrap(), opening(0, "A"));
    first.spans[0].mark = "2s".into();
    write(directory.path(), "app.heapsip", &[first, batch(1), ending(batch(2), End::JvmExit)]);
    directory
}

fn command(directory: &TempDir, line: &str) -> Command {
    let mut command = heapsip();
    command.args(line.split(' ')).current_dir(directory);
    command
}

#[test]
fn a_dash_reads_standard_input() {
    let directory = marked();
    command(&directory, "export app.heapsip -o app.jfr").succeed();
    let input = |name: &str| File::open(directory.path().join(name)).unwrap();
    for (line, name) in [
        ("report - --format json", "app.heapsip"),
        ("report - --format json", "app.jfr"),
        ("export - --format collapsed --output=-", "app.heapsip"),
        ("diff app.heapsip -", "app.heapsip"),
        ("check --base - --new app.heapsip --max-increase 50%", "app.heapsip"),
    ] {
        let named: Vec<&str> = line.split(' ').map(|word| if word == "-" { name } else { word }).collect();
        let piped = command(&directory, line).stdin(input(name)).succeed();
        assert_eq!(piped, command(&directory, &named.join(" ")).succeed(), "{line}");
    }
    let text = command(&directory, "report -").stdin(input("app.heapsip")).succeed();
    assert!(text.ends_with("heapsip export - -o profile.html\n"), "{text}");
    assert!(command(&directory, "diff - -").stdin(input("app.heapsip")).fail(2).contains("only once"));
    assert!(report(Path::new("-"), &[])["warnings"][0].as_str().unwrap().contains("standard input is cut"));
}

#[test]
fn a_mark_that_is_named_like_a_time_needs_a_prefix() {
    let directory = marked();
    for option in ["--from", "--to"] {
        let message = command(&directory, &format!("report app.heapsip {option} 2s")).fail(2);
        assert!(message.contains("write time:2s or mark:2s"), "{message}");
    }
    let seconds = |to| bytes(&report(&directory.path().join("app.heapsip"), &["--to", to])) / BYTES_PER_BATCH;
    assert_eq!(["mark:2s", "time:2s", "1s"].map(seconds), [1, 2, 1]);
    let per = |to: &str| command(&directory, &format!("diff app.heapsip app.heapsip --to {to}")).succeed();
    assert!(per("mark:2s").contains("per run") && per("time:2s").contains("per second"));
}

#[test]
fn the_header_tells_where_a_slice_ends() {
    let directory = marked();
    for (slice, expected) in
        [("--to 1s", "the slice's end"), ("--from 1s", "the JVM's exit"), ("--to 1m", "the JVM's exit")]
    {
        let text = command(&directory, &format!("report app.heapsip {slice}")).succeed();
        assert!(text.contains(&format!("until {expected}")), "{slice}: {text}");
    }
}

#[test]
fn counts_take_separators_and_their_errors_say_what_to_write() {
    let directory = marked();
    assert_eq!(report(&directory.path().join("app.heapsip"), &["--ops", "40,000"])["operations"], 40_000);
    for (line, expected) in [
        ("report app.heapsip --ops 0", "divided by 0 operations"),
        ("run --ops 0 -- true", "divided by 0 operations"),
        ("diff app.heapsip app.heapsip --ops 40k", "write one like"),
        ("check --new app.heapsip --new-ops 40,500", "one count or 2"),
        ("report app.heapsip --top all", "not a whole number"),
        ("status shop", "heapsip ps"),
    ] {
        let message = command(&directory, line).fail(2);
        assert!(message.contains(expected), "{line}: {message}");
    }
}

#[test]
fn saving_a_baseline_prints_no_table_of_budgets() {
    let text = command(&marked(), "check --new app.heapsip --save-baseline baseline.json").succeed();
    assert!(text.contains("pass") && !text.contains("verdict"), "{text}");
}

#[test]
fn a_baseline_that_was_edited_by_hand_is_refused_with_the_place() {
    let directory = marked();
    for (contents, expected) in [
        ("// ours\n{}", "expected value at line 1"),
        ("{\n\"heapsip_baseline\": 1,\n\"by\": \"Caller\",\n\"slice\": []\n}", "at line 3"),
    ] {
        fs::write(directory.path().join("baseline.json"), contents).unwrap();
        let message = command(&directory, "diff baseline.json app.heapsip").fail(2);
        assert!(message.contains("not a sound baseline") && message.contains(expected), "{message}");
    }
}
