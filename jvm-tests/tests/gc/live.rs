//! Following objects from the start of a recording to its end.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use jvm_harness::{Jdk, Run, Running, eventually, have, heapsip, jdks, report};

use crate::{Files, number, row};

const LEAKED: f64 = (16 << 20) as f64;

/// A JVM that has leaked, and now waits.
fn leaked(jdk: &Jdk, files: &Files, options: &str, flags: &[&str]) -> Running {
    let [agent, log] = files.flags(&format!("live,interval=32k,{options}"));
    let flags = [&["-Xmx256m", "-Xcheck:jni", &agent, &log], flags].concat();
    let mut jvm = jdk.program("Leak", &flags).args(["16", "64", "small"]).start();
    jvm.expect("leaked");
    jvm
}

#[test]
fn every_fate_is_unknown_before_a_collection() {
    let files = Files::new();
    let flags = ["-XX:+UseParallelGC", "-Xms256m", "-Xmn200m", "-XX:+DisableExplicitGC"];
    assert!(leaked(Jdk::newest(), &files, "", &flags).wait().success());
    let live = files.view("live");
    assert!(
        live["collected"] == false && live["survived_bytes"] == 0 && live["died_young_bytes"] == 0,
        "{live:#}"
    );
    assert!((number(&live["unknown_bytes"]) / number(&live["bytes"]) - 1.0).abs() < 0.01, "{live:#}");
    assert!(files.text("live").contains("Every fate is unknown"));
}

#[test]
fn young_collections_confirm_nothing() {
    for (jdk, collector) in
        jdks().iter().zip(["-XX:+UseParallelGC", "-XX:+UseSerialGC", "-XX:+UseG1GC"].iter().cycle())
    {
        let files = Files::new();
        let flags = [collector, "-Xms256m", "-Xmn8m", "-XX:+DisableExplicitGC"];
        assert!(leaked(jdk, &files, "", &flags).wait().success());
        let live = files.view("live");
        assert!(number(&live["survived_bytes"]) > LEAKED / 2.0 && live["confirmed_bytes"] == 0, "{live:#}");
        assert!(files.text("live").contains("only young collections"));
    }
}

#[test]
fn a_rotated_file_stands_alone_and_files_join_in_any_order() {
    let files = Files::new();
    let mut jvm = leaked(Jdk::newest(), &files, "rotate=1s", &[]);
    let captures = || {
        let mut paths: Vec<PathBuf> =
            fs::read_dir(&files.0).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().unwrap() == "heapsip");
        paths.sort();
        paths
    };
    let so_far = captures().len();
    eventually("two more files begin", || (captures().len() >= so_far + 2).then_some(()));
    assert!(jvm.wait().success());
    let mut paths = captures();
    let last = paths.pop().unwrap();
    let alone = report(&last, &["--view", "live"]);
    let leak = row(&alone, "Leak.leak");
    assert!((number(&leak["survived_bytes"]) / LEAKED - 1.0).abs() < 0.2, "{leak:#}");
    assert!(number(&leak["age_seconds"]) > 1.0 && number(&alone["bytes"]) < LEAKED / 10.0, "{alone:#}");
    let others = paths.iter().chain([&last]).map(|path| path.to_str().unwrap());
    let all = report(&last, &others.chain(["--view", "live"]).collect::<Vec<_>>());
    assert_eq!(row(&all, "Leak.leak")["survived_bytes"], leak["survived_bytes"]);

    if have("go") {
        let pprof = files.0.path().join("last.pb.gz");
        heapsip().arg("export").arg(&last).arg("-o").arg(&pprof).succeed();
        let arguments = ["tool", "pprof", "-top", "-unit=bytes", "-sample_index=inuse_space"];
        let top = Command::new("go").args(arguments).arg(pprof).succeed();
        assert!(top.contains(&format!("of {}B total", alone["survived_bytes"])), "{top}");
    }
}

#[test]
fn stopping_deletes_every_weak_reference() {
    for jdk in jdks() {
        let files = Files::new();
        let mut jvm = leaked(jdk, &files, "", &[]);
        let pid = jvm.pid().to_string();
        let weak_references = || -> u32 {
            let threads = jdk.tool("jcmd").args([&pid, "Thread.print"]).succeed();
            threads.split_once("weak refs: ").unwrap().1.lines().next().unwrap().parse().unwrap()
        };
        assert!(weak_references() > 400);
        heapsip().args(["stop", &pid]).succeed();
        // The JIT compilers hold a few of their own while they work.
        eventually("the weak references are gone", || (weak_references() == 0).then_some(()));
        assert!(jvm.wait().success() && !jvm.stderr().contains("WARNING"), "{}", jvm.stderr());
    }
}
