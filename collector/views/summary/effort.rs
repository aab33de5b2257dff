//! What the recording cost.

use heapsip_proto::wire;
use serde::Serialize;

use crate::profile::Recording;
use crate::report::{Document, units};

/// A share of less than this would show only how far apart the clocks were read.
const LEAST_CPU_NANOS: u64 = 1_000_000;

/// The agent's work over the whole of what was read, whatever the slice. `memory_bytes` is the peak.
#[derive(Serialize)]
pub struct Effort {
    fast_samples: u64,
    jvmti_samples: u64,
    checked_samples: u64,
    mismatches: u64,
    sampling_cpu_nanos: u64,
    flusher_cpu_nanos: u64,
    process_cpu_nanos: u64,
    memory_bytes: u64,
}

impl Effort {
    pub fn of(recordings: &[Recording]) -> Effort {
        let mut sum = wire::Effort::default();
        recordings.iter().for_each(|recording| sum.add(&recording.effort));
        Effort {
            fast_samples: sum.fast_samples,
            jvmti_samples: sum.jvmti_samples,
            checked_samples: sum.checked_samples,
            mismatches: sum.mismatches,
            sampling_cpu_nanos: sum.sampling_cpu_nanos,
            flusher_cpu_nanos: sum.flusher_cpu_nanos,
            process_cpu_nanos: sum.process_cpu_nanos,
            memory_bytes: sum.memory_bytes,
        }
    }

    pub fn describe(&self, is_sliced: bool, document: &mut Document) {
        let scope = if is_sliced { " (before slicing)" } else { "" };
        let (fast, jvmti) = (self.fast_samples as f64, self.jvmti_samples as f64);
        if fast + jvmti > 0.0 {
            let [fast, jvmti] = [fast, jvmti].map(|part| units::share(part, fast + jvmti));
            let [checked, differed] = [self.checked_samples, self.mismatches].map(units::count);
            document.fact(
                "Walker",
                format!("{fast} fast, {jvmti} JVMTI; {checked} checked, {differed} differed{scope}"),
            );
        }
        if self.process_cpu_nanos >= LEAST_CPU_NANOS {
            let [sampling, flushing] = [self.sampling_cpu_nanos, self.flusher_cpu_nanos]
                .map(|nanos| units::share(nanos as f64, self.process_cpu_nanos as f64));
            let memory = units::bytes(self.memory_bytes as f64);
            document.fact(
                "Cost",
                format!("{sampling} of CPU to sample, {flushing} to write; {memory} of memory{scope}"),
            );
        }
    }
}
