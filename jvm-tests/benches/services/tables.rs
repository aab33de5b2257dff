//! Markdown tables of the medians over a program's trials.

use jvm_harness::median;

use crate::programs::Figures;
use crate::trial::{DENSE_INTERVAL, PROFILERS, Trial};

pub const METHOD: &str = "\
Every run does the same work in a new JVM. Throughput and p99 are of the second half of the requests, and a Maven
build is one request. CPU is that of all threads but the JIT compilers', which is given apart. The second run
without a profiler shows the noise. The JVM's count is that of heapsip's run, so the other profilers' gaps include
how much runs differ, and what JFR itself allocates.";

/// Two plain runs can agree by chance, so the noise is taken as at least this share of their CPU time.
const MIN_NOISE: f64 = 0.03;

fn over(trials: &[Trial], figure: impl Fn(&Trial) -> f64) -> f64 {
    median(trials.iter().map(figure))
}

pub fn at_the_defaults(trials: &[Trial]) {
    println!(
        "\n| at the defaults | requests/s | p99 µs | start-up ms | resident MiB | samples | gap to the JVM's count |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (index, name) in ["no profiler", "no profiler, again"].iter().enumerate() {
        println!("| {name} | {} | | |", cells(trials, |trial| &trial.plain[index]));
    }
    for (index, profiler) in PROFILERS.iter().enumerate() {
        let cells = cells(trials, |trial| &trial.defaults[index].0);
        let samples = over(trials, |trial| trial.defaults[index].1["samples"].as_f64().unwrap());
        let gap = 100.0 * over(trials, |trial| trial.gap(index));
        println!("| {} | {cells} | {samples:.0} | {gap:+.1}% |", profiler.name());
    }
}

/// Each figure of one kind of run, and its distance from those without a profiler.
fn cells(trials: &[Trial], run: impl Fn(&Trial) -> &Figures) -> String {
    let pair = |figure: fn(&Figures) -> Option<f64>| {
        let own: Option<Vec<f64>> = trials.iter().map(|trial| figure(run(trial))).collect();
        Some((median(own?), median(trials.iter().flat_map(|trial| &trial.plain).filter_map(figure))))
    };
    let relative = |(own, plain): (f64, f64)| {
        format!("{own:.*} ({:+.1}%)", if own < 10.0 { 2 } else { 0 }, 100.0 * (own / plain - 1.0))
    };
    let added = |(own, plain): (f64, f64)| format!("{own:.0} ({:+.0})", own - plain);
    let cells = [
        pair(|run| Some(run.requests_per_second)).map(relative),
        pair(|run| run.p99_micros).map(relative),
        pair(|run| Some(run.startup_millis)).map(added),
        pair(|run| Some(run.resident_mib)).map(added),
    ];
    cells.map(Option::unwrap_or_default).join(" | ")
}

pub fn cost_of_a_sample(trials: &[Trial]) {
    let plain = || trials.iter().flat_map(|trial| &trial.plain).map(|run| run.cpu_seconds);
    let spread = over(trials, |trial| (trial.plain[0].cpu_seconds - trial.plain[1].cpu_seconds).abs());
    let noise = spread.max(MIN_NOISE * median(plain()));
    let added = |index: usize| over(trials, |trial| trial.dense[index].added_cpu_seconds);
    let samples = |index: usize| over(trials, |trial| trial.dense[index].samples);
    let micros = |index: usize| 1e6 * added(index) / samples(index);

    println!(
        "\n| every {DENSE_INTERVAL} | samples | added CPU s | µs a sample | added to the compilers, s |"
    );
    println!("|---|---|---|---|---|");
    for (index, profiler) in PROFILERS.iter().enumerate() {
        let (name, samples, added) = (profiler.name(), samples(index), added(index));
        let compilers = over(trials, |trial| trial.dense[index].added_compiler_seconds);
        println!("| {name} | {samples:.0} | {added:.2} | {:.2} | {compilers:.2} |", micros(index));
    }
    println!("\nA plain run takes {:.2} s of CPU, and two differ by {spread:.2} s.", median(plain()));
    let [sparse, dense] = [0, 1].map(|index| 100.0 * over(trials, |trial| trial.fast_shares[index]));
    println!("The fast walker took {dense:.1}% of these samples, and {sparse:.1}% of those at the defaults.");
    let ratio = if added(1) <= noise {
        "lost in the noise; raise --work or --runs".into()
    } else if added(0) > noise {
        format!("{:.1}x", micros(1) / micros(0))
    } else {
        let most = 1e6 * (added(0).max(0.0) + noise) / samples(0);
        format!("at least {:.1}x (heapsip's cost is within the noise)", micros(1) / most)
    };
    println!("async-profiler's sample over heapsip's: **{ratio}**; target: 3x");
}
