//! Runs every hostile load at once for 20 minutes, or for `--minutes=N`, and watches the agent's memory.

use std::thread;
use std::time::Duration;

use jvm_harness::{Jdk, MIB, Run, agent_flag, agent_status, report};

const LOADS: [&str; 11] = [
    "live-threads",
    "short-threads",
    "million-virtual",
    "virtual-frozen",
    "deep",
    "stacks",
    "classes",
    "overflow",
    "frames",
    "deopt",
    "redefine",
];
const CAP: f64 = 32.0 * MIB;
const PERIODS: u64 = 10;

fn main() {
    let minutes =
        std::env::args().find_map(|argument| argument.strip_prefix("--minutes=")?.parse().ok()).unwrap_or(20);
    let directory = tempfile::tempdir().unwrap();
    let agent =
        agent_flag(&directory.path().join("soak.heapsip"), "interval=64k,live,rotate=30s,maxsize=64m");
    let mut jvm = Jdk::newest().stress(&[&agent, "-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"], &LOADS).start();
    jvm.expect("round");
    let pid = jvm.pid();
    let mut reading = || {
        thread::sleep(Duration::from_secs(2));
        assert!(jvm.alive(), "the JVM has died\n{}", jvm.stderr());
        let status = agent_status(pid);
        [status.memory_bytes, status.samples, status.lost_samples].map(|number| number as f64)
    };
    println!("| minute | agent's peak MiB | samples | lost |\n|---|---|---|---|");
    let mut peaks = Vec::new();
    for period in 1..=PERIODS {
        let end = std::time::Instant::now() + Duration::from_secs(minutes * 60 / PERIODS);
        let readings: Vec<_> =
            std::iter::from_fn(|| (std::time::Instant::now() < end).then(&mut reading)).collect();
        let (peak, [_, samples, lost]) =
            (readings.iter().map(|r| r[0]).fold(0.0, f64::max), readings[readings.len() - 1]);
        println!(
            "| {:.1} | {:.1} | {samples} | {lost} |",
            (period * minutes) as f64 / PERIODS as f64,
            peak / MIB
        );
        peaks.push(peak);
    }
    assert!(jvm.wait().success(), "{}", jvm.stderr());
    let last = report(directory.path(), &["--by", "class", "--top", "1"]);
    println!("\nThe files kept: effort {}, losses {}", last["effort"], last["losses"]);
    assert!(peaks.iter().all(|&peak| peak <= CAP) && last["effort"]["memory_bytes"].as_f64() <= Some(CAP));
    assert_eq!((&last["complete"], &last["effort"]["mismatches"]), (&true.into(), &0.into()));
}
