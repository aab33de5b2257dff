//! A real program in which most stacks are new: cost, memory and file size.

use std::time::Duration;

use jvm_harness::{Jdk, MIB, Profiler, Run, median};

use crate::borrowed;
use crate::compilers::Compilers;

const INTERVAL: Option<&str> = Some("32k");
/// The whole heap is resident from the start, so that what a profiler adds is its own.
const HEAP: [&str; 4] = ["-XX:+UseG1GC", "-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"];

struct Usage {
    /// Of all threads but the JIT compilers'.
    cpu: Duration,
    peak_resident_bytes: u64,
}

pub fn run(jdk: &Jdk, runs: usize) {
    let (directory, sources) = (tempfile::tempdir().unwrap(), jdk.sources());
    let compile = |flags: Vec<String>| {
        let mut jvm =
            jdk.program("CompileJdk", &[&HEAP[..], &borrowed(&flags)].concat()).arg(&sources).start();
        let compilers = Compilers::watch(jvm.pid());
        let (cpu, peak_resident_bytes) = jvm.usage();
        assert!(jvm.wait().success(), "{}", jvm.stderr());
        Usage { cpu: cpu - compilers.cpu(), peak_resident_bytes }
    };
    let medians = |usages: &[Usage]| {
        [
            median(usages.iter().map(|usage| usage.cpu.as_secs_f64())),
            median(usages.iter().map(|usage| usage.peak_resident_bytes as f64)),
        ]
    };
    // In turns, so that a drift in the machine's speed touches all alike.
    let (mut plain, mut jfr_plain, mut profiled) =
        (Vec::new(), Vec::new(), Profiler::ALL.map(|_| (Vec::new(), 0.0, 0.0)));
    for _ in 0..runs {
        plain.push(compile(Vec::new()));
        jfr_plain.push(compile(Profiler::Jfr.baseline_flags(INTERVAL)));
        for (profiler, (usages, samples, size)) in Profiler::ALL.iter().zip(&mut profiled) {
            usages.push(compile(profiler.flags(directory.path(), INTERVAL)));
            *samples = profiler.samples(directory.path());
            *size = profiler.output(directory.path()).metadata().unwrap().len() as f64;
            eprintln!(
                "{}: {:?}, against {:?}",
                profiler.name(),
                usages[usages.len() - 1].cpu,
                plain[plain.len() - 1].cpu
            );
        }
    }
    println!(
        "\nCompileJdk, JDK {}; targets: 3x below async-profiler, 40 MiB, a quarter of its file\n",
        jdk.version
    );
    println!("| | samples | µs a sample | added resident MiB | bytes a sample |\n|---|---|---|---|---|");
    for (&profiler, (usages, samples, size)) in Profiler::ALL.iter().zip(profiled) {
        let ([cpu, resident], base) =
            (medians(&usages), medians(if profiler == Profiler::Jfr { &jfr_plain } else { &plain }));
        let (micros, added) = ((cpu - base[0]) * 1e6 / samples, (resident - base[1]) / MIB);
        println!("| {} | {samples} | {micros:.1} | {added:.0} | {:.0} |", profiler.name(), size / samples);
    }
}
