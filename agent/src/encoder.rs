//! Gives names and stacks their ids in the current segment, defining each in the batch that first uses it.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;
use heapsip_proto::stack_tree::StackTree;
use heapsip_proto::wire::{self, Batch};

use crate::names::{Frame, MethodName, Names};
use crate::operations;
use crate::sampling::{Row, Tally};

/// What one buffer can add at most, at the greatest `depth`.
const NODES_PER_BUFFER: usize = 24_000;

pub struct Encoder {
    budget: usize,
    segment: Segment,
    batch: Batch,
    frames: wire::Frames,
    stacks: wire::Stacks,
    samples: wire::Samples,
    last_time: u64,
    batch_name_bytes: usize,
}

#[derive(Default)]
struct Segment {
    batches: u64,
    tree: StackTree,
    source_maps: Ids<Arc<str>>,
    methods: Ids<Arc<MethodName>>,
    frames: Ids<(u32, u16)>,
    classes: Ids<Arc<str>>,
    threads: Ids<(Arc<str>, bool)>,
    operations: Ids<u32>,
    name_bytes: usize,
    /// Spares the hashing of names for frames of this generation.
    shortcuts: (u64, HashMap<Frame, u32>),
}

struct Ids<K>(HashMap<K, u32>);

impl<K> Default for Ids<K> {
    fn default() -> Self {
        Ids(HashMap::default())
    }
}

impl<K: Hash + Eq + Clone> Ids<K> {
    /// The id, and whether it is new.
    fn of(&mut self, key: &K) -> (u32, bool) {
        if let Some(&id) = self.0.get(key) {
            return (id, false);
        }
        let id = self.0.len() as u32 + 1;
        self.0.insert(key.clone(), id);
        (id, true)
    }
}

/// A row's names, kept beyond their generation and segment.
pub struct Owned {
    pub stack: Box<[(Arc<MethodName>, u16)]>,
    class: Arc<str>,
    thread: (Arc<str>, bool),
    operation: u32,
}

impl Encoder {
    pub fn new(budget: usize) -> Encoder {
        let segment =
            Segment { tree: StackTree::with_capacity(Encoder::max_nodes(budget)), ..Segment::default() };
        let (batch, frames, stacks, samples) = Default::default();
        Encoder { budget, segment, batch, frames, stacks, samples, last_time: 0, batch_name_bytes: 0 }
    }

    /// Half of the budget is the tree's, and the other half its branches' and the names'.
    fn max_nodes(budget: usize) -> usize {
        budget / 2 / StackTree::NODE_BYTES
    }

    /// Whether it is time for a new segment.
    pub fn is_full(&self) -> bool {
        let Segment { tree, name_bytes, .. } = &self.segment;
        tree.id_limit() + NODES_PER_BUFFER > Encoder::max_nodes(self.budget)
            || tree.branch_bytes() + name_bytes > self.budget / 2
    }

    /// Only between batches.
    pub fn start_segment(&mut self) {
        let mut tree = std::mem::take(&mut self.segment.tree);
        tree.clear();
        self.segment = Segment { tree, ..Segment::default() };
    }

    pub fn starts_segment(&self) -> bool {
        self.segment.batches == 0
    }

    pub fn batch_bytes(&self) -> usize {
        self.batch_name_bytes + self.stacks.frames.len() * 4 + self.samples.count.len() * 60
    }

    pub fn take_batch(&mut self) -> Batch {
        use std::mem::take;
        (self.last_time, self.batch_name_bytes) = (0, 0);
        self.segment.batches += 1;
        let (frames, stacks, samples) =
            (take(&mut self.frames), take(&mut self.stacks), take(&mut self.samples));
        Batch { frames: Some(frames), stacks: Some(stacks), samples: Some(samples), ..take(&mut self.batch) }
    }

