//! Samples summed by stack and class, which is all that trees and stack formats need of them.

use foldhash::HashMap;

use crate::profile::{ClassId, Sample, StackId};
use crate::stats::Estimate;

/// In order of stack. `stack_of` may merge stacks.
pub fn by_stack_and_class<'a>(
    samples: impl IntoIterator<Item = &'a Sample>,
    stack_of: impl Fn(StackId) -> StackId,
) -> Vec<(StackId, ClassId, Estimate)> {
    let mut positions: HashMap<(StackId, ClassId), u32> = HashMap::default();
    let mut sums = Vec::new();
    for sample in samples {
        let position = positions.entry((stack_of(sample.stack), sample.class)).or_insert_with_key(|key| {
            sums.push((key.0, key.1, Estimate::default()));
            sums.len() as u32 - 1
        });
        sums[*position as usize].2 += sample.into();
    }
    sums.sort_unstable_by_key(|&(stack, class, _)| (stack, class));
    sums
}
