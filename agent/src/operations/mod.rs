//! The labels and counts of operations, which heapsip.jar sets.
//!
//! They are kept from the moment the agent is loaded, whether or not it is recording, so that an operation
//! that began before a window has its label inside it.

mod counts;
mod thread_labels;

use std::sync::{Mutex, OnceLock};

use heapsip_proto::names::TABLE_FULL;

use crate::guard::lock;
use crate::jvm::{Jni, Object, ThreadIds};
use counts::Counts;
use thread_labels::ThreadLabels;

/// Above every label. `Operation.LABELS` in the jar is the same.
const LABELS: usize = 1024;
pub const NONE: u32 = 0;
/// Shared by the names that got no label of their own, and counts operations whose thread could not be labelled.
pub const OVERFLOW: u32 = 1;
const FIRST_NAMED: usize = 2;

static NAMES: Mutex<Vec<String>> = Mutex::new(Vec::new());
static COUNTS: Counts = Counts::new();
/// Made with the first label, so that a JVM without labels pays nothing for them.
static THREADS: OnceLock<Option<(ThreadLabels, ThreadIds)>> = OnceLock::new();

/// The label of the current thread; 0 for none.
#[inline]
pub fn label(jni: Jni<'_>, thread: Object<'_>) -> u32 {
    labels_and_id(jni, thread).map_or(NONE, |(labels, id)| labels.get(id))
}

pub fn name(label: u32) -> String {
    let named = (label as usize).checked_sub(FIRST_NAMED).and_then(|index| lock(&NAMES).get(index).cloned());
    named.unwrap_or_else(|| TABLE_FULL.into())
}

pub fn count(label: u32, operations: u64) {
    COUNTS.add(label, operations);
}

/// Operations counted since the process began, indexed by label.
pub fn totals() -> Vec<u64> {
    let labels = FIRST_NAMED + lock(&NAMES).len();
    COUNTS.totals(labels)
}

pub fn define(jni: Jni<'_>, name: String) -> u32 {
    THREADS.get_or_init(|| ThreadIds::find(jni).map(|ids| (ThreadLabels::new(), ids)));
    let mut names = lock(&NAMES);
    let index = names.iter().position(|known| *known == name).unwrap_or(names.len());
    if name == TABLE_FULL || FIRST_NAMED + index == LABELS {
        return OVERFLOW;
    }
    if index == names.len() {
        names.push(name);
    }
    (FIRST_NAMED + index) as u32
}

/// Labels the current thread, counts operations, and returns the previous label.
#[inline]
pub fn enter(jni: Jni<'_>, thread: Object<'_>, label: u32, operations: u64) -> u32 {
    let previous = labels_and_id(jni, thread).map_or(Some(NONE), |(labels, id)| labels.replace(id, label));
    // An operation whose bytes go unlabelled must not be counted under its label, or the others would look cheaper.
    COUNTS.add(if previous.is_some() { label } else { OVERFLOW }, operations);
    previous.unwrap_or(NONE)
}

#[inline]
fn labels_and_id(jni: Jni<'_>, thread: Object<'_>) -> Option<(&'static ThreadLabels, u64)> {
    let (labels, ids) = THREADS.get()?.as_ref()?;
    Some((labels, ids.of(jni, thread)))
}