    pub fn add(&mut self, row: &Row, stack: &[Frame], names: &Names) -> Tally {
        if self.segment.shortcuts.0 != names.generation {
            self.segment.shortcuts = (names.generation, HashMap::default());
        }
        let stack = self.stack(stack, |encoder, &frame| match encoder.segment.shortcuts.1.get(&frame) {
            Some(&id) => id,
            None => {
                let id = encoder.frame(names.methods.name(frame), frame.line());
                encoder.segment.shortcuts.1.insert(frame, id);
                id
            }
        });
        let class = self.class(names.classes.name(row.key.class));
        let thread = self.thread(&(names.texts.get(row.key.thread).clone(), row.key.is_virtual));
        let (operation, bytes) = (self.operation(row.key.operation), row.weight.bytes.round() as u64);
        let samples = &mut self.samples;
        samples.time_delta.push(row.time as i64 - std::mem::replace(&mut self.last_time, row.time) as i64);
        samples.stack.push(stack);
        samples.class.push(class);
        samples.thread.push(thread);
        samples.operation.push(operation);
        samples.size.push(row.key.size);
        samples.count.push(row.count);
        samples.bytes.push(bytes);
        samples.deviation.push(row.weight.variance.sqrt() as u64);
        Tally { samples: row.count.into(), bytes }
    }

    pub fn own(row: &Row, stack: &[Frame], names: &Names) -> Owned {
        Owned {
            stack: stack.iter().map(|&frame| (names.methods.name(frame).clone(), frame.line())).collect(),
            class: names.classes.name(row.key.class).clone(),
            thread: (names.texts.get(row.key.thread).clone(), row.key.is_virtual),
            operation: row.key.operation,
        }
    }

    /// The ids of the stack, class, thread and operation.
    pub fn define_owned(&mut self, owned: &Owned) -> [u32; 4] {
        let stack = self.stack(&owned.stack, |encoder, (method, line)| encoder.frame(method, *line));
        [stack, self.class(&owned.class), self.thread(&owned.thread), self.operation(owned.operation)]
    }

    /// `frames` is leaf first.
    fn stack<F>(&mut self, frames: &[F], mut id_of: impl FnMut(&mut Encoder, &F) -> u32) -> u32 {
        let (first_new, mut stack) = (self.segment.tree.id_limit() as u32, 0);
        for frame in frames.iter().rev() {
            let (parent, frame) = (stack, id_of(self, frame));
            stack = self.segment.tree.child(parent, frame);
            if stack == first_new {
                self.stacks.parent.push(parent);
            }
            if stack >= first_new {
                self.stacks.frames.push(frame);
            }
        }
        if stack >= first_new {
            self.stacks.length.push(stack - first_new + 1);
        }
        stack
    }

    fn frame(&mut self, method: &Arc<MethodName>, line: u16) -> u32 {
        let method = self.method(method);
        let (id, new) = self.segment.frames.of(&(method, line));
        if new {
            self.frames.method.push(method);
            self.frames.line.push(line.into());
            self.charge(40);
        }
        id
    }

    fn method(&mut self, method: &Arc<MethodName>) -> u32 {
        let (id, new) = self.segment.methods.of(method);
        if new {
            let source_map = method.source_map.as_ref().map_or(0, |map| self.source_map(map));
            self.batch.methods.push(wire::Method { source_map, ..method.name.clone() });
            self.charge(method.heap_bytes());
        }
        id
    }

    fn source_map(&mut self, map: &Arc<str>) -> u32 {
        let (id, new) = self.segment.source_maps.of(map);
        if new {
            self.batch.source_maps.push(map.to_string());
            self.charge(map.len() + 64);
        }
        id
    }

    fn class(&mut self, name: &Arc<str>) -> u32 {
        let (id, new) = self.segment.classes.of(name);
        if new {
            self.batch.classes.push(name.to_string());
            self.charge(name.len() + 64);
        }
        id
    }

    fn thread(&mut self, thread: &(Arc<str>, bool)) -> u32 {
        let (id, new) = self.segment.threads.of(thread);
        if new {
            self.batch.threads.push(wire::Thread { name: thread.0.to_string(), r#virtual: thread.1 });
            self.charge(thread.0.len() + 96);
        }
        id
    }

    pub fn operation(&mut self, label: u32) -> u32 {
        if label == 0 {
            return 0;
        }
        let (id, new) = self.segment.operations.of(&label);
        if new {
            self.batch.operations.push(operations::name(label));
        }
        id
    }

    /// A segment's tables keep names alive after their generation has gone.
    fn charge(&mut self, bytes: usize) {
        self.segment.name_bytes += bytes;
        self.batch_name_bytes += bytes;
    }
}
