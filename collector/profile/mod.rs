//! The one model that every reader produces and every view and export derives from.

mod application;
#[cfg(test)]
pub mod builder;
pub mod live;
mod recording;
mod slice;
mod stacks;
mod table;

use std::collections::{BTreeMap, BTreeSet};

pub use application::{Application, Nearest};
pub use recording::{Loss, LossKind, Pause, Recording, Source, Span};
pub use slice::{Edge, Slice};
pub use stacks::{Copies, Stacks};
pub use table::{ClassId, FrameId, Id, MethodId, OperationId, StackId, Table, ThreadId};

/// Names a frame, class or thread that the input does not.
pub const UNKNOWN: &str = "[unknown]";
/// Views copy a name for each line and row that has it, so one huge name could fill the memory.
pub const MAX_NAME_LEN: usize = 1024;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub recordings: Vec<Recording>,
    /// Inputs that end inside a batch, or before their first.
    pub cut_files: Vec<String>,
    /// What `samples` measure.
    pub event: Event,
    pub samples: Vec<Sample>,
    /// Samples of every other event that the inputs hold.
    pub other_events: BTreeMap<Event, Vec<Sample>>,
    pub live: live::Live,
    pub application: Application,
    /// The command-line words of the slice that was taken.
    pub slice: Vec<String>,
    /// Whether that slice left samples out for any reason but their time.
    pub filtered: bool,

    pub methods: Table<MethodId, Method>,
    pub frames: Table<FrameId, Frame>,
    pub stacks: Stacks,
    pub classes: Table<ClassId, String>,
    pub threads: Table<ThreadId, Thread>,
    pub operations: Table<OperationId, String>,
}

/// Allocation is weighed in bytes, the others in nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    #[default]
    Alloc,
    Cpu,
    Lock,
    Wall,
}

