//! What the two trees share. A tree is a flat list in reading order, so that nothing recurses on its depth.

use std::cmp::Reverse;

use serde::Serialize;

use super::{By, Figures, Options};
use crate::profile::{FrameId, Id, Profile, Table, UNKNOWN};
use crate::report::units;
use crate::stats::Estimate;

#[derive(Debug, Serialize)]
pub struct Branch {
    /// 1 directly under its row.
    pub depth: usize,
    pub name: String,
    #[serde(flatten)]
    pub figures: Figures,
    pub application: bool,
    /// Whether it sums the branches that are too small to list.
    pub remainder: bool,
}

/// Numbers the frames by their names in a tree, and knows which branches are worth listing.
pub struct Names {
    names: Table<FrameId, String>,
    of_frames: Vec<FrameId>,
    application: Vec<bool>,
    least_weight: u64,
}

impl Names {
    pub fn new(profile: &Profile, options: &Options) -> Names {
        let (names, of_frames) = profile.frame_names(options.by == By::Site);
        let owned: Vec<bool> = profile.methods.iter().map(|(_, it)| profile.application.owns(it)).collect();
        let mut application = vec![false; names.id_limit()];
        for (id, frame) in profile.frames.iter() {
            application[of_frames[id.index()].index()] = owned[frame.method.index()];
        }
        let total: Estimate = profile.samples.iter().sum();
        let least_weight = (total.weight as f64 * options.threshold).ceil() as u64;
        Names { names, of_frames, application, least_weight }
    }

    pub fn of(&self, frame: FrameId) -> FrameId {
        self.of_frames[frame.index()]
    }

    pub fn is_listed(&self, weight: u64) -> bool {
        weight >= self.least_weight
    }

    pub fn branch(&self, depth: usize, name: FrameId, sum: Estimate) -> Branch {
        let application = self.application[name.index()];
        let name = if name == FrameId::default() { UNKNOWN.into() } else { self.names[name].clone() };
        Branch { depth, name, figures: sum.into(), application, remainder: false }
    }
}

impl Branch {
    pub fn remainder(depth: usize, branches: usize, sum: Estimate) -> Branch {
        let name = format!("({} more)", units::count(branches as u64));
        Branch { depth, name, figures: sum.into(), application: false, remainder: true }
    }
}

/// Largest first, and the same from run to run.
pub fn order(name: impl Id, weight: u64) -> impl Ord {
    (Reverse(weight), name.index())
}
