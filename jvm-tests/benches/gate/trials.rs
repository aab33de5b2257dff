//! Comparisons of three runs a side of the program Orders, with the JVM's and the agent's default settings.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use jvm_harness::{Jdk, Run, agent_flag, heapsip, report};
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{jar, outcome, with_jar};

const TRIALS: usize = 100;
const RUNS_A_SIDE: usize = 3;
const WARM_UP: u64 = 300_000;
const OPERATIONS: u64 = 150_000;
const MEASURED: [&str; 4] = ["--from", "warm", "--to", "done"];
/// The unchanged program is on the base side of every comparison, so its pool is the largest.
const UNCHANGED_POOL: usize = 18;
const OTHER_POOLS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Runs {
    /// Each comparison draws distinct runs from a pool, so comparisons are not independent.
    Pooled,
    /// Each trial has runs of its own.
    Fresh,
}

struct Recorder {
    runs: Runs,
    directory: TempDir,
    /// By the program's arguments.
    pools: HashMap<String, Vec<PathBuf>>,
    recorded: usize,
    random: fastrand::Rng,
}

#[derive(Default)]
struct Tally {
    passes: usize,
    regressions: usize,
    named_first: usize,
}

pub fn run(runs: Runs) {
    let (directory, random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(6));
    let mut recorder = Recorder { runs, directory, pools: HashMap::new(), recorded: 0, random };
    let unchanged = OPERATIONS.to_string();
    let costs: Vec<f64> = recorder
        .draw(&unchanged, UNCHANGED_POOL, UNCHANGED_POOL)
        .iter()
        .map(|run| bytes_per_operation(run))
        .collect();
    let mean = costs.iter().sum::<f64>() / costs.len() as f64;
    let deviation =
        (costs.iter().map(|cost| (cost - mean).powi(2)).sum::<f64>() / (costs.len() - 1) as f64).sqrt();
    // Arrays grow in steps of 8 bytes.
    let planted = (mean / 80.0).round() * 8.0;
    let cases = [
        ("Unchanged", unchanged.clone(), None, "at least 90 passes, at most 1 regression"),
        ("Twice the load", (2 * OPERATIONS).to_string(), None, "passes"),
        (
            "+10% at a new site",
            format!("{OPERATIONS} new {planted}"),
            Some("Orders.audit:"),
            "at least 95 named first",
        ),
        (
            "+10% at an old site",
            format!("{OPERATIONS} grown {planted}"),
            Some("Orders.receipt:"),
            "at least 95 named first",
        ),
    ];
    let mut tallies = cases.each_ref().map(|_| Tally::default());
    for _ in 0..TRIALS {
        let both = recorder.draw(&unchanged, 2 * RUNS_A_SIDE, UNCHANGED_POOL);
        let (base, same) = both.split_at(RUNS_A_SIDE);
        for ((_, arguments, site, _), tally) in cases.iter().zip(&mut tallies) {
            let new = if *arguments == unchanged {
                same.to_vec()
            } else {
                recorder.draw(arguments, RUNS_A_SIDE, OTHER_POOLS)
            };
            let mut check = heapsip();
            check
                .args(["check", "--max-increase", "5%", "--base"])
                .args(base)
                .arg("--new")
                .args(new)
                .args(MEASURED);
            tally.add(outcome(&mut check), *site);
        }
    }
    println!(
        "| New side | Pass | Inconclusive | Regression | Site named first | Target |\n|:--|--:|--:|--:|--:|:--|"
    );
    for ((name, _, site, target), Tally { passes, regressions, named_first }) in cases.iter().zip(tallies) {
        let named = site.map_or("-".into(), |_| named_first.to_string());
        println!(
            "| {name} | {passes} | {} | {regressions} | {named} | {target} |",
            TRIALS - passes - regressions
        );
    }
    println!(
        "\nJDK {}, {} JVM runs{}. Unchanged: {mean:.0} B an operation, standard deviation between runs {:.2}%.\n",
        Jdk::newest().version,
        recorder.recorded,
        if runs == Runs::Pooled { ", from which the comparisons are drawn" } else { "" },
        100.0 * deviation / mean
    );
}

impl Recorder {
    /// Distinct runs of the program with these arguments.
    fn draw(&mut self, arguments: &str, count: usize, pool_size: usize) -> Vec<PathBuf> {
        if self.runs == Runs::Fresh {
            return (0..count).map(|_| self.record(arguments)).collect();
        }
        let mut pool = self
            .pools
            .remove(arguments)
            .unwrap_or_else(|| (0..pool_size).map(|_| self.record(arguments)).collect());
        self.random.shuffle(&mut pool);
        self.pools.entry(arguments.into()).or_insert(pool)[..count].to_vec()
    }

    fn record(&mut self, arguments: &str) -> PathBuf {
        self.recorded += 1;
        let (jdk, capture) =
            (Jdk::newest(), self.directory.path().join(format!("{}.heapsip", self.recorded)));
        let mut java =
            with_jar(jdk, &jdk.compile("Orders", &jar()), "Orders", &[&agent_flag(&capture, ""), "-Xmx128m"]);
        java.arg(WARM_UP.to_string()).args(arguments.split(' ')).succeed();
        capture
    }
}

impl Tally {
    fn add(&mut self, (status, json): (i32, Value), site: Option<&str>) {
        self.passes += usize::from(status == 0);
        self.regressions += usize::from(status == 1);
        let names = |text: &Value| site.zip(text.as_str()).is_some_and(|(site, text)| text.contains(site));
        let first = names(&json["checks"][0]["message"]) && names(&json["comparison"]["rows"][0]["name"]);
        self.named_first += usize::from(status == 1 && first);
    }
}

fn bytes_per_operation(capture: &Path) -> f64 {
    report(capture, &MEASURED)["counter_bytes"].as_f64().unwrap() / OPERATIONS as f64
}
