//! The constants of one chunk, each written when an event first refers to it.

use foldhash::HashMap;
use heapsip_proto::names::TRUNCATED;

use super::output::Output;
use super::schema::Type;
use crate::formats::jfr::{CHECKPOINT_EVENT, NATIVE_MODIFIER};
use crate::profile::{ClassId, FrameId, MethodId, Profile, StackId, ThreadId};

pub const NULL: u64 = 0;
pub const RUNNABLE: u64 = 1;
/// jfr-converter knows frame types by these keys. A capture does not tell interpreted from compiled frames.
const JAVA_FRAME: u64 = 1;
const NATIVE_FRAME: u64 = 3;

pub struct Constants<'a> {
    profile: &'a Profile,
    stacks: Pool<StackId>,
    methods: Pool<MethodId>,
    threads: Pool<ThreadId>,
    classes: Pool<&'a str>,
    packages: Pool<&'a str>,
    symbols: Pool<String>,
    /// Each frame's method key, line and type.
    frames: HashMap<FrameId, [u64; 3]>,
    leaf_first: Vec<FrameId>,
}

#[derive(Default)]
struct Pool<K> {
    keys: HashMap<K, u64>,
    entries: Output,
}

impl<K: Eq + std::hash::Hash> Pool<K> {
    /// Starts an entry, whose fields must follow.
    fn add(&mut self, of: K) -> (u64, &mut Output) {
        let key = self.keys.len() as u64 + 1;
        self.keys.insert(of, key);
        (key, self.entries.varint(key))
    }

    fn contents(&self) -> (usize, &[u8]) {
        (self.keys.len(), &self.entries.0)
    }
}

impl<'a> Constants<'a> {
    pub fn new(profile: &'a Profile) -> Self {
        Constants {
            profile,
            stacks: Pool::default(),
            methods: Pool::default(),
            threads: Pool::default(),
            classes: Pool::default(),
            packages: Pool::default(),
            symbols: Pool::default(),
            frames: HashMap::default(),
            leaf_first: Vec::new(),
        }
    }

    /// Stacks are nearly all of the constants.
    pub fn stack_bytes(&self) -> usize {
        self.stacks.entries.0.len()
    }

    pub fn stack(&mut self, stack: StackId) -> u64 {
        if let Some(&key) = self.stacks.keys.get(&stack) {
            return key;
        }
        let profile = self.profile;
        let mut frames = std::mem::take(&mut self.leaf_first);
        frames.clear();
        frames.extend(profile.stacks.frames(stack));
        let cut = frames.pop_if(|root| profile.methods[profile.frames[*root].method].name == TRUNCATED);
        let (key, entry) = self.stacks.add(stack);
        entry.varints(&[cut.is_some().into(), frames.len() as u64]);
        for &frame in &frames {
            let [method, line, kind] = self.frame(frame);
            self.stacks.entries.varints(&[method, line, 0, kind]);
        }
        self.leaf_first = frames;
        key
    }

    fn frame(&mut self, id: FrameId) -> [u64; 3] {
        if let Some(&known) = self.frames.get(&id) {
            return known;
        }
        let frame = self.profile.frames[id];
        let method = &self.profile.methods[frame.method];
        let kind = if method.native || method.class.is_empty() { NATIVE_FRAME } else { JAVA_FRAME };
        let fields = [self.method(frame.method), frame.line.into(), kind];
        self.frames.insert(id, fields);
        fields
    }

    fn method(&mut self, id: MethodId) -> u64 {
        if let Some(&key) = self.methods.keys.get(&id) {
            return key;
        }
        let method = &self.profile.methods[id];
        // Readers cannot do without a descriptor.
        let descriptor = if method.descriptor.is_empty() { "()V" } else { &method.descriptor };
        let modifiers = if method.native { NATIVE_MODIFIER } else { 0 };
        let fields = [
            self.class_named(&method.class),
            self.symbol(&method.name),
            self.symbol(descriptor),
            modifiers,
            0,
        ];
        let (key, entry) = self.methods.add(id);
        entry.varints(&fields);
        key
    }

