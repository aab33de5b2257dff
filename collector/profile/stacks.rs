//! Every stack of a profile, as one prefix tree.

use heapsip_proto::stack_tree::StackTree;

use super::{FrameId, StackId};

/// A parent's id is lower than its children's, so one pass in id order goes from roots to leaves.
#[derive(Clone, Debug, Default)]
pub struct Stacks(StackTree);

impl StackId {
    pub const EMPTY: StackId = StackId(0);
}

impl Stacks {
    #[inline]
    pub fn child(&mut self, parent: StackId, frame: FrameId) -> StackId {
        StackId(self.0.child(parent.0, frame.0))
    }

    #[inline]
    pub fn parent(&self, stack: StackId) -> StackId {
        StackId(self.0.parent(stack.0))
    }

    #[inline]
    pub fn leaf(&self, stack: StackId) -> FrameId {
        FrameId(self.0.frame(stack.0))
    }

    /// Leaf first.
    pub fn frames(&self, mut stack: StackId) -> impl Iterator<Item = FrameId> {
        std::iter::from_fn(move || {
            let frame = (stack != StackId::EMPTY).then(|| self.leaf(stack));
            stack = self.parent(stack);
            frame
        })
    }

    /// A value for each stack, from that of its parent and its leaf frame. The empty stack has the default.
    pub fn inherit<T: Copy + Default>(&self, value: impl Fn(T, FrameId) -> T) -> Vec<T> {
        let mut values = vec![T::default(); self.id_limit()];
        for stack in (1..self.id_limit() as u32).map(StackId) {
            values[stack.0 as usize] = value(values[self.parent(stack).0 as usize], self.leaf(stack));
        }
        values
    }

    /// One more than the highest id.
    pub fn id_limit(&self) -> usize {
        self.0.id_limit()
    }
}

/// What stacks have become in another tree. The default value is that tree's root.
#[derive(Default)]
pub struct Copies<N> {
    /// By stack; the default until it is copied.
    pub became: Vec<N>,
    path: Vec<StackId>,
}

impl<N: Copy + Default + PartialEq> Copies<N> {
    /// Calls `child`, from the root down, for those of the stack's frames that were not copied before.
    pub fn copy(&mut self, stacks: &Stacks, mut stack: StackId, mut child: impl FnMut(N, FrameId) -> N) -> N {
        self.became.resize(stacks.id_limit(), N::default());
        while stack != StackId::EMPTY && self.became[stack.0 as usize] == N::default() {
            self.path.push(stack);
            stack = stacks.parent(stack);
        }
        let mut node = self.became[stack.0 as usize];
        while let Some(stack) = self.path.pop() {
            node = child(node, stacks.leaf(stack));
            self.became[stack.0 as usize] = node;
        }
        node
    }
}
