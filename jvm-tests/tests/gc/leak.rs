//! Finding and sizing a planted leak, under every collector.

use std::fs;

use jvm_harness::{Jdk, Run, eventually, jdks};
use serde_json::Value;

use crate::{Files, number, row};

struct Size {
    leak_mib: u32,
    churn_mib: u32,
    heap: &'static str,
    options: &'static str,
    /// MiB per second. It makes a quick run span several sweeps, and ZGC at full speed stalls with no agent.
    pace: u32,
}

/// As many samples of the leak as at full size.
const QUICK: Size =
    Size { leak_mib: 32, churn_mib: 1536, heap: "-Xmx256m", options: "live,interval=64k", pace: 1024 };
const FULL: Size = Size { leak_mib: 256, churn_mib: 50 << 10, heap: "-Xmx2g", options: "live", pace: 512 };

struct Trial {
    files: Files,
    live: Value,
    error: f64,
}

/// None if the JDK lacks the collector.
fn trial(jdk: &Jdk, collector: &str, shape: &str, size: &Size) -> Option<Trial> {
    let files = Files::new();
    let flags = [jdk.collector(collector)?, files.flags(size.options)].concat();
    let mut flags: Vec<&str> = flags.iter().map(String::as_str).chain([size.heap]).collect();
    if collector == "Z" && jdk.version == 21 {
        flags.push("-XX:+ZGenerational");
    }
    let sizes = [size.leak_mib, size.churn_mib].map(|mib| mib.to_string());
    let mut jvm = jdk.program("Leak", &flags).args(sizes).arg(shape).arg(size.pace.to_string()).start();
    let leaked: f64 = jvm.expect("leaked").parse().unwrap();
    // The newest objects get their verdict from a collection that follows a sweep, so wait for two batches.
    let recorded = || fs::metadata(files.capture()).unwrap().len();
    for _ in 0..2 {
        let before = recorded();
        eventually("another batch is written", || (recorded() > before).then_some(()));
    }
    jvm.send("");
    assert!(jvm.wait().success(), "{}", jvm.stderr());
    let live = files.view("live");
    let error = number(&live["rows"][0]["survived_bytes"]) / leaked - 1.0;
    Some(Trial { files, live, error })
}

impl Trial {
    fn assert_found(&self, method: &str, case: &str) {
        let (first, text) = (&self.live["rows"][0], self.files.text("live"));
        assert!(first["name"].as_str().unwrap().starts_with(method), "{case}\n{text}");
        assert!(self.error.abs() < 0.2, "{case}: {:+.0}%\n{text}", 100.0 * self.error);
    }

    fn assert_growing(&self, case: &str) {
        let first = &self.live["rows"][0];
        assert!(first["growing_bytes"] == first["survived_bytes"], "{case}: {first:#}");
    }

    /// The most that any collection of the young generation left in the heap.
    fn most_mib_left(&self) -> u32 {
        let log = self.files.log();
        let young =
            log.lines().filter(|line| line.contains("Minor Collection") || line.contains("Pause Young"));
        let left = young.filter_map(|line| line.split_once("->")?.1.split_once('M')?.0.parse().ok());
        left.max().unwrap_or(0)
    }
}

#[test]
fn a_leak_ranks_first_and_is_sized_under_every_collector() {
    for jdk in jdks() {
        for collector in ["G1", "Parallel", "Serial", "Z", "Shenandoah"] {
            let Some(trial) = trial(jdk, collector, "small", &QUICK) else { continue };
            let case = format!("{collector} on {}", jdk.version);
            trial.assert_found("Leak.leak", &case);
            trial.assert_growing(&case);
            let (leak, churn) = (row(&trial.live, "Leak.leak"), row(&trial.live, "Leak.churn"));
            assert!(
                number(&leak["confirmed_bytes"]) > 0.8 * number(&leak["survived_bytes"]),
                "{case}: {leak:#}"
            );
            assert_eq!(
                (&leak["died_young_bytes"], &churn["growing_bytes"]),
                (&0.into(), &0.into()),
                "{case}"
            );
            let died = number(&churn["died_young_bytes"]) / f64::from(QUICK.churn_mib << 20);
            assert!((0.85..1.15).contains(&died), "{case}: {churn:#}");
        }
    }
}

#[test]
fn a_leak_is_sized_where_its_site_also_makes_the_garbage() {
    trial(Jdk::newest(), "G1", "mixed", &QUICK).unwrap().assert_found("Leak.churn", "mixed");
}

#[test]
fn humongous_garbage_does_not_pile_up_for_being_followed() {
    let trial = trial(Jdk::newest(), "G1", "large", &QUICK).unwrap();
    trial.assert_found("Leak.leak", "large");
    assert!(trial.most_mib_left() < QUICK.leak_mib + 256 / 10 + 10, "{}", trial.files.log());
}

#[test]
fn followed_garbage_leaves_a_generational_zgc_heap_half_empty() {
    for jdk in Jdk::since(21) {
        for shape in ["large", "request", "document"] {
            let trial = trial(jdk, "Z", shape, &QUICK).unwrap();
            trial.assert_found("Leak.leak", shape);
            let log = trial.files.log();
            // What a young collection finds alive, apart from what was allocated while it ran.
            let lives = log.lines().filter_map(|line| line.split_once(" Live: ")?.1.split_once('M'));
            let most =
                lives.filter_map(|(mib, _)| mib.trim_start_matches([' ', '-']).parse::<u32>().ok()).max();
            assert!(most.unwrap() < 256 / 2, "{shape}: {most:?}\n{log}");
        }
    }
}

#[test]
#[ignore = "allocates 50 GiB in each of many JVMs"]
fn full_size() {
    println!("| JDK | Collector | Shape | Error | Allocation stalls |\n|---|---|---|---|---|");
    for jdk in jdks() {
        let mut cases = ["G1", "Parallel", "Z", "Shenandoah"].map(|collector| (collector, "small")).to_vec();
        if jdk.version == Jdk::newest().version {
            cases.extend([("G1", "large"), ("G1", "mixed"), ("Z", "large"), ("Z", "document")]);
        }
        for (collector, shape) in cases {
            let Some(trial) = trial(jdk, collector, shape, &FULL) else { continue };
            let stalls = trial.files.log().matches("Allocation Stall (").count();
            println!("| {} | {collector} | {shape} | {:+.1}% | {stalls} |", jdk.version, 100.0 * trial.error);
            trial.assert_found(if shape == "mixed" { "Leak.churn" } else { "Leak.leak" }, collector);
            trial.assert_growing(collector);
            assert!(stalls == 0 || jdk.version < 21, "{}", trial.files.log());
        }
    }
}
