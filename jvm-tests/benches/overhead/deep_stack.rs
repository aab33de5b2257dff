//! One hot stack: the cost of a sample once all its frames are known.

use jvm_harness::{Jdk, Profiler, Run, median};

use crate::borrowed;

const INTERVAL: Option<&str> = Some("16k");
const PASSES: u32 = 6;
const HEAP: [&str; 3] = ["-XX:+UseG1GC", "-Xms256m", "-Xmx256m"];

#[derive(Clone, Copy)]
struct Shape {
    frames: u32,
    threads: u32,
    /// Virtual threads, whose frames are frozen when they allocate.
    blocking: bool,
}

const DEEP: Shape = Shape { frames: 100, threads: 1, blocking: false };

/// Nanoseconds a sample.
fn cost(jdk: &Jdk, profiler: Profiler, shape: Shape, runs: usize) -> f64 {
    let Shape { frames, threads, blocking } = shape;
    let directory = tempfile::tempdir().unwrap();
    let cpu_per_mib = |flags: Vec<String>, mib: u32| -> f64 {
        let mut java = jdk.program("DeepStack", &[&HEAP[..], &borrowed(&flags)].concat());
        java.args([frames, threads, mib, PASSES].map(|number| number.to_string()));
        let output = java.args(blocking.then_some("blocking")).succeed();
        output.trim().rsplit(' ').next().unwrap().parse().unwrap()
    };
    // The JVM counts CPU time in steps of 10 ms, so a cheaper profiler needs longer passes.
    let mib = if profiler == Profiler::Heapsip { 8192 } else { 10_240 / frames.max(10).isqrt() / 2 };
    median((0..runs).map(|_| {
        let plain = cpu_per_mib(profiler.baseline_flags(INTERVAL), 4096);
        let profiled = cpu_per_mib(profiler.flags(directory.path(), INTERVAL), mib);
        (profiled - plain) / (profiler.samples(directory.path()) / f64::from(mib * PASSES))
    }))
}

pub fn by_depth(jdk: &Jdk, runs: usize) {
    for (name, shape, target) in [
        ("100", DEEP, 10),
        ("10", Shape { frames: 10, ..DEEP }, 4),
        ("100, on a virtual thread that has yielded", Shape { blocking: true, ..DEEP }, 3),
    ] {
        println!("\nDeepStack {name}, JDK {}; target: {target}x below async-profiler\n", jdk.version);
        println!("| | µs a sample | async-profiler's cost over it |\n|---|---|---|");
        let costs = Profiler::ALL.map(|profiler| cost(jdk, profiler, shape, runs));
        let peer = costs[Profiler::AsyncProfiler as usize];
        for (profiler, cost) in Profiler::ALL.iter().zip(costs) {
            println!("| {} | {:.2} | {:.1}x |", profiler.name(), cost / 1000.0, peer / cost);
        }
    }
}

pub fn by_threads(jdk: &Jdk, runs: usize) {
    let [one, many] =
        [1, 64].map(|threads| cost(jdk, Profiler::Heapsip, Shape { threads, ..DEEP }, runs) / 1000.0);
    println!("\nDeepStack 100, JDK {}: {one:.2} µs with 1 thread, {many:.2} µs with 64", jdk.version);
    println!("That is {:.2}x; target: at most 1.25x", many / one);
}
