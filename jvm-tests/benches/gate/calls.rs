use jvm_harness::{Run, agent_flag, jdks};

use crate::support::{jar, with_jar};

pub fn run() {
    println!(
        "| JDK | Threads | Agent | begin or close | count | current | Target |\n|--:|:--|:--|--:|--:|--:|--:|"
    );
    for jdk in jdks() {
        let directory = tempfile::tempdir().unwrap();
        let agent = agent_flag(&directory.path().join("calls.heapsip"), "overwrite");
        let cases = [
            ("platform", "1", false),
            ("platform", "1", true),
            ("platform", "2", true),
            ("virtual", "2", true),
        ];
        for (kind, threads, loaded) in
            cases.into_iter().filter(|case| case.0 == "platform" || jdk.version >= 21)
        {
            let flags = if loaded { &[agent.as_str()][..] } else { &[] };
            let output = with_jar(jdk, &jdk.compile("LabelCost", &jar()), "LabelCost", flags)
                .args([kind, threads])
                .succeed();
            let nanos: Vec<f64> = output.lines().map(|line| line.parse().unwrap()).collect();
            let state = if loaded { "recording" } else { "absent" };
            println!(
                "| {} | {threads} {kind} | {state} | {:.1} ns | {:.1} ns | {:.1} ns | 50 ns |",
                jdk.version,
                nanos[0] / 2.0,
                nanos[1],
                nanos[2]
            );
        }
    }
}