/// One or more like samples, taken at about the same time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// Unix microseconds.
    pub time: u64,
    /// What the samples stand for, in the event's unit.
    pub weight: u64,
    /// Of one object; 0 if unknown.
    pub size: u64,
    /// The square root of this row's part in the variance of a sum.
    pub deviation: f32,
    /// 0 for bytes that are known but that no sample placed.
    pub count: u32,
    pub stack: StackId,
    pub class: ClassId,
    pub thread: ThreadId,
    pub operation: OperationId,
    /// Index into `Profile::recordings`.
    pub recording: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Method {
    /// Empty for a stand-in such as `[truncated]`.
    pub class: String,
    pub name: String,
    pub descriptor: String,
    pub source_file: String,
    pub native: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Frame {
    pub method: MethodId,
    /// 0 if unknown.
    pub line: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Thread {
    pub name: String,
    pub is_virtual: bool,
}

impl Profile {
    /// Makes `event` the one that views see.
    pub fn select(&mut self, event: Event) {
        self.other_events.insert(self.event, std::mem::take(&mut self.samples));
        self.samples = self.other_events.remove(&event).unwrap_or_default();
        self.event = event;
    }

    /// The events that have samples.
    pub fn events(&self) -> BTreeSet<Event> {
        let all = self.other_events.iter().chain([(&self.event, &self.samples)]);
        all.filter(|(_, samples)| !samples.is_empty()).map(|(&event, _)| event).collect()
    }

    /// Keeps the samples, of every event, that pass the test.
    pub fn retain(&mut self, keep: impl Fn(&Sample) -> bool) {
        for samples in self.other_events.values_mut().chain([&mut self.samples]) {
            samples.retain(&keep);
        }
        self.live.retain(|sample| keep(sample));
    }

    /// Removes the recordings that a slice has left no time of, and so no samples.
    pub fn drop_empty_recordings(&mut self) {
        let mut kept = 0..;
        let renumbered: Vec<Option<u32>> = self
            .recordings
            .iter()
            .map(|recording| recording.spans.first().and_then(|_| kept.next()))
            .collect();
        self.recordings.retain(|recording| !recording.spans.is_empty());
        let renumber = |sample: &mut Sample| {
            renumbered[sample.recording as usize].map(|new| sample.recording = new).is_some()
        };
        for samples in self.other_events.values_mut().chain([&mut self.samples]) {
            samples.retain_mut(renumber);
        }
        self.live.retain(renumber);
        let sweeps = std::mem::take(&mut self.live.sweeps).into_iter();
        self.live.sweeps =
            sweeps.filter_map(|(old, sweeps)| Some((renumbered[old as usize]?, sweeps))).collect();
    }

    /// A stack of one frame that is no Java method, such as `[unattributed]`.
    pub fn stand_in(&mut self, name: &str) -> StackId {
        let method = self.methods.intern(Method { name: name.into(), ..Method::default() });
        let frame = self.frames.intern(Frame { method, line: 0 });
        self.stacks.child(StackId::EMPTY, frame)
    }

    /// Summed over the recordings.
    pub fn seconds(&self) -> f64 {
        self.recordings.iter().map(|recording| recording.duration_micros() as f64).sum::<f64>() / 1e6
    }

    /// The widest sampling interval of any recording, if one is stated.
    pub fn largest_interval(&self) -> Option<u64> {
        self.recordings.iter().map(Recording::largest_interval).max().filter(|&interval| interval > 0)
    }

    /// None unless every recording has a count, since the bytes of all are divided by it.
    pub fn operation_total(&self) -> Option<u64> {
        let in_window = self.recordings.iter().filter(|recording| !recording.spans.is_empty());
        let counts: Option<Vec<u64>> = in_window.map(Recording::operations).collect();
        counts?.into_iter().reduce(u64::saturating_add)
    }

    /// By label; empty where `operation_total` is None.
    pub fn operation_counts(&self) -> BTreeMap<OperationId, u64> {
        let counted = self.operation_total().map_or(&[][..], |_| &self.recordings);
        recording::sum_by_label(counted.iter().flat_map(Recording::operation_counts))
    }

    /// The tree of only the stacks that samples have, with their frames renamed and so perhaps merged; and what
    /// each of those stacks, and each of their callers, became.
    pub fn sampled_stacks(&self, rename: impl Fn(FrameId) -> FrameId) -> (Stacks, Vec<StackId>) {
        let (mut tree, mut copies) = (Stacks::default(), Copies::default());
        for sample in &self.samples {
            copies.copy(&self.stacks, sample.stack, |parent, frame| tree.child(parent, rename(frame)));
        }
        copies.became.resize(self.stacks.id_limit(), StackId::EMPTY);
        (tree, copies.became)
    }

    /// The distinct names of sites, or else of methods, and for each frame the id of its name.
    pub fn frame_names(&self, with_lines: bool) -> (Table<FrameId, String>, Vec<FrameId>) {
        let mut names = Table::default();
        let name = |frame| if with_lines { self.site_name(frame) } else { self.method_of(frame).full_name() };
        let ids = self.frames.iter().map(|(frame, _)| names.intern(name(frame))).collect();
        (names, ids)
    }

    pub fn method_of(&self, frame: FrameId) -> &Method {
        &self.methods[self.frames[frame].method]
    }

    /// `com.acme.Cart.total:88`
    pub fn site_name(&self, frame: FrameId) -> String {
        let Frame { method, line } = self.frames[frame];
        let name = self.methods[method].full_name();
        if line == 0 { name } else { format!("{name}:{line}") }
    }
}

impl Event {
    pub fn name(self) -> &'static str {
        match self {
            Event::Alloc => "alloc",
            Event::Cpu => "cpu",
            Event::Lock => "lock",
            Event::Wall => "wall",
        }
    }

    /// Of a sample's weight.
    pub fn unit(self) -> &'static str {
        if self == Event::Alloc { "bytes" } else { "nanoseconds" }
    }
}

impl Sample {
    pub fn objects(&self) -> f64 {
        if self.size == 0 { 0.0 } else { self.weight as f64 / self.size as f64 }
    }
}

impl Method {
    /// `com.acme.Cart.total`
    pub fn full_name(&self) -> String {
        if self.class.is_empty() { self.name.clone() } else { format!("{}.{}", self.class, self.name) }
    }
}

pub fn seconds(micros: u64) -> f64 {
    micros as f64 / 1e6
}

/// Readers pass every name through this. One over `MAX_NAME_LEN` bytes is cut, and ends in an ellipsis.
pub fn bounded_name(name: impl Into<String>) -> String {
    let name = name.into();
    if name.len() <= MAX_NAME_LEN {
        return name;
    }
    let room = MAX_NAME_LEN - '…'.len_utf8();
    let end = (0..=room).rfind(|&end| name.is_char_boundary(end)).unwrap_or(0);
    format!("{}…", &name[..end])
}
