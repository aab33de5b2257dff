//! The stacks that a page shows, as one prefix tree whose leaves are the allocated classes.

use foldhash::fast::RandomState;
use heapsip_proto::stack_tree::StackTree;
use indexmap::IndexSet;
use serde::Serialize;

use super::shown;
use crate::profile::{ClassId, Copies, FrameId, Id, Method, Profile, Sample};

/// Decides a name's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Application,
    Library,
    Jdk,
    Class,
    Other,
}

impl Kind {
    fn of(method: &Method, profile: &Profile) -> Kind {
        match method {
            _ if profile.application.owns(method) => Kind::Application,
            _ if method.class.is_empty() => Kind::Other,
            _ if method.is_platform() => Kind::Jdk,
            _ => Kind::Library,
        }
    }
}

/// Name 0 and frame 0 are blank: they make the leaf of a sample that has no class.
pub struct CallTree {
    pub names: IndexSet<(String, Kind), RandomState>,
    /// A name's index and a line.
    pub frames: IndexSet<(u32, u32), RandomState>,
    pub nodes: StackTree,
}

/// What tells frames apart.
#[derive(Clone, Copy)]
pub enum Detail {
    Lines,
    /// Their methods' names, as this function spells them.
    Methods(fn(&str) -> String),
}

/// Copies the stacks of one profile into the tree, as far as samples use them.
pub struct Graft<'a> {
    tree: &'a mut CallTree,
    profile: &'a Profile,
    detail: Detail,
    /// The tree's ids by the profile's; 0 until first needed.
    nodes: Copies<u32>,
    frames: Vec<u32>,
    classes: Vec<u32>,
}

impl Default for CallTree {
    fn default() -> Self {
        CallTree {
            names: [(String::new(), Kind::Other)].into_iter().collect(),
            frames: [(0, 0)].into_iter().collect(),
            nodes: StackTree::default(),
        }
    }
}

impl CallTree {
    pub fn graft<'a>(&'a mut self, profile: &'a Profile, detail: Detail) -> Graft<'a> {
        Graft {
            tree: self,
            profile,
            detail,
            nodes: Copies::default(),
            frames: vec![0; profile.frames.id_limit()],
            classes: vec![0; profile.classes.id_limit()],
        }
    }
}

impl Graft<'_> {
    pub fn leaf(&mut self, sample: &Sample) -> u32 {
        let mut nodes = std::mem::take(&mut self.nodes);
        let node = nodes.copy(&self.profile.stacks, sample.stack, |parent, frame| {
            let frame = self.frame(frame);
            self.tree.nodes.child(parent, frame)
        });
        self.nodes = nodes;
        let class = self.class(sample.class);
        self.tree.nodes.child(node, class)
    }

    fn frame(&mut self, id: FrameId) -> u32 {
        if self.frames[id.index()] == 0 {
            let frame = self.profile.frames[id];
            let method = &self.profile.methods[frame.method];
            self.frames[id.index()] =
                self.intern(&method.full_name(), Kind::of(method, self.profile), frame.line);
        }
        self.frames[id.index()]
    }

    fn class(&mut self, id: ClassId) -> u32 {
        if id != ClassId::default() && self.classes[id.index()] == 0 {
            self.classes[id.index()] = self.intern(&self.profile.classes[id], Kind::Class, 0);
        }
        self.classes[id.index()]
    }

    fn intern(&mut self, name: &str, kind: Kind, line: u32) -> u32 {
        let (name, line) = match self.detail {
            Detail::Lines => (shown(name), line),
            Detail::Methods(spell) => (shown(&spell(name)), 0),
        };
        let name = self.tree.names.insert_full((name, kind)).0 as u32;
        self.tree.frames.insert_full((name, line)).0 as u32
    }
}
