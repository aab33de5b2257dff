//! What the agent has learnt of methods, return addresses, classes and threads.
//!
//! Samples hold small ids into these tables. The tables only grow, so reading takes no lock. When they are
//! crowded the flusher starts a new generation, and the old one goes with the last buffer that refers to it.

mod classes;
mod methods;
mod return_sites;
mod table;
mod texts;

pub use methods::{Frame, MethodName};
pub use return_sites::{ReturnSite, Run};
use table::Budget;

/// The id, in every table, of the entry that stands in for those that did not fit.
pub const TABLE_FULL: u32 = 0;

pub struct Names {
    pub generation: u64,
    pub budget: Budget,
    pub methods: methods::Methods,
    pub return_sites: return_sites::ReturnSites,
    pub classes: classes::Classes,
    /// Thread names and source maps.
    pub texts: texts::Texts,
}

impl Names {
    pub fn new(generation: u64, bytes: usize) -> Names {
        let budget = Budget::new(bytes);
        Names {
            generation,
            methods: methods::Methods::new(bytes / 320, &budget),
            return_sites: return_sites::ReturnSites::new((bytes / 80).min(1 << 20), &budget),
            classes: classes::Classes::new((bytes / 640).min(1 << 16), &budget),
            texts: texts::Texts::new((bytes / 320).min(1 << 16), &budget),
            budget,
        }
    }
}

/// A string's bytes, its reference counts and malloc's header.
fn heap_bytes(text: &str) -> usize {
    text.len() + 32
}

fn hash(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&foldhash::fast::FixedState::default(), value)
}
