//! A prefix tree of stacks, in which a new stack costs only its new frames.

use foldhash::HashMap;

/// Stack 0 is the empty stack. Every other stack is a frame under a parent with a lower id.
///
/// Most new stacks leave the tree once and run on as a chain of consecutive ids. A child that directly
/// follows its parent is found by position, so only the first node of each chain takes a hash entry.
#[derive(Clone, Debug)]
pub struct StackTree {
    nodes: Vec<Node>,
    branches: HashMap<Node, u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Node {
    parent: u32,
    frame: u32,
}

impl Default for StackTree {
    fn default() -> Self {
        StackTree { nodes: vec![Node { parent: 0, frame: 0 }], branches: HashMap::default() }
    }
}

impl StackTree {
    pub const NODE_BYTES: usize = size_of::<Node>();

    pub fn with_capacity(nodes: usize) -> Self {
        let mut tree = StackTree::default();
        tree.nodes.reserve_exact(nodes);
        tree
    }

    /// One more than the highest id.
    pub fn id_limit(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn parent(&self, stack: u32) -> u32 {
        self.nodes[stack as usize].parent
    }

    /// The stack's leaf frame.
    #[inline]
    pub fn frame(&self, stack: u32) -> u32 {
        self.nodes[stack as usize].frame
    }

    /// The stack that is `frame` called from `parent`, if the tree has it.
    #[inline]
    pub fn find(&self, parent: u32, frame: u32) -> Option<u32> {
        let node = Node { parent, frame };
        if self.nodes.get(parent as usize + 1) == Some(&node) {
            Some(parent + 1)
        } else if parent as usize + 1 == self.nodes.len() {
            None
        } else {
            self.branches.get(&node).copied()
        }
    }

    /// The stack that is `frame` called from `parent`, added if it is new.
    #[inline]
    pub fn child(&mut self, parent: u32, frame: u32) -> u32 {
        self.find(parent, frame).unwrap_or_else(|| {
            let (node, id) = (Node { parent, frame }, self.nodes.len() as u32);
            self.nodes.push(node);
            if id != parent + 1 {
                self.branches.insert(node, id);
            }
            id
        })
    }

    /// What the tree takes beyond its nodes.
    pub fn branch_bytes(&self) -> usize {
        self.branches.capacity() * 8 / 7 * (size_of::<(Node, u32)>() + 1)
    }

    /// Keeps the room for nodes.
    pub fn clear(&mut self) {
        self.nodes.truncate(1);
        self.branches = HashMap::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn equal_stacks_and_only_those_share_an_id(
            stacks in prop::collection::vec(prop::collection::vec(0u32..3, 0..6), 1..40)
        ) {
            let mut tree = StackTree::default();
            let ids: Vec<u32> = stacks.iter().map(|s| s.iter().fold(0, |id, &f| tree.child(id, f))).collect();
            for (stack, &id) in stacks.iter().zip(&ids) {
                let mut at = id;
                for &frame in stack.iter().rev() {
                    prop_assert_eq!(tree.frame(at), frame);
                    at = tree.parent(at);
                }
                prop_assert_eq!(at, 0);
                for (other, &other_id) in stacks.iter().zip(&ids) {
                    prop_assert_eq!(stack == other, id == other_id);
                }
            }
        }
    }
}
