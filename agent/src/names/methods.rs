//! Methods and their line tables, found by JVMTI's id or by HotSpot's address.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use heapsip_proto::{names, wire};

use super::table::{Arena, Budget, Index};
use super::{Names, TABLE_FULL, heap_bytes};
use crate::hotspot::{IdSlot, MethodAddress, MethodLayout};
use crate::jvm::{Jni, Jvmti, LineTable, MethodId, TracedFrame};

/// A method's place in the table, and a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame(u32);

impl Frame {
    pub const TABLE_FULL: Frame = Frame::new(TABLE_FULL, 0);
    pub const TRUNCATED: Frame = Frame::new(1, 0);
    pub const NO_JAVA_FRAMES: Frame = Frame::new(2, 0);

    const fn new(method: u32, line: u16) -> Frame {
        Frame(method << 16 | line as u32)
    }

    pub fn line(self) -> u16 {
        self.0 as u16
    }

    /// `==`, without the early exit that keeps the compiler from comparing many frames at once.
    #[inline]
    pub fn same(left: &[Frame], right: &[Frame]) -> bool {
        left.len() == right.len() && left.iter().zip(right).fold(0, |bits, (a, b)| bits | (a.0 ^ b.0)) == 0
    }
}

#[derive(Default, PartialEq, Eq, Hash)]
pub struct MethodName {
    pub name: wire::Method,
    pub source_map: Option<Arc<str>>,
}

impl MethodName {
    pub fn heap_bytes(&self) -> usize {
        let wire::Method { class, name, descriptor, source_file, .. } = &self.name;
        size_of::<MethodName>()
            + [class, name, descriptor, source_file].map(|text| heap_bytes(text)).iter().sum::<usize>()
    }
}

pub struct Methods {
    entries: Arena<Method>,
    by_id: Index,
    by_address: Index,
}

/// One version of a method: redefinition makes a new entry.
#[derive(Default)]
struct Method {
    id: usize,
    /// What `slot` held when the lines were read.
    address: usize,
    slot: Option<IdSlot>,
    /// The class version that the lines were confirmed for, plus one; 0 until then.
    confirmed: AtomicU64,
    /// The second in which `GetStackTrace` last met it.
    traced_in: AtomicU32,
    lines: LineTable,
    ends_virtual_stack: bool,
    name: Arc<MethodName>,
}

/// In `Method::confirmed`: a later version of the method has taken its address.
const OUTDATED: u64 = u64::MAX;

/// A method of a frame that the fast walker is at.
pub struct Known<'a> {
    index: u32,
    lines: &'a LineTable,
    pub bytecodes: std::ops::Range<usize>,
    pub ends_virtual_stack: bool,
}

impl Known<'_> {
    #[inline]
    pub fn frame(&self, bytecode_index: i64) -> Frame {
        Frame::new(self.index, self.lines.line(bytecode_index))
    }
}

impl Methods {
    pub(super) fn new(capacity: usize, budget: &Budget) -> Methods {
        let entries = Arena::new(capacity.min(1 << 16));
        for stand_in in [names::TABLE_FULL, names::TRUNCATED, names::NO_JAVA_FRAMES] {
            let name = wire::Method { name: stand_in.into(), ..wire::Method::default() };
            entries.push(
                Method { name: MethodName { name, source_map: None }.into(), ..Method::default() },
                0,
                budget,
            );
        }
        Methods { by_id: Index::new(&entries, budget), by_address: Index::new(&entries, budget), entries }
    }

    pub fn name(&self, frame: Frame) -> &Arc<MethodName> {
        &self.entry(frame).name
    }

    pub fn is(&self, frame: Frame, id: MethodId<'_>) -> bool {
        self.entry(frame).id == id.address()
    }

    fn entry(&self, frame: Frame) -> &Method {
        self.entries.get(frame.0 >> 16).expect("frames come from this table")
    }

