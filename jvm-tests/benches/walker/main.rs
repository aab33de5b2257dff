//! Compares the fast walker with `GetStackTrace` on over a million samples per JDK, across collectors and
//! compilers. Arguments, if any, are the JDK versions to run.

use jvm_harness::{COLLECTORS, COMPILERS, jdks};

const SAMPLES_PER_JDK: u64 = 1_000_000;

fn main() {
    let wanted: Vec<u32> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!("| JDK | collectors | compared | mismatches | left to GetStackTrace |\n|---|---|---|---|---|");
    let mut failed = false;
    for jdk in jdks().iter().filter(|jdk| wanted.is_empty() || wanted.contains(&jdk.version)) {
        let (names, collectors): (Vec<_>, Vec<_>) =
            COLLECTORS.iter().filter_map(|name| Some((*name, jdk.collector(name)?))).unzip();
        let samples = SAMPLES_PER_JDK.div_ceil((collectors.len() * COMPILERS.len()) as u64);
        let mut sums = [0; 3];
        for ([unlock, collector], compiler) in collectors.iter().flat_map(|gc| COMPILERS.map(|jit| (gc, jit)))
        {
            let rounds = if compiler == "-Xint" { 2 } else { 8 };
            let (effort, stderr) = jdk.verify_walker(&[unlock, collector, compiler], samples, rounds);
            eprintln!("JDK {} {collector} {compiler}: {effort} {stderr}", jdk.version);
            for (sum, key) in sums.iter_mut().zip(["checked_samples", "mismatches", "jvmti_samples"]) {
                *sum += effort[key].as_u64().unwrap();
            }
        }
        let [checked, mismatches, slow] = sums;
        let share = 100.0 * slow as f64 / (checked + slow) as f64;
        println!("| {} | {} | {checked} | {mismatches} | {share:.1}% |", jdk.version, names.join(", "));
        failed |= mismatches > 0;
    }
    assert!(!failed, "the walkers differ");
}
