//! JFR in and out, checked against other people's readers, and `--jfr`.

mod export;
mod import;
mod readers;
mod recorder;

use std::path::Path;

use jvm_harness::{Jdk, Run, report, row_bytes};
use readers::Weights;

const SMALL_HEAP: &str = "-Xmx64m";

/// Runs some rounds of Contended, in `directory`.
fn contended(jdk: &Jdk, directory: &Path, flags: &[&str]) {
    jdk.program("Contended", &[&[SMALL_HEAP], flags].concat()).arg("8").current_dir(directory).succeed();
}

/// The rows of a JSON report.
fn ours(file: &Path, arguments: &[&str]) -> Weights {
    let report = report(file, arguments);
    let rows = report["rows"].as_array().unwrap().iter();
    rows.map(|row| (row["name"].as_str().unwrap().into(), row["bytes"].as_u64().unwrap())).collect()
}

/// Checks that the CPU and lock events of Contended are at the sites that it has for them.
fn assert_evidence(file: &Path) {
    let cpu = report(file, &["--event", "cpu", "--by", "method"]);
    assert_eq!(cpu["rows"][0]["name"], "Contended.burn", "{cpu}");
    let locks = report(file, &["--event", "lock", "--by", "stack"]);
    let window = locks["duration_seconds"].as_f64().unwrap() * 1e9;
    for waiter in ["Contended.enterMonitor", "Contended.takeLock"] {
        assert!((25e6..window).contains(&row_bytes(&locks, waiter)), "{waiter}: {locks}");
    }
    let classes = ours(file, &["--event", "lock", "--by", "class"]);
    assert!(classes.contains_key("Contended$Ledger"), "{classes:?}");
    assert!(!classes.keys().any(|class| class.contains("Condition")), "idling is no lock wait: {classes:?}");
}