    /// None unless `GetStackTrace` has named this very version of the method before.
    #[inline]
    pub fn at<'a>(
        &'a self,
        jvmti: Jvmti,
        layout: &MethodLayout,
        address: MethodAddress,
    ) -> Option<Known<'a>> {
        let key = address.get();
        let (index, entry) = self.by_address.find(&self.entries, key as u64, |entry| entry.address == key)?;
        let running = layout.running(entry.slot?, address)?;
        let (version, confirmed) = (u64::from(running.version) + 1, entry.confirmed.load(Relaxed));
        if confirmed != version {
            // The entry was made without following the address, so which version it describes is not known.
            let same = confirmed == 0 && jvmti.line_table(running.id) == entry.lines && entry.is_current();
            entry.confirmed.store(if same { version } else { OUTDATED }, Relaxed);
            same.then_some(())?;
        }
        let Method { lines, ends_virtual_stack, .. } = entry;
        Some(Known { index, lines, bytecodes: running.bytecodes, ends_virtual_stack: *ends_virtual_stack })
    }
}

impl Method {
    fn is_current(&self) -> bool {
        self.slot.is_none_or(|slot| slot.target() == self.address) && self.confirmed.load(Relaxed) != OUTDATED
    }

    /// After two redefinitions a method may be back at an earlier version's address. Only a frame's own address can
    /// be followed to its version, so here the lines are read again, once a second.
    fn has_lines_of(&self, jvmti: Jvmti, id: MethodId<'_>, second: u32) -> bool {
        if self.traced_in.load(Relaxed) != second {
            self.traced_in.store(second, Relaxed);
            if jvmti.line_table(id) != self.lines {
                self.confirmed.store(OUTDATED, Relaxed);
                return false;
            }
        }
        true
    }
}

impl Names {
    /// Resolves a method not met before now, while its frame pins its class.
    #[inline]
    pub fn frame(
        &self,
        jvm: (Jvmti, Jni<'_>),
        layout: Option<&MethodLayout>,
        traced: TracedFrame<'_>,
        second: u32,
    ) -> Frame {
        let TracedFrame { method: id, bytecode_index } = traced;
        let (methods, key) = (&self.methods, id.address());
        let known = methods.by_id.find(&methods.entries, key as u64, |entry| entry.id == key);
        let found = known.filter(|(_, entry)| entry.is_current() && entry.has_lines_of(jvm.0, id, second));
        let found = found.or_else(|| self.resolve(jvm, layout, id, second));
        found.map_or(Frame::TABLE_FULL, |(index, entry)| Frame::new(index, entry.lines.line(bytecode_index)))
    }

    #[cold]
    fn resolve(
        &self,
        (jvmti, jni): (Jvmti, Jni<'_>),
        layout: Option<&MethodLayout>,
        id: MethodId<'_>,
        second: u32,
    ) -> Option<(u32, &Method)> {
        if self.budget.is_spent() {
            return None;
        }
        let slot = layout.map(|layout| layout.slot(id));
        let address = slot.map_or(0, IdSlot::target);
        let (lines, (name, source_map)) = (jvmti.line_table(id), jvmti.describe(jni, id)?);
        let ends_virtual_stack = name.class == "jdk.internal.vm.Continuation" && name.name == "enter";
        let source_map =
            source_map.map(|map| self.texts.intern(&map, &self.budget)).filter(|&id| id != TABLE_FULL);
        let name = Arc::new(MethodName { name, source_map: source_map.map(|id| self.texts.get(id).clone()) });
        let (bytes, id) = (name.heap_bytes() + lines.heap_bytes(), id.address());
        let entry = Method {
            id,
            address,
            slot,
            confirmed: AtomicU64::new(0),
            traced_in: second.into(),
            lines,
            ends_virtual_stack,
            name,
        };
        let Methods { entries, by_id, by_address } = &self.methods;
        let index = entries.push(entry, bytes, &self.budget)?;
        by_id.insert(entries, id as u64, index, |entry| entry.id == id);
        by_address.insert(entries, address as u64, index, |entry| entry.address == address);
        Some((index, entries.get(index)?))
    }
}
