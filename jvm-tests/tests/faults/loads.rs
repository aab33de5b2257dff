//! Applications that would fill any table. `cargo bench --bench soak` runs these for longer.

use jvm_harness::{Jdk, Run, agent_flag, assert_near, jdks, report};
use serde_json::Value;

/// Runs under the smallest memory cap, and checks that it holds and that the bytes add up.
fn endure(jdk: &Jdk, load: &str, rounds: u32, interval: &str) -> Value {
    let directory = tempfile::tempdir().unwrap();
    let capture = directory.path().join("app.heapsip");
    let agent = agent_flag(&capture, &format!("interval={interval},memory=4m"));
    let mut jvm = jdk.stress(&[&agent, "-Xmx512m"], &[load]).start();
    jvm.expect(&format!("round {load} {rounds}"));
    assert!(jvm.wait().success(), "{}", jvm.stderr());
    let report = report(&capture, &["--by", "class", "--top", "1"]);
    let context = format!("JDK {} {load}: {} {}", jdk.version, report["effort"], report["losses"]);
    assert!(report["effort"]["memory_bytes"].as_u64() <= Some(4 << 20), "{context}");
    assert_eq!(
        (&report["complete"], &report["effort"]["mismatches"]),
        (&true.into(), &0.into()),
        "{context}"
    );
    assert_near(report["bytes"].as_f64().unwrap(), report["counter_bytes"].as_f64().unwrap(), 0.06);
    assert_eq!(jvm.stderr(), "");
    report
}

#[test]
fn ten_thousand_live_threads() {
    endure(Jdk::newest(), "live-threads", 1, "2k");
}

#[test]
fn a_hundred_thousand_short_threads_with_distinct_names() {
    endure(Jdk::newest(), "short-threads", 128, "8k");
}

#[test]
fn a_million_virtual_threads() {
    for jdk in Jdk::since(21) {
        endure(jdk, "million-virtual", 1, "128k");
    }
}

#[test]
fn stacks_of_ten_thousand_frames() {
    let report = endure(Jdk::newest(), "deep", 16_384, "8k");
    assert_eq!(
        report["losses"].as_array().unwrap().iter().filter(|loss| loss["kind"] == "cut stacks").count(),
        1
    );
}

#[test]
fn endless_new_stacks() {
    endure(Jdk::newest(), "stacks", 256, "16k");
}

#[test]
fn endless_class_loading_and_unloading() {
    for jdk in [&jdks()[0], Jdk::newest()] {
        endure(jdk, "classes", 64, "8k");
    }
}

#[test]
fn stack_overflows() {
    for jdk in jdks() {
        endure(jdk, "overflow", 64, "16k");
    }
}
