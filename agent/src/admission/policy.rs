//! What following an object costs under each collector, and which collections can free it.

use heapsip_proto::wire::Jvm;

/// Followed garbage may hold this part of the heap...
const HEAP_SHARE: u64 = 10;
/// ...if an object with references holds this much through them. What it really holds cannot be known.
const ASSUMED_REACH: u64 = 512 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    collector: Collector,
    pub pinned_limit: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Collector {
    /// Every collection is of the whole heap.
    OneGeneration,
    /// Young collections clear weak references to young objects.
    Generations,
    /// As `Generations`, but a weak reference keeps a young collection from reclaiming a humongous object.
    G1 { region_bytes: u64 },
    /// Young collections take weak references for strong ones, so all followed garbage is promoted.
    GenerationalZgc,
}

impl Policy {
    pub fn of(jvm: &Jvm) -> Policy {
        let collector = match jvm.collector.as_str() {
            "ZGC" | "Shenandoah" | "Epsilon" => Collector::OneGeneration,
            "Generational ZGC" => Collector::GenerationalZgc,
            "G1" if jvm.region_bytes > 0 => Collector::G1 { region_bytes: jvm.region_bytes },
            _ => Collector::Generations,
        };
        Policy { collector, pinned_limit: jvm.max_heap_bytes / HEAP_SHARE }
    }

    /// Whether following an object of this class may keep any amount of other garbage in the heap.
    #[inline]
    pub fn pins_graph(&self, class: &str) -> bool {
        self.collector == Collector::GenerationalZgc && !holds_no_graph(class)
    }

    /// The heap that an object takes up, once dead, only because it is followed. Where that is not 0, only
    /// a collection of the whole heap can free it.
    #[inline]
    pub fn pinned_bytes(&self, size: u64, pins_graph: bool) -> u64 {
        match self.collector {
            Collector::GenerationalZgc => size + if pins_graph { ASSUMED_REACH } else { 0 },
            Collector::G1 { region_bytes } if size > region_bytes / 2 => size.next_multiple_of(region_bytes),
            _ => 0,
        }
    }

    /// Whether a weak reference may be cleared by a collection of less than the whole heap.
    pub fn clears_young(&self) -> bool {
        matches!(self.collector, Collector::Generations | Collector::G1 { .. })
    }
}

fn holds_no_graph(class: &str) -> bool {
    const PRIMITIVES: [&str; 8] = ["byte", "char", "short", "int", "long", "float", "double", "boolean"];
    const VALUES: [&str; 4] = ["String", "Integer", "Long", "Double"];
    class.strip_suffix("[]").is_some_and(|element| PRIMITIVES.contains(&element))
        || class.strip_prefix("java.lang.").is_some_and(|name| VALUES.contains(&name))
}
