//! One round of runs of a program. Profilers take turns, so that a drift in the machine's speed touches all alike.

use jvm_harness::{Profiler, median, report};
use serde_json::Value;

use crate::programs::{Figures, Program};

pub const PROFILERS: [Profiler; 3] = [Profiler::Heapsip, Profiler::AsyncProfiler, Profiler::Jfr];
/// So many samples that their cost stands out. JFR samples once per TLAB, and there is no smaller TLAB.
pub const DENSE_INTERVAL: &str = "2k";

pub struct Trial {
    /// Two, to show the noise.
    pub plain: [Figures; 2],
    /// In the order of `PROFILERS`, each with the report on its file.
    pub defaults: [(Figures, Value); 3],
    pub dense: [Dense; 3],
    /// Of heapsip's samples at its defaults, and at `DENSE_INTERVAL`.
    pub fast_shares: [f64; 2],
}

pub struct Dense {
    pub samples: f64,
    pub added_cpu_seconds: f64,
    pub added_compiler_seconds: f64,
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

        let dense = PROFILERS.map(|profiler| {
            let baselines = match profiler.baseline_flags(Some(DENSE_INTERVAL)).as_slice() {
                [] => &plain[..],
                flags => &[run(flags)],
            };
            let profiled = run(&profiler.flags(directory, Some(DENSE_INTERVAL)));
            let added =
                |figure: fn(&Figures) -> f64| figure(&profiled) - median(baselines.iter().map(figure));
            Dense {
                samples: profiler.samples(directory),
                added_cpu_seconds: added(|run| run.cpu_seconds),
                added_compiler_seconds: added(|run| run.compiler_seconds),
            }
        });
        let dense_report = report(&Profiler::Heapsip.output(directory), &["--by", "thread"]);
        let fast_shares = [&defaults[0].1, &dense_report].map(fast_share);
        Trial { plain, defaults, dense, fast_shares }
    }

    /// How far a profiler's total at its defaults is from the JVM's count, as a signed fraction.
    pub fn gap(&self, profiler: usize) -> f64 {
        // Only heapsip's capture holds that count.
        let exact_bytes = self.defaults[0].1["counter_bytes"].as_f64().unwrap();
        self.defaults[profiler].1["bytes"].as_f64().unwrap() / exact_bytes - 1.0
    }
}

fn fast_share(report: &Value) -> f64 {
    let count = |key: &str| report["effort"][key].as_f64().unwrap();
    count("fast_samples") / (count("fast_samples") + count("jvmti_samples"))
}
