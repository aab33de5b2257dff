//! The stacks and names of followed objects, shared among those that agree.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use crate::admission::hash;
use crate::encoder::{Encoder, Owned};
use crate::names::{Frame, MethodName, Names};
use crate::sampling::Row;

/// The origin itself, its entry in the map, its thread's and class's names, and malloc's headers.
const OVERHEAD: usize = 256;

#[derive(Default)]
pub struct Origins {
    by_hash: HashMap<u64, Rc<Origin>>,
    generation: u64,
    pub bytes: usize,
}

pub struct Origin {
    pub names: Owned,
    bytes: Cell<usize>,
}

impl Origins {
    pub fn of(&mut self, row: &Row, stack: &[Frame], names: &Names) -> Rc<Origin> {
        if names.generation > self.generation {
            self.generation = names.generation;
            self.charge_for_methods();
        }
        let key = &row.key;
        let hash = hash((names.generation, stack, key.class, key.thread, key.is_virtual, key.operation));
        let origin = self.by_hash.entry(hash).or_insert_with(|| {
            let names = Encoder::own(row, stack, names);
            let bytes = own_bytes(&names);
            self.bytes += bytes;
            Rc::new(Origin { names, bytes: bytes.into() })
        });
        origin.clone()
    }

    pub fn forget_unused(&mut self) {
        self.by_hash.retain(|_, origin| Rc::strong_count(origin) > 1);
        self.bytes = self.by_hash.values().map(|origin| origin.bytes.get()).sum();
    }

    /// A generation of names pays for its methods while it lasts. After that, those that keep them alive do.
    fn charge_for_methods(&mut self) {
        let mut holders: HashMap<*const MethodName, usize> = HashMap::default();
        for (method, _) in self.by_hash.values().flat_map(|origin| &origin.names.stack) {
            *holders.entry(Arc::as_ptr(method)).or_default() += 1;
        }
        for origin in self.by_hash.values() {
            let methods = origin.names.stack.iter();
            let parts =
                methods.map(|(method, _)| method.heap_bytes().div_ceil(holders[&Arc::as_ptr(method)]));
            origin.bytes.set(own_bytes(&origin.names) + parts.sum::<usize>());
        }
        self.forget_unused();
    }
}

fn own_bytes(names: &Owned) -> usize {
    OVERHEAD + size_of_val(&*names.stack)
}

impl Origin {
    /// One object's part of the memory. It rises as the others go.
    pub fn share(self: &Rc<Self>) -> f64 {
        self.bytes.get() as f64 / (Rc::strong_count(self) - 1) as f64
    }
}
