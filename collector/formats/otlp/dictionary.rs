//! The tables of a request. Each starts with its zero value, and holds nothing twice and nothing unused.

use std::hash::Hash;
use std::io;

use foldhash::fast::RandomState;
use heapsip_proto::stack_tree::StackTree;
use indexmap::IndexSet;

use super::messages::{Dictionary, Function, Line, Location, Stack, ValueType};
use crate::formats::pprof::contents::source_path;
use crate::profile::{ClassId, Copies, FrameId, Id, Profile, StackId};

type Table<T> = IndexSet<T, RandomState>;

pub struct Tables<'a> {
    profile: &'a Profile,
    strings: Table<String>,
    functions: Table<Function>,
    locations: Table<Location>,
    stacks: Stacks,
    /// Location indices and tree nodes by the profile's ids; 0 until first needed.
    of_frames: Vec<u32>,
    of_classes: Vec<u32>,
    of_stacks: Copies<u32>,
}

/// A tree of locations, in which frames that differ only in what OTLP leaves out have merged.
pub struct Stacks {
    tree: StackTree,
    leaves: Table<u32>,
}

impl<'a> Tables<'a> {
    pub fn new(profile: &'a Profile) -> Self {
        Tables {
            profile,
            strings: table(),
            functions: table(),
            locations: table(),
            stacks: Stacks { tree: StackTree::default(), leaves: table() },
            of_frames: vec![0; profile.frames.id_limit()],
            of_classes: vec![0; profile.classes.id_limit()],
            of_stacks: Copies::default(),
        }
    }

    pub fn value_type(&mut self, (name, unit): (&str, &str)) -> ValueType {
        ValueType { type_strindex: self.string(name), unit_strindex: self.string(unit) }
    }

    pub fn stack(&mut self, stack: StackId, class: ClassId) -> i32 {
        let profile = self.profile;
        let mut of_stacks = std::mem::take(&mut self.of_stacks);
        let mut node = of_stacks.copy(&profile.stacks, stack, |parent, frame| {
            let location = self.frame(frame);
            self.stacks.tree.child(parent, location)
        });
        self.of_stacks = of_stacks;
        if class != ClassId::default() {
            if self.of_classes[class.index()] == 0 {
                self.of_classes[class.index()] = self.location(&profile.classes[class], "", 0);
            }
            node = self.stacks.tree.child(node, self.of_classes[class.index()]);
        }
        self.stacks.leaves.insert_full(node).0 as i32
    }

    pub fn finish(self) -> (Dictionary, Stacks) {
        let dictionary = Dictionary {
            mapping_table: vec![()],
            location_table: self.locations.into_iter().collect(),
            function_table: self.functions.into_iter().collect(),
            link_table: vec![()],
            string_table: self.strings.into_iter().collect(),
            attribute_table: vec![()],
        };
        (dictionary, self.stacks)
    }

    fn frame(&mut self, id: FrameId) -> u32 {
        if self.of_frames[id.index()] == 0 {
            let frame = self.profile.frames[id];
            let method = &self.profile.methods[frame.method];
            self.of_frames[id.index()] = self.location(&method.full_name(), &source_path(method), frame.line);
        }
        self.of_frames[id.index()]
    }

    fn location(&mut self, name: &str, file: &str, line: u32) -> u32 {
        let function = Function { name_strindex: self.string(name), filename_strindex: self.string(file) };
        let line = Line { function_index: self.functions.insert_full(function).0 as i32, line: line.into() };
        self.locations.insert_full(Location { line: Some(line) }).0 as u32
    }

    fn string(&mut self, text: &str) -> i32 {
        self.strings.insert_full(text.into()).0 as i32
    }
}

impl Stacks {
    /// In the order of their table.
    pub fn each(&self, mut visit: impl FnMut(&Stack) -> io::Result<()>) -> io::Result<()> {
        let mut stack = Stack::default();
        self.leaves.iter().try_for_each(|&leaf| {
            let nodes = std::iter::successors(Some(leaf), |&node| Some(self.tree.parent(node)));
            stack.location_indices.clear();
            stack
                .location_indices
                .extend(nodes.take_while(|&node| node != 0).map(|node| self.tree.frame(node) as i32));
            visit(&stack)
        })
    }
}

fn table<T: Default + Eq + Hash>() -> Table<T> {
    [T::default()].into_iter().collect()
}
