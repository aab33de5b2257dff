//! Turns a chunk's constant keys into the ids of a profile, spelt as the agent spells them.

use anyhow::{Result, ensure};
use foldhash::HashMap;
use heapsip_proto::names::{self, NO_JAVA_FRAMES, TRUNCATED, VIRTUAL_THREADS};

use super::input::Input;
use super::metadata::Record;
use super::pools::{Pool, Pools};
use crate::formats::jfr::NATIVE_MODIFIER;
use crate::profile::{
    ClassId, Frame, FrameId, Method, MethodId, Profile, StackId, Thread, ThreadId, bounded_name,
};

/// Stands in for a stack or method whose constant went with the end of a cut file.
const NAMES_LOST: &str = "[names lost]";
/// async-profiler's descriptor for a C, C++ or kernel function, whose "class" is its library.
const NO_DESCRIPTOR: &str = "()L;";
const MAX_STACK_DEPTH: usize = 1 << 16;

pub struct Names<'a> {
    pools: &'a Pools<'a>,
    pub profile: &'a mut Profile,
    stacks: Resolved<Stack>,
    methods: Resolved<MethodId>,
    classes: Resolved<ClassId>,
    threads: Resolved<ThreadId>,
    /// By method key and line.
    frames: HashMap<(u64, u32), FrameId>,
    leaf_first: Vec<FrameId>,
    /// The depth at which stacks were cut; 0 if none was.
    pub cut_depth: u32,
}

#[derive(Clone, Copy)]
pub struct Stack {
    pub id: StackId,
    pub cut: bool,
}

struct Resolved<T> {
    pool: Pool,
    by_key: HashMap<u64, T>,
}

impl<T> Resolved<T> {
    fn new(pools: &Pools, type_name: &str) -> Self {
        Resolved { pool: pools.metadata.named(type_name), by_key: HashMap::default() }
    }
}

impl<'a> Names<'a> {
    pub fn new(pools: &'a Pools<'a>, profile: &'a mut Profile) -> Self {
        Names {
            pools,
            profile,
            stacks: Resolved::new(pools, "jdk.types.StackTrace"),
            methods: Resolved::new(pools, "jdk.types.Method"),
            classes: Resolved::new(pools, "java.lang.Class"),
            threads: Resolved::new(pools, "java.lang.Thread"),
            frames: HashMap::default(),
            leaf_first: Vec::new(),
            cut_depth: 0,
        }
    }

    pub fn stack(&mut self, key: u64) -> Result<Stack> {
        if let Some(&stack) = self.stacks.by_key.get(&key) {
            return Ok(stack);
        }
        let stack = match self.pools.get(self.stacks.pool, key)? {
            Some(trace) => self.new_stack(&trace)?,
            None if key == 0 => Stack { id: self.profile.stand_in(NO_JAVA_FRAMES), cut: false },
            None => Stack { id: self.profile.stand_in(NAMES_LOST), cut: false },
        };
        self.stacks.by_key.insert(key, stack);
        Ok(stack)
    }

    fn new_stack(&mut self, trace: &Record) -> Result<Stack> {
        self.leaf_first.clear();
        if let Some((frame_type, position)) = trace.array("frames") {
            let mut input = Input::new(self.pools.bytes, position);
            let depth = input.count()?;
            ensure!(depth <= MAX_STACK_DEPTH, "a stack is deeper than the limit of {MAX_STACK_DEPTH} frames");
            for _ in 0..depth {
                let frame = self.pools.metadata.record(frame_type, &mut input)?;
                let line = (frame.number("lineNumber") as i32).max(0) as u32;
                let frame = self.frame(frame.number("method"), line)?;
                self.leaf_first.push(frame);
            }
        }
        let cut = trace.number("truncated") != 0;
        let root = if cut {
            self.cut_depth = self.cut_depth.max(self.leaf_first.len() as u32);
            self.profile.stand_in(TRUNCATED)
        } else if self.leaf_first.is_empty() {
            self.profile.stand_in(NO_JAVA_FRAMES)
        } else {
            StackId::EMPTY
        };
        let id = self.leaf_first.iter().rfold(root, |stack, &frame| self.profile.stacks.child(stack, frame));
        Ok(Stack { id, cut })
    }

    fn frame(&mut self, method_key: u64, line: u32) -> Result<FrameId> {
        if let Some(&frame) = self.frames.get(&(method_key, line)) {
            return Ok(frame);
        }
        let method = self.method(method_key)?;
        let frame = self.profile.frames.intern(Frame { method, line });
        self.frames.insert((method_key, line), frame);
        Ok(frame)
    }

    fn method(&mut self, key: u64) -> Result<MethodId> {
        if let Some(&method) = self.methods.by_key.get(&key) {
            return Ok(method);
        }
        let mut method = Method { name: NAMES_LOST.into(), ..Method::default() };
        if let Some(record) = self.pools.get(self.methods.pool, key)? {
            let name = self.pools.symbol(&record, "name")?;
            if !name.is_empty() {
                method.name = bounded_name(name);
            }
            let descriptor = self.pools.symbol(&record, "descriptor")?;
            if descriptor != NO_DESCRIPTOR {
                method.class = self.class_name(record.number("type"))?;
            }
            if !method.class.is_empty() {
                method.descriptor = descriptor.into();
                method.native = record.number("modifiers") & NATIVE_MODIFIER != 0;
            }
        }
        let method = self.profile.methods.intern(method);
        self.methods.by_key.insert(key, method);
        Ok(method)
    }

    pub fn class(&mut self, key: u64) -> Result<ClassId> {
        if let Some(&class) = self.classes.by_key.get(&key) {
            return Ok(class);
        }
        let name = self.class_name(key)?;
        let class = self.profile.classes.intern(name);
        self.classes.by_key.insert(key, class);
        Ok(class)
    }

    fn class_name(&self, key: u64) -> Result<String> {
        let Some(class) = self.pools.get(self.classes.pool, key)? else { return Ok(String::new()) };
        Ok(bounded_name(names::class_name(&self.pools.symbol(&class, "name")?)))
    }

    pub fn thread(&mut self, key: u64) -> Result<ThreadId> {
        if let Some(&thread) = self.threads.by_key.get(&key) {
            return Ok(thread);
        }
        let mut thread = Thread::default();
        if let Some(record) = self.pools.get(self.threads.pool, key)? {
            thread.is_virtual = record.number("virtual") != 0;
            thread.name = match self.pools.text(&record, "javaName")? {
                name if !name.is_empty() => bounded_name(name),
                _ if thread.is_virtual => VIRTUAL_THREADS.into(),
                _ => bounded_name(self.pools.text(&record, "osName")?),
            };
        }
        let thread = self.profile.threads.intern(thread);
        self.threads.by_key.insert(key, thread);
        Ok(thread)
    }
}
