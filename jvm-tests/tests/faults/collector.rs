//! A collector that is absent, frozen, killed or restarted.

use std::path::Path;

use jvm_harness::{Jdk, MIB, Puppet, Run, Running, assert_near, eventually, heapsip, report, row_bytes};
use serde_json::Value;

const OPTIONS: Option<&str> = Some("collector=heapsip.sock,interval=16k");

fn collect(directory: &Path, captures: &str) -> Running {
    heapsip().args(["collect", "--listen", "heapsip.sock", "--dir", captures]).current_dir(directory).start()
}

fn await_site(puppet: &Puppet, captures: &str, site: &str, mib: f64) -> Value {
    puppet.await_report(captures, |report| row_bytes(report, site) > 0.93 * mib * MIB)
}

fn gap_bytes(report: &Value) -> f64 {
    let losses = report["losses"].as_array().unwrap().iter();
    losses
        .filter(|loss| loss["kind"] == "gaps in the stream")
        .map(|loss| loss["bytes"].as_f64().unwrap())
        .sum()
}

#[test]
fn what_came_before_the_collector_waits_for_it() {
    let mut puppet = Puppet::start(Jdk::newest(), OPTIONS, &[]);
    puppet.order("first 128");
    puppet.await_message("cannot reach the collector");
    let _collector = collect(puppet.directory.path(), "one");
    assert_eq!(await_site(&puppet, "one", "Puppet.first", 128.0)["lost_samples"], 0);
    assert!(puppet.wait().success());
    assert_eq!(report(&puppet.path("one"), &[])["complete"], true);
    assert_eq!(puppet.stderr().lines().count(), 1, "{}", puppet.stderr());
}

#[test]
fn a_collector_that_never_comes_is_reported_at_exit() {
    let mut puppet = Puppet::start(Jdk::newest(), OPTIONS, &[]);
    puppet.order("first 16");
    assert!(puppet.wait().success());
    assert!(puppet.stderr().contains("never reached the collector"));
}

#[test]
fn a_frozen_then_killed_collector_loses_nothing_uncounted_and_its_successor_stands_alone() {
    let mut puppet = Puppet::start(Jdk::newest(), OPTIONS, &[]);
    let mut collector = collect(puppet.directory.path(), "one");
    puppet.order("second 128");
    await_site(&puppet, "one", "Puppet.second", 128.0);
    collector.signal(libc::SIGSTOP);
    puppet.order("first 512");
    drop(collector);

    let _collector = collect(puppet.directory.path(), "two");
    puppet.await_report("two", |report| report["duration_seconds"].as_f64() > Some(1.0));
    puppet.order("second 256");
    assert!(puppet.wait().success());
    let [one, two] = ["one", "two"].map(|captures| report(&puppet.path(captures), &[]));
    assert_eq!(two["complete"], true);
    assert_near(row_bytes(&two, "Puppet.second"), 256.0 * MIB, 0.08);
    let told = one["bytes"].as_f64().unwrap() + two["bytes"].as_f64().unwrap() + gap_bytes(&two);
    assert_near(told, 896.0 * MIB, 0.03);
}

#[test]
fn a_frozen_collector_fills_the_buffer_to_its_cap_and_no_further() {
    let directory = tempfile::tempdir().unwrap();
    let mut collector = collect(directory.path(), "one");
    collector.await_message("listening on");
    collector.signal(libc::SIGSTOP);
    let agent = format!(
        "-agentpath:{}=collector=heapsip.sock,interval=16k,memory=4m",
        jvm_harness::agent_path().display()
    );
    let mut jvm = Jdk::newest().stress(&[&agent], &["stacks"]).current_dir(&directory).start();
    jvm.await_message("the buffer is full");
    collector.signal(libc::SIGCONT);
    let captures = directory.path().join("one");
    let report = eventually("the gap is told", || {
        let output =
            heapsip().arg("report").arg(&captures).args(["--format", "json", "--top", "1"]).output().unwrap();
        serde_json::from_slice(&output.stdout).ok().filter(|report| gap_bytes(report) > 0.0)
    });
    assert!(report["effort"]["memory_bytes"].as_u64() < Some(4 << 20), "{}", report["effort"]);
    assert!(jvm.wait().success());
}
