//! Real programs under heapsip, async-profiler and JFR, on the newest JDK.
//!
//! Arguments, if any, choose programs by name, `--runs=N`, and `--work=FACTOR` to scale the requests of a run.

#[path = "../compilers.rs"]
mod compilers;
mod programs;
mod tables;
mod trial;

use std::time::Instant;

use jvm_harness::Jdk;

use programs::PROGRAMS;
use trial::Trial;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let option = |name: &str| arguments.iter().find_map(|argument| argument.strip_prefix(name));
    let runs: usize = option("--runs=").map_or(3, |runs| runs.parse().expect("a number of runs"));
    let work: f64 = option("--work=").map_or(1.0, |work| work.parse().expect("a factor"));
    let names: Vec<&str> = arguments.iter().map(String::as_str).filter(|it| !it.starts_with("--")).collect();
    let known = PROGRAMS.map(|(name, _)| name);
    assert!(names.iter().all(|name| known.contains(name)), "the programs are {known:?}");

    println!("{}", tables::METHOD);
    for (name, prepare) in PROGRAMS.iter().filter(|(name, _)| names.is_empty() || names.contains(name)) {
        let (program, start) = (prepare(), Instant::now());
        let trials: Vec<Trial> = (0..runs).map(|_| Trial::of(&program, work)).collect();
        println!("\n### {name}, JDK {}", Jdk::newest().version);
        tables::at_the_defaults(&trials);
        tables::cost_of_a_sample(&trials);
        eprintln!("{name} took {:.0?}", start.elapsed());
    }
}
