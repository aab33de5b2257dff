//! The limits that the agent holds itself to.

use std::fs;
use std::path::Path;

use jvm_harness::{Jdk, MIB, Puppet, Run, agent_flag, assert_near, eventually, heapsip, report, row_bytes};

#[test]
fn delay_and_duration_bound_the_window() {
    let mut puppet =
        Puppet::start(Jdk::newest(), Some("file=app.heapsip,interval=16k,delay=3s,duration=3s"), &[]);
    puppet.order("first 8");
    puppet.await_report("app.heapsip", |report| report["duration_seconds"].as_f64() > Some(0.0));
    puppet.order("second 64");
    puppet.await_report("app.heapsip", |report| report["complete"] == true);
    puppet.order("first 8");
    let report = puppet.finish(&[]);
    assert_eq!((&report["end"], row_bytes(&report, "Puppet.first")), (&"duration".into(), 0.0));
    assert_near(report["counter_bytes"].as_f64().unwrap(), 64.0 * MIB, 0.02);
    assert_near(report["duration_seconds"].as_f64().unwrap(), 3.0, 0.2);
}

#[test]
fn a_jvm_that_ends_during_the_delay_leaves_a_whole_empty_capture() {
    let mut puppet = Puppet::start(Jdk::newest(), Some("file=app.heapsip,delay=1h"), &[]);
    let report = puppet.finish(&[]);
    assert_eq!((&report["complete"], &report["samples"]), (&true.into(), &0.into()));
    let text = heapsip().arg("report").arg(puppet.capture()).succeed();
    assert!(text.contains("before `delay`"), "{text}");
}

#[test]
fn overhead_widens_the_interval_and_the_total_stays_right() {
    let mut puppet = Puppet::start(Jdk::newest(), Some("file=app.heapsip,interval=1k,overhead=2%"), &[]);
    eventually("the interval has widened", || {
        puppet.order("first 1024");
        let intervals = report(&puppet.capture(), &[])["recordings"][0]["intervals"].clone();
        (intervals.as_array()?.last()?["bytes"].as_u64()? > 16 << 10).then_some(())
    });
    puppet.order("second 8192");
    assert_near(row_bytes(&puppet.finish(&[]), "Puppet.second"), 8192.0 * MIB, 0.1);
}

fn directory_bytes(directory: &Path) -> u64 {
    fs::read_dir(directory).unwrap().filter_map(|entry| Some(entry.ok()?.metadata().ok()?.len())).sum()
}

#[test]
fn maxsize_ends_a_single_file_whole() {
    let directory = tempfile::tempdir().unwrap();
    let capture = directory.path().join("app.heapsip");
    let mut jvm =
        Jdk::newest().stress(&[&agent_flag(&capture, "interval=4k,maxsize=256k")], &["stacks"]).start();
    eventually("it says so", || jvm.stderr().contains("has reached maxsize").then_some(()));
    assert!(jvm.wait().success());
    let report = report(&capture, &[]);
    assert!((128 << 10..=256 << 10).contains(&directory_bytes(directory.path())));
    assert_eq!(report["end"], "max_size");
    assert!(report["lost_samples"].as_u64() > Some(0));
}

#[test]
fn rotation_keeps_the_newest_files_under_maxsize_and_each_stands_alone() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name: &str| directory.path().join(name);
    fs::write(path("other-00001.heapsip"), "").unwrap();
    let agent = agent_flag(&path("app.heapsip"), "interval=64k,rotate=1s,maxsize=512k");
    let mut jvm = Jdk::newest().stress(&[&agent], &["stacks"]).start();
    jvm.expect("round");
    eventually("the first files are gone", || {
        assert!(directory_bytes(directory.path()) <= 512 << 10);
        (!path("app-00001.heapsip").exists()).then_some(())
    });
    assert!(jvm.wait().success());
    fs::remove_file(path("other-00001.heapsip")).unwrap();
    let files: Vec<_> = fs::read_dir(&directory).unwrap().map(|entry| entry.unwrap().path()).collect();
    let reports: Vec<_> = files.iter().map(|file| report(file, &[])).collect();
    assert!(files.len() >= 3 && reports.iter().all(|report| report["complete"] == true));
    let whole = report(directory.path(), &["--last", "1h"]);
    assert_eq!(
        whole["samples"],
        reports.iter().map(|report| report["samples"].as_u64().unwrap()).sum::<u64>()
    );
    assert_eq!(whole["missing_batches"], 0);

    // The series has lost its first file, and is still not written over.
    assert!(Jdk::newest().program("Puppet", &[&agent]).fail(0).contains("app-2.heapsip"));
    heapsip().arg("report").args(&files).succeed();
}

#[test]
fn depth_keeps_the_leaf_and_marks_the_cut() {
    for walker in ["fast", "jvmti"] {
        let options = format!("file=app.heapsip,interval=16k,depth=1,walker={walker}");
        let mut puppet = Puppet::start(Jdk::newest(), Some(&options), &[]);
        puppet.order("first 64");
        let report = puppet.finish(&["--by", "stack"]);
        let stack = report["rows"][0]["name"].as_str().unwrap();
        assert!(stack.starts_with("[truncated];Puppet.first:"), "{stack}");
        assert_near(report["losses"][0]["bytes"].as_f64().unwrap(), 64.0 * MIB, 0.1);
    }
}
