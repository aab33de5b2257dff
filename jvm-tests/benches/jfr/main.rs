//! Times the reading of JFR recordings beside jfr-converter, and the export to JFR.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use jvm_harness::{Jdk, Run, Usage, async_profiler, cached, heapsip, maven, measure, report};

const RUNS: usize = 3;

/// Made once for each JDK and kept in the build directory.
fn recording(flag: &str, program: &str, arguments: &[&str]) -> PathBuf {
    let jdk = Jdk::newest();
    let directory = cached("recording", (&jdk.home, flag, program, arguments), |directory| {
        let flags = ["-Xmx512m", "-XX:FlightRecorderOptions=stackdepth=2048", flag];
        jdk.program(program, &flags).args(arguments).current_dir(directory).succeed();
    });
    directory.join("in.jfr")
}

fn jfr_converter() -> Command {
    let mut java = Jdk::newest().tool("java");
    java.args(["-jar", &maven(&["tools.profiler:jfr-converter:4.5"])]);
    java
}

fn fastest(command: &mut Command) -> Usage {
    (0..RUNS).map(|_| measure(command)).min_by_key(|usage| usage.wall).unwrap()
}

fn export(input: &Path, output: &Path) -> Usage {
    fastest(heapsip().args(["export", "--overwrite"]).arg(input).arg("-o").arg(output))
}

fn cost(usage: &Usage) -> String {
    format!("{:.3} s, {} MB", usage.wall.as_secs_f64(), usage.peak_resident_bytes / 1_000_000)
}

fn collapsed_total(file: &Path) -> u64 {
    let lines = fs::read_to_string(file).unwrap();
    lines.lines().map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap()).sum()
}

fn main() {
    let sources = Jdk::newest().sources();
    let javac = [sources.to_str().unwrap(), "2"];
    let profile = "-XX:StartFlightRecording=settings=profile,filename=in.jfr";
    let tlabs = format!(
        "{profile},jdk.ObjectAllocationSample#enabled=false,\
         jdk.ObjectAllocationInNewTLAB#enabled=true,jdk.ObjectAllocationOutsideTLAB#enabled=true"
    );
    let profiler =
        |interval| format!("-agentpath:{}=start,alloc={interval},file=in.jfr", async_profiler().display());
    let inputs = [
        ("JFR `profile`, javac", recording(profile, "CompileJdk", &javac)),
        ("JFR TLAB events, KnownBytes", recording(&tlabs, "KnownBytes", &["8"])),
        ("async-profiler, javac", recording(&profiler("128k"), "CompileJdk", &javac)),
        ("async-profiler, KnownBytes", recording(&profiler("1k"), "KnownBytes", &["1.5"])),
    ];

    let directory = tempfile::tempdir().unwrap();
    let [ours, theirs, flight] =
        ["a.collapsed", "b.collapsed", "c.jfr"].map(|name| directory.path().join(name));
    println!(
        "Wall time and peak memory, fastest of {RUNS} runs. Both tools write collapsed stacks with lines.\n"
    );
    println!(
        "| Recording | Size | Samples | jfr-converter | heapsip | Faster (target 2x) | `report` | `export` to JFR |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, input) in inputs {
        let converter =
            fastest(jfr_converter().args(["--alloc", "--total", "--lines"]).args([&input, &theirs]));
        let collapsed = export(&input, &ours);
        // The converter leaves out the few events that have no stack.
        let agreement = collapsed_total(&theirs) as f64 / collapsed_total(&ours) as f64;
        assert!((0.999..=1.0).contains(&agreement), "{name}: {agreement}");
        println!(
            "| {name} | {:.1} MB | {} | {} | {} | {:.1}x | {} | {} |",
            fs::metadata(&input).unwrap().len() as f64 / 1e6,
            report(&input, &["--top", "1"])["samples"],
            cost(&converter),
            cost(&collapsed),
            converter.wall.as_secs_f64() / collapsed.wall.as_secs_f64(),
            cost(&fastest(heapsip().arg("report").arg(&input))),
            cost(&export(&input, &flight)),
        );
    }
}
