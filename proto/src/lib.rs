//! What the agent and the collector share: the schema, its framing, and the options.

#![forbid(unsafe_code)]

pub mod control;
pub mod files;
pub mod framing;
pub mod names;
pub mod options;
pub mod quantity;
pub mod stack_tree;

/// The messages of `schema/*.proto`.
pub mod wire {
    include!(concat!(env!("OUT_DIR"), "/heapsip.rs"));

    impl Effort {
        /// Sums the counts and times, and keeps the peak of memory.
        pub fn add(&mut self, other: &Effort) {
            for (sum, part) in [
                (&mut self.fast_samples, other.fast_samples),
                (&mut self.jvmti_samples, other.jvmti_samples),
                (&mut self.checked_samples, other.checked_samples),
                (&mut self.mismatches, other.mismatches),
                (&mut self.sampling_cpu_nanos, other.sampling_cpu_nanos),
                (&mut self.flusher_cpu_nanos, other.flusher_cpu_nanos),
                (&mut self.process_cpu_nanos, other.process_cpu_nanos),
            ] {
                *sum = sum.saturating_add(part);
            }
            self.memory_bytes = self.memory_bytes.max(other.memory_bytes);
        }
    }
}