    pub fn class(&mut self, id: ClassId) -> u64 {
        let name = &self.profile.classes[id];
        // Readers would take a stand-in such as `[table full]` for an array.
        if name.is_empty() || name.starts_with('[') { NULL } else { self.class_named(name) }
    }

    fn class_named(&mut self, name: &'a str) -> u64 {
        if let Some(&key) = self.classes.keys.get(name) {
            return key;
        }
        let package = name.rsplit_once('.').map_or(NULL, |(package, _)| self.package(package));
        let fields = [NULL, self.symbol(&internal_name(name)), package, 0];
        let (key, entry) = self.classes.add(name);
        entry.varints(&fields);
        key
    }

    fn package(&mut self, name: &'a str) -> u64 {
        if let Some(&key) = self.packages.keys.get(name) {
            return key;
        }
        let symbol = self.symbol(&internal_name(name));
        let (key, entry) = self.packages.add(name);
        entry.varint(symbol);
        key
    }

    fn symbol(&mut self, text: &str) -> u64 {
        if let Some(&key) = self.symbols.keys.get(text) {
            return key;
        }
        let (key, entry) = self.symbols.add(text.into());
        entry.text(text);
        key
    }

    pub fn thread(&mut self, id: ThreadId) -> u64 {
        if id == ThreadId::default() {
            return NULL;
        }
        if let Some(&key) = self.threads.keys.get(&id) {
            return key;
        }
        // A capture knows threads by name, and readers tell them apart by number.
        let (thread, number) = (&self.profile.threads[id], u64::from(id.0));
        let (key, entry) = self.threads.add(id);
        entry
            .text(&thread.name)
            .varint(number)
            .text(&thread.name)
            .varints(&[number, thread.is_virtual.into()]);
        key
    }

    /// Appends the checkpoint event up to its stacks, and returns those: they are too many to copy.
    pub fn write(&self, chunk: &mut Output) -> &[u8] {
        let (mut frame_types, mut states) = (Output::default(), Output::default());
        frame_types.varint(JAVA_FRAME).text("Java").varint(NATIVE_FRAME).text("Native");
        states.varint(RUNNABLE).text("STATE_RUNNABLE");
        let (stack_count, stacks) = self.stacks.contents();
        let mut pools = vec![
            (Type::FrameKind, (2, frame_types.0.as_slice())),
            (Type::ThreadState, (1, states.0.as_slice())),
            (Type::Thread, self.threads.contents()),
            (Type::Symbol, self.symbols.contents()),
            (Type::Package, self.packages.contents()),
            (Type::Class, self.classes.contents()),
            (Type::Method, self.methods.contents()),
            (Type::StackTrace, (stack_count, &[])),
        ];
        // The JDK's parser fails on an empty pool.
        pools.retain(|(_, (count, _))| *count > 0);
        chunk.event_with_tail(CHECKPOINT_EVENT, stacks.len(), |event| {
            let (start, duration, previous, flush) = (0, 0, 0, 1);
            event.varints(&[start, duration, previous, flush, pools.len() as u64]);
            for (of, (count, entries)) in pools {
                event.varints(&[of as u64, count as u64]).0.extend(entries);
            }
            event
        });
        stacks
    }
}

/// `java/lang/String`, `[[B`, `[Ljava/lang/String;`
fn internal_name(java_name: &str) -> String {
    let element = java_name.trim_end_matches("[]");
    let (dimensions, path) = ("[".repeat((java_name.len() - element.len()) / 2), element.replace('.', "/"));
    match element {
        _ if dimensions.is_empty() => path,
        "boolean" => dimensions + "Z",
        "long" => dimensions + "J",
        "byte" | "char" | "double" | "float" | "int" | "short" => dimensions + &element[..1].to_uppercase(),
        _ => format!("{dimensions}L{path};"),
    }
}
