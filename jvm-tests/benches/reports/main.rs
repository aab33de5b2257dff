//! Times every view and export beside jfr-converter, and on captures of ten and thirty times the samples.
//!
//! `cargo bench --bench reports [-- WORD...]` keeps only the commands that contain one of the words. The first
//! run records CompileJdk four times, which takes some minutes; later runs reuse those files.

use std::path::{Path, PathBuf};
use std::process::Command;

use jvm_harness::{Jdk, Run, agent_flag, async_profiler, cached, heapsip, maven, measure, report};

const CONVERTER: &str = "tools.profiler:jfr-converter:4.5";
/// They give about 170,000 samples, ten times that, and five million.
const INTERVALS: [u64; 3] = [32_768, 3277, 1024];
const PASSES: &str = "5";
const RUNS: usize = 3;

/// Each with the converter's format that does the same job. The rest meet its quickest and its smallest run.
const COMMANDS: [(&str, Option<&str>); 14] = [
    ("report", None),
    ("report --format json", None),
    ("report --by caller", None),
    ("report --by stack", None),
    ("report --view types", None),
    ("report --view tree", None),
    ("report --view timeline", None),
    ("report --view large", None),
    ("report --include Attr.attribClass", None),
    ("export -o out.pb.gz", Some("pb.gz")),
    ("export -o out.collapsed", Some("collapsed")),
    ("export -o out.html", Some("html")),
    ("export -o out.otlp", Some("otlp")),
    ("export -o out.jfr", None),
];

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: f64,
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let wanted = |line: &str| words.is_empty() || words.iter().any(|word| line.contains(word.as_str()));
    let theirs = record("async-profiler", "app.jfr", |file| {
        let options = format!("start,event=alloc,alloc={},file={}", INTERVALS[0], file.display());
        format!("-agentpath:{}={options}", async_profiler().display())
    });
    let ours = INTERVALS.map(|interval| {
        let options = format!("interval={interval}");
        record(&options, "app.heapsip", |file| agent_flag(file, &options))
    });
    let samples =
        ours.each_ref().map(|capture| report(capture, &["--top", "0"])["samples"].as_f64().unwrap());
    let converter = maven(&[CONVERTER]);
    let converted = ["pb.gz", "collapsed", "html", "otlp"].map(|format| {
        let mut java = Jdk::newest().tool("java");
        java.args(["-jar", &converter, "--alloc", "--total"]).arg(&theirs).arg(format!("out.{format}"));
        (format, best_run(&mut java))
    });
    let least = converted.iter().map(|it| it.1).reduce(Cost::least).unwrap();

    let [base, tenfold, huge] = samples;
    println!("CompileJdk on JDK {}; {CONVERTER} reads async-profiler's recording.\n", Jdk::newest().version);
    println!(
        "| heapsip | {base} samples | jfr-converter | faster (target 3x) | smaller (target 4x) \
         | {tenfold} samples | growth in time, memory (target {:.1}x) | {huge} samples |",
        tenfold / base
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (line, format) in COMMANDS.into_iter().filter(|(line, _)| wanted(line)) {
        let cost = |capture: &PathBuf| best_run(heapsip().args(line.split(' ')).arg(capture));
        let [base, tenfold, huge] = ours.each_ref().map(cost);
        let rival = converted.iter().find(|it| Some(it.0) == format).map_or(least, |it| it.1);
        let ([faster, smaller], [slower, larger]) = (rival.over(base), tenfold.over(base));
        println!(
            "| `{line}` | {base} | {rival} | {faster:.1}x | {smaller:.1}x | {tenfold} | {slower:.1}x, {larger:.1}x | {huge} |"
        );
    }
}

fn record(profiler: &str, name: &str, flag: impl FnOnce(&Path) -> String) -> PathBuf {
    let jdk = Jdk::newest();
    let key = (&jdk.home, profiler, PASSES, heapsip_proto::framing::FORMAT_VERSION);
    let directory = cached("reports", key, |directory| {
        let file = directory.join(name);
        // Left by a run that was interrupted.
        let _ = std::fs::remove_file(&file);
        jdk.program("CompileJdk", &["-Xmx1g", &flag(&file)]).arg(jdk.sources()).arg(PASSES).succeed();
    });
    directory.join(name)
}

/// Each run has an empty directory of its own.
fn best_run(command: &mut Command) -> Cost {
    let run = |_| {
        let directory = tempfile::tempdir().unwrap();
        let usage = measure(command.current_dir(&directory));
        Cost { seconds: usage.wall.as_secs_f64(), megabytes: usage.peak_resident_bytes as f64 / 1e6 }
    };
    (0..RUNS).map(run).reduce(Cost::least).unwrap()
}

impl Cost {
    fn least(self, other: Cost) -> Cost {
        Cost { seconds: self.seconds.min(other.seconds), megabytes: self.megabytes.min(other.megabytes) }
    }

    fn over(self, other: Cost) -> [f64; 2] {
        [self.seconds / other.seconds, self.megabytes / other.megabytes]
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.2} s, {:.0} MB", self.seconds, self.megabytes)
    }
}
