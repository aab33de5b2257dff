use std::fs;

use jvm_harness::{Jdk, Run, have, heapsip, maven, project};
use serde_json::Value;

use crate::support::{jar, outcome};

#[test]
fn the_profiler_agrees_with_jmhs_own_and_names_the_sites() {
    if !have("mvn") {
        return;
    }
    let (jdk, directory) = (Jdk::newest(), tempfile::tempdir().unwrap());
    let class_path = format!("{}:{}:.", maven(&["org.openjdk.jmh:jmh-generator-annprocess:1.37"]), jar());
    let mut javac = jdk.tool("javac");
    javac.args([
        "-processor",
        "org.openjdk.jmh.generators.BenchmarkProcessor",
        "-d",
        ".",
        "-cp",
        &class_path,
    ]);
    javac.arg(project("jvm-tests/programs/JmhSites.java")).current_dir(&directory).succeed();

    let profiler = format!(
        "heapsip.jmh.AllocationProfiler:heapsip={};dir=runs;interval=32k",
        heapsip().get_program().display()
    );
    let mut jmh = jdk.tool("java");
    jmh.args([
        "-Djmh.ignoreLock=true",
        "-cp",
        &class_path,
        "org.openjdk.jmh.Main",
        "-prof",
        "gc",
        "-prof",
        &profiler,
    ]);
    jmh.args("-f 2 -wi 1 -w 300ms -i 2 -r 300ms -jvmArgs -Xmx64m -foe true -rf json".split(' '));
    let log = jmh.current_dir(&directory).succeed();

    let results: Value =
        serde_json::from_slice(&fs::read(directory.path().join("jmh-result.json")).unwrap()).unwrap();
    let score = |prefix: &str| {
        let mut metrics = results[0]["secondaryMetrics"].as_object().unwrap().iter();
        let metric =
            metrics.find(|(name, _)| name.split(':').take(2).collect::<Vec<_>>().join(":") == prefix);
        metric.unwrap_or_else(|| panic!("{prefix}: {log}")).1["score"].as_f64().unwrap()
    };
    assert!((score("heapsip") / score("gc.alloc.rate.norm") - 1.0).abs() < 0.03, "{log}");
    assert!((score("heapsip:bench.JmhSites.large") / 3000.0 - 1.0).abs() < 0.1, "{log}");
    assert!((score("heapsip:bench.JmhSites.small") / 1000.0 - 1.0).abs() < 0.1, "{log}");
    assert!(!log.contains("setUp"), "{log}");

    let forks = fs::read_dir(directory.path().join("runs")).unwrap().next().unwrap().unwrap().path();
    let mut check = heapsip();
    check.arg("check").arg("--new").arg(forks).args([
        "--from",
        "warm",
        "--to",
        "done",
        "--max-bytes",
        "4.5kB",
    ]);
    let (status, json) = outcome(&mut check);
    assert_eq!(status, 0, "{json:#}");
}
