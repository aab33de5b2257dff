//! One round of runs of a program. Profilers take turns, so that a drift in the machine's speed touches all alike.

use jvm_harness::{Profiler, report};
use serde_json::Value;

use crate::programs::{Figures, Program};

pub const PROFILERS: [Profiler; 3] = [Profiler::Heapsip, Profiler::AsyncProfiler, Profiler::Jfr];
/// About this many samples cost seconds of CPU, where two plain runs differ by tenths.
const DENSE_SAMPLES: f64 = 300_000.0;
/// JFR samples once per TLAB, and there is no smaller TLAB.
const MIN_INTERVAL_KIB: f64 = 2.0;

pub struct Trial {
    /// Two, to show the noise.
    pub plain: [Figures; 2],
    /// In the order of `PROFILERS`, each with the report on its file.
    pub defaults: [(Figures, Value); 3],
    pub interval: String,
    pub dense: [Dense; 3],
    /// Of heapsip's samples at its defaults, and at `interval`.
    pub fast_shares: [f64; 2],
}

pub struct Dense {
    pub samples: f64,
    pub added_cpu_seconds: f64,
}

impl Trial {
    pub fn of(program: &Program, work: f64) -> Trial {
        let directory = tempfile::tempdir().unwrap();
        let (directory, run) = (directory.path(), |flags: &[String]| program.run(flags, work));
        let first = run(&[]);
        let defaults = PROFILERS.map(|profiler| {
            (run(&profiler.flags(directory, None)), report(&profiler.output(directory), &["--by", "thread"]))
        });
        let plain = [first, run(&[])];

        let kib = exact_bytes(&defaults) / (DENSE_SAMPLES * work.min(1.0)) / 1024.0;
        let interval = format!("{:.0}k", kib.max(MIN_INTERVAL_KIB));
        let dense = PROFILERS.map(|profiler| {
            let baseline = match profiler.baseline_flags(Some(&interval)).as_slice() {
                [] => (plain[0].cpu_seconds + plain[1].cpu_seconds) / 2.0,
                flags => run(flags).cpu_seconds,
            };
            let added_cpu_seconds = run(&profiler.flags(directory, Some(&interval))).cpu_seconds - baseline;
            Dense { samples: profiler.samples(directory), added_cpu_seconds }
        });
        let dense_report = report(&Profiler::Heapsip.output(directory), &["--by", "thread"]);
        let fast_shares = [&defaults[0].1, &dense_report].map(fast_share);
        Trial { plain, defaults, interval, dense, fast_shares }
    }

    /// How far a profiler's total at its defaults is from the JVM's count, as a signed fraction.
    pub fn gap(&self, profiler: usize) -> f64 {
        self.defaults[profiler].1["bytes"].as_f64().unwrap() / exact_bytes(&self.defaults) - 1.0
    }
}

fn fast_share(report: &Value) -> f64 {
    let count = |key: &str| report["effort"][key].as_f64().unwrap();
    count("fast_samples") / (count("fast_samples") + count("jvmti_samples"))
}

/// Only heapsip's capture holds the JVM's count.
fn exact_bytes(defaults: &[(Figures, Value)]) -> f64 {
    defaults[0].1["counter_bytes"].as_f64().unwrap()
}
