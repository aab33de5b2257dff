//! What each return address in compiled code stands for. Most stacks are new, but few of their frames are.

use super::Frame;
use super::table::{Arena, Budget, Index};
use crate::hotspot::Compilation;

pub struct ReturnSites {
    entries: Arena<ReturnSite>,
    by_pc: Index,
}

pub struct ReturnSite {
    pub pc: usize,
    pub code: Compilation,
    pub frame_bytes: u32,
    pub ends_virtual_stack: bool,
    pub frames: Run,
}

/// A compiled method and those inlined into it, innermost first. A stub has none.
pub enum Run {
    Short(u8, [Frame; Run::SHORT]),
    Long(Box<[Frame]>),
}

impl Run {
    const SHORT: usize = 4;

    pub fn new(frames: &[Frame]) -> Run {
        let mut short = [Frame::TABLE_FULL; Run::SHORT];
        match short.get_mut(..frames.len()) {
            Some(start) => start.copy_from_slice(frames),
            None => return Run::Long(frames.into()),
        }
        Run::Short(frames.len() as u8, short)
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Run::Short(0, _))
    }

    #[inline]
    pub fn append_to(&self, stack: &mut Vec<Frame>) {
        match self {
            // A copy of fixed size is one instruction, and one of any size a call.
            Run::Short(count, frames) => {
                let end = stack.len() + usize::from(*count);
                stack.extend_from_slice(frames);
                stack.truncate(end);
            }
            Run::Long(frames) => stack.extend_from_slice(frames),
        }
    }
}

impl ReturnSites {
    pub(super) fn new(capacity: usize, budget: &Budget) -> ReturnSites {
        let entries = Arena::new(capacity);
        ReturnSites { by_pc: Index::new(&entries, budget), entries }
    }

    /// The entry may be of code that has since been replaced.
    #[inline]
    pub fn get(&self, pc: usize) -> Option<&ReturnSite> {
        self.by_pc.find(&self.entries, pc as u64, |site| site.pc == pc).map(|(_, site)| site)
    }

    pub fn add(&self, site: ReturnSite, budget: &Budget) {
        let (pc, bytes) =
            (site.pc, if let Run::Long(frames) = &site.frames { size_of_val(&**frames) + 16 } else { 0 });
        if let Some(id) = self.entries.push(site, bytes, budget) {
            self.by_pc.insert(&self.entries, pc as u64, id, |site| site.pc == pc);
        }
    }
}
