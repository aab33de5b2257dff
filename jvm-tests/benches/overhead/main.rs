//! What a sample costs beside async-profiler and JFR, in the CPU time that it adds to the process.
//!
//! Arguments, if any, choose parts (`deep`, `threads`, `compile`, `virtual`), JDK versions, and `--runs=N`.

mod compile;
#[path = "../compilers.rs"]
mod compilers;
mod deep_stack;
mod virtual_threads;

use jvm_harness::Jdk;

/// Measures on one JDK, so many times.
type Part = fn(&Jdk, usize);

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let versions: Vec<u32> = arguments.iter().filter_map(|argument| argument.parse().ok()).collect();
    let runs =
        arguments.iter().find_map(|argument| argument.strip_prefix("--runs=")?.parse().ok()).unwrap_or(3);
    let parts: [(&str, Part); 4] = [
        ("deep", deep_stack::by_depth),
        ("threads", deep_stack::by_threads),
        ("compile", compile::run),
        ("virtual", virtual_threads::run),
    ];
    let named = |part: &str| arguments.iter().any(|argument| argument == part);
    let all = !parts.iter().any(|(name, _)| named(name));
    for jdk in Jdk::since(21).filter(|jdk| versions.is_empty() || versions.contains(&jdk.version)) {
        parts.iter().filter(|(name, _)| all || named(name)).for_each(|(_, run)| run(jdk, runs));
    }
}

fn borrowed(flags: &[String]) -> Vec<&str> {
    flags.iter().map(String::as_str).collect()
}
