//! What became of the objects that the agent followed. Times are Unix microseconds.

use std::collections::BTreeMap;

pub use heapsip_proto::wire::followed::Fate;
use indexmap::IndexMap;

use super::Sample;

#[derive(Clone, Debug, Default)]
pub struct Live {
    /// By recording and the agent's id.
    objects: IndexMap<(u32, u64), Followed, foldhash::fast::RandomState>,
    /// By index into `Profile::recordings`; only those made with `live`.
    pub sweeps: BTreeMap<u32, Sweeps>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Followed {
    /// Its `time` is that of the allocation, which may lie before the first span of a rotated file.
    pub sample: Sample,
    pub fate: Fate,
    /// The sweep that last told of it: for a dead object, the one that found it gone.
    pub swept: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sweeps {
    pub last: u64,
    /// The last one that listed every object still followed.
    pub restated: u64,
    /// Objects allocated before this have faced a collection of the whole heap. 0 if none has.
    pub confirmed_before: u64,
}

impl Live {
    /// Whether any recording was made with `live`.
    pub fn recorded(&self) -> bool {
        !self.sweeps.is_empty()
    }

    pub fn objects(&self) -> impl Iterator<Item = &Followed> {
        self.objects.values().filter(|object| {
            let dead = matches!(object.fate, Fate::DiedYoung | Fate::DiedLater);
            // One that a later restatement leaves out met its end in a file that was not read.
            object.sample.weight > 0 && (dead || object.swept >= self.sweeps_of(object).restated)
        })
    }

    /// The survivors at the end of the capture: pprof's `inuse_space` and `inuse_objects`.
    pub fn in_use(&self) -> impl Iterator<Item = &Sample> {
        self.objects().filter(|object| object.fate == Fate::Survived).map(|object| &object.sample)
    }

    /// For slices: `keep` is the test that `Profile::samples` get, and may change a sample likewise.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut Sample) -> bool) {
        self.objects.retain(|_, object| keep(&mut object.sample));
    }

    pub fn sweeps_of(&self, object: &Followed) -> Sweeps {
        self.sweeps.get(&object.sample.recording).copied().unwrap_or_default()
    }

    /// Files are read in any order, so the latest sweep's word stands.
    pub fn state(&mut self, id: u64, object: Followed) {
        let known = self.objects.entry((object.sample.recording, id)).or_insert(object);
        if known.swept <= object.swept {
            *known = object;
        }
    }

    /// Changes an object as of the sweep at `swept`. False if it was never stated.
    pub fn amend(&mut self, recording: u32, id: u64, swept: u64, change: impl FnOnce(&mut Followed)) -> bool {
        let Some(known) = self.objects.get_mut(&(recording, id)) else { return false };
        if known.swept <= swept {
            known.swept = swept;
            change(known);
        }
        true
    }
}
