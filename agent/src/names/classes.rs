//! Names the class of a sampled object, mostly without asking the JVM for a string.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::table::{Arena, Budget, Index};
use super::{Frame, TABLE_FULL, hash, heap_bytes};
use crate::jvm::{Jni, Jvmti, Object, Weak};

pub struct Classes {
    entries: Arena<Class>,
    by_name: Index,
    /// The class last seen at a place, which is nearly always the class seen there next.
    guesses: Box<[AtomicU32]>,
}

struct Class {
    name: Arc<str>,
    /// The first class met of that name.
    object: Option<Weak>,
}

impl Classes {
    pub(super) fn new(capacity: usize, budget: &Budget) -> Classes {
        let entries = Arena::new(capacity);
        entries.push(Class { name: heapsip_proto::names::TABLE_FULL.into(), object: None }, 0, budget);
        let guesses = (0..capacity.next_power_of_two()).map(|_| AtomicU32::new(TABLE_FULL)).collect();
        Classes { by_name: Index::new(&entries, budget), entries, guesses }
    }

    #[inline]
    pub fn identify(
        &self,
        jvm: (Jvmti, Jni<'_>),
        class: Object<'_>,
        place: (&[Frame], u64),
        budget: &Budget,
    ) -> u32 {
        // One line may allocate several classes, and shared code such as Arrays.copyOf any number.
        let (stack, size) = place;
        let place = hash((&stack[..stack.len().min(3)], size.min(128)));
        let guess = &self.guesses[place as usize & (self.guesses.len() - 1)];
        let id = guess.load(Acquire);
        if self
            .entries
            .get(id)
            .and_then(|entry| entry.object.as_ref())
            .is_some_and(|weak| weak.is(jvm.1, class))
        {
            return id;
        }
        let id = self.intern(jvm, class, budget).unwrap_or(TABLE_FULL);
        guess.store(id, Release);
        id
    }

    #[cold]
    fn intern(&self, (jvmti, jni): (Jvmti, Jni<'_>), class: Object<'_>, budget: &Budget) -> Option<u32> {
        let name = jvmti.class_name(class)?;
        let (hash, has_key) = (hash(&name), |entry: &Class| *entry.name == name);
        if let Some((id, _)) = self.by_name.find(&self.entries, hash, has_key) {
            return Some(id);
        }
        let entry = Class { name: name.as_str().into(), object: Weak::new(jni, class) };
        let id = self.entries.push(entry, heap_bytes(&name), budget)?;
        self.by_name.insert(&self.entries, hash, id, has_key);
        Some(id)
    }

    pub fn name(&self, id: u32) -> &Arc<str> {
        &self.entries.get(id).expect("ids come from this table").name
    }
}
