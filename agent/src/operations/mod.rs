//! The agent's side of heapsip.jar: labels and counts of operations.

use crate::jvm::{Jni, Object};
use crate::lifecycle::Agent;

/// On the flusher thread, before sampling starts.
pub fn recording_starts(_agent: &Agent, _jni: Jni<'_>) {}

/// On the flusher thread, after the last batch.
pub fn recording_ended(_agent: &Agent, _jni: Jni<'_>) {}

/// The sampled thread's label; 0 for none.
#[inline]
pub fn label(_jni: Jni<'_>, _thread: Object<'_>) -> u32 {
    0
}

pub fn name(_label: u32) -> String {
    String::new()
}

/// Operations counted since the process began, indexed by label.
pub fn totals() -> Vec<u64> {
    Vec::new()
}
