//! The tables of docs/accuracy.md.
//!
//! `cargo bench --bench accuracy -- [full] [known] [random] [threads] [coverage]`. The targets are for `full`,
//! with 8 GiB per site; the default of 1 GiB is quicker, and chance alone then moves a site by up to 6%.

mod peers;
#[path = "../../tests/figures/truth.rs"]
mod truth;

use jvm_harness::{Jdk, jdks};
use truth::{Measured, SETUPS, TRIALS, coverage, site_bound};

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let has = |word: &str| words.iter().any(|given| given == word);
    let gib = if has("full") { 8 } else { 1 };
    let parts =
        [("known", known as fn(u64)), ("random", random), ("threads", threads), ("coverage", intervals)];
    let all = !parts.iter().any(|(name, _)| has(name));
    for (_, part) in parts.into_iter().filter(|(name, _)| all || has(name)) {
        part(gib);
    }
}

fn heading(title: &str) {
    println!();
    row(title, |jdk| format!("JDK {}", jdk.version));
    row("---", |_| "---:".into());
}

fn row(name: &str, cell: impl FnMut(&Jdk) -> String) {
    println!("| {name} | {} |", jdks().iter().map(cell).collect::<Vec<_>>().join(" | "));
}

fn percent(error: f64) -> String {
    format!("{:+.1}%", error * 100.0)
}

fn site_and_total(measured: Measured) -> String {
    format!("{} ({})", percent(measured.worst_error()), percent(measured.total_error()))
}

fn target() {
    row("target at 8 GiB", |jdk| format!("{:.0}% (2%)", site_bound(jdk) * 100.0));
}

fn known(gib: u64) {
    let (gib, directory) = (&gib.to_string(), tempfile::tempdir().unwrap());
    heading(&format!("KnownBytes, {gib} GiB per site: worst site (total)"));
    row("heapsip", |jdk| {
        site_and_total(Measured::of(jdk, "KnownBytes", &["-XX:+UseG1GC"], &[gib], "method"))
    });
    target();
    for (name, options) in [("async-profiler", ""), ("async-profiler, `tlab`", "tlab,")] {
        row(name, |jdk| percent(peers::async_profiler_error(jdk, gib, options, directory.path())));
    }
    row("JFR", |jdk| peers::jfr_error(jdk, gib, directory.path()).map_or("no such event".into(), percent));
}

fn random(gib: u64) {
    heading(&format!("RandomSites, {gib} GiB per site: worst site (total)"));
    for (index, setup) in (1..).zip(&SETUPS) {
        // Each cell is a different program.
        let seed = |jdk: &Jdk| 100 * index + u64::from(jdk.version);
        row(setup.name, |jdk| {
            Measured::random(jdk, setup, seed(jdk), gib << 10)
                .map_or("no such collector".into(), site_and_total)
        });
    }
    target();
}

fn threads(_: u64) {
    heading("ShortThreads: its site (total)");
    row("heapsip", |jdk| site_and_total(Measured::of(jdk, "ShortThreads", &[], &[], "method")));
    row("target", |_| "5% (5%)".into());
}

fn intervals(gib: u64) {
    heading(&format!("Intervals that hold the truth in {TRIALS} trials: worst site (all sites)"));
    for mib in [2, 4 * gib] {
        row(&format!("{mib} MiB per site and trial"), |jdk| {
            let sites = coverage(jdk, mib, mib);
            let (least, sum) = (sites.iter().copied().fold(1.0, f64::min), sites.iter().sum::<f64>());
            format!("{:.1}% ({:.1}%)", least * 100.0, sum * 100.0 / sites.len() as f64)
        });
    }
    row("target", |_| "90%".into());
}
