//! Finding and sizing a planted leak, under every collector.

use jvm_harness::{Jdk, Run, jdks};
use serde_json::Value;

use crate::{Files, number, row};

struct Size {
    leak_mib: u32,
    churn_mib: u32,
    heap: &'static str,
    options: &'static str,
}

/// As many samples of the leak as at full size.
const QUICK: Size = Size { leak_mib: 32, churn_mib: 1536, heap: "-Xmx256m", options: "live,interval=64k" };
const FULL: Size = Size { leak_mib: 256, churn_mib: 50 << 10, heap: "-Xmx2g", options: "live" };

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
    let output = jdk.program("Leak", &flags).args(sizes).arg(shape).succeed();
    let leaked: f64 = output.lines().find_map(|line| line.strip_prefix("leaked ")).unwrap().parse().unwrap();
    let live = files.view("live");
    let error = number(&live["rows"][0]["survived_bytes"]) / leaked - 1.0;
    Some(Trial { files, live, error })
}

impl Trial {
    fn assert_found(&self, method: &str, case: &str) {
        let (first, text) = (&self.live["rows"][0], self.files.text("live"));
        assert!(first["name"].as_str().unwrap().starts_with(method), "{case}\n{text}");
        assert!(self.error.abs() < 0.2, "{case}: {:+.0}%\n{text}", 100.0 * self.error);
        assert!(first["growing_bytes"] == first["survived_bytes"], "{case}\n{text}");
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
fn followed_garbage_holds_a_bounded_share_of_a_generational_zgc_heap() {
    for jdk in Jdk::since(21) {
        for shape in ["large", "graph"] {
            let trial = trial(jdk, "Z", shape, &QUICK).unwrap();
            trial.assert_found("Leak.leak", shape);
            let log = trial.files.log();
            // What a young collection finds alive, apart from what was allocated while it ran.
            let lives = log.lines().filter_map(|line| line.split_once(" Live: ")?.1.split_once('M'));
            let most =
                lives.filter_map(|(mib, _)| mib.trim_start_matches([' ', '-']).parse::<u32>().ok()).max();
            assert!(most.unwrap() < QUICK.leak_mib + 256 / 10 + 10, "{shape}: {most:?}\n{log}");
        }
    }
}

#[test]
#[ignore = "allocates 50 GiB in each of many JVMs"]
fn full_size() {
    println!("| JDK | Collector | Shape | Error | Allocation stalls |\n|---|---|---|---|---|");
    for jdk in jdks() {
        let plain = ["G1", "Parallel", "Z", "Shenandoah"].map(|collector| (collector, "small"));
        let hard =
            ["G1", "Z"].into_iter().flat_map(|it| ["large", "graph", "mixed"].map(|shape| (it, shape)));
        for (collector, shape) in
            plain.into_iter().chain(hard.filter(|_| jdk.version == Jdk::newest().version))
        {
            let Some(trial) = trial(jdk, collector, shape, &FULL) else { continue };
            let stalls = trial.files.log().matches("Allocation Stall (").count();
            println!("| {} | {collector} | {shape} | {:+.1}% | {stalls} |", jdk.version, 100.0 * trial.error);
            if shape != "mixed" {
                trial.assert_found("Leak.leak", collector);
            }
        }
    }
}
