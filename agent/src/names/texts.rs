//! Interned strings.

use std::sync::Arc;

use super::table::{Arena, Budget, Index};
use super::{TABLE_FULL, hash, heap_bytes};

pub struct Texts {
    entries: Arena<Arc<str>>,
    index: Index,
}

impl Texts {
    pub(super) fn new(capacity: usize, budget: &Budget) -> Texts {
        let entries = Arena::new(capacity);
        entries.push(heapsip_proto::names::TABLE_FULL.into(), 0, budget);
        Texts { index: Index::new(&entries, budget), entries }
    }

    pub fn intern(&self, text: &str, budget: &Budget) -> u32 {
        let (hash, has_key) = (hash(text), |entry: &Arc<str>| **entry == *text);
        if let Some((id, _)) = self.index.find(&self.entries, hash, has_key) {
            return id;
        }
        let added = self.entries.push(text.into(), heap_bytes(text), budget);
        added.inspect(|&id| self.index.insert(&self.entries, hash, id, has_key)).unwrap_or(TABLE_FULL)
    }

    pub fn get(&self, id: u32) -> &Arc<str> {
        self.entries.get(id).expect("ids come from this table")
    }
}
