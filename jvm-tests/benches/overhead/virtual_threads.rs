//! What virtual threads pay for a JVMTI agent, whether or not it samples.

use jvm_harness::{Jdk, Profiler, Run, agent_flag, agent_path, median};

use crate::borrowed;

/// With more carriers, the time is mostly that of their fight over the scheduler's queue, and varies threefold.
const STEADY: [&str; 3] = ["-Djdk.virtualThreadScheduler.parallelism=1", "-Xms1g", "-Xmx1g"];

pub fn run(jdk: &Jdk, runs: usize) {
    let directory = tempfile::tempdir().unwrap();
    let cases = [
        ("no agent", Vec::new()),
        ("heapsip loaded, never started", vec![format!("-agentpath:{}=standby", agent_path().display())]),
        ("heapsip sampling", Profiler::Heapsip.flags(directory.path(), None)),
        (
            "heapsip after stop",
            vec![agent_flag(&directory.path().join("brief.heapsip"), "overwrite,duration=200ms")],
        ),
        ("async-profiler sampling", Profiler::AsyncProfiler.flags(directory.path(), None)),
    ];
    println!("\nVirtualThreads, JDK {}\n\n| | ms a pass |\n|---|---|", jdk.version);
    for (name, flags) in cases {
        let warm_passes = |_| {
            let output = jdk
                .program("VirtualThreads", &[&STEADY[..], &borrowed(&flags)].concat())
                .args(["200000", "8"])
                .succeed();
            median(output.lines().skip(3).map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()))
        };
        println!("| {name} | {:.0} |", median((0..runs).map(warm_passes)));
    }
}
