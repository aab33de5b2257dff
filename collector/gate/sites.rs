//! Which sites changed, which only passed their bytes on, and which are noise.

use serde::Serialize;

use super::matching::{Pair, pair_sites};
use super::scale::Scale;
use super::side::{Part, Site};
use super::uncertainty::{Confidence, Floor, Interval, Level};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    New,
    Grown,
    Shrunk,
    Vanished,
    Moved,
    Noise,
}

#[derive(Debug, Serialize)]
pub struct SiteChange {
    pub name: String,
    pub status: Status,
    pub base: f64,
    pub new: f64,
    pub change: Interval,
    /// Its name in the base, if that was another.
    pub base_name: Option<String>,
    /// The site that took over its bytes, or that it took them from.
    pub partner: Option<String>,
    pub classes: Vec<String>,
    pub inside: Option<String>,
}

/// Increases first and largest first, then decreases, moves and noise. `whole` is the change in their sum.
pub fn compare(
    parts: [&Part; 2],
    scales: &[Scale; 2],
    whole: Interval,
    floor: Floor,
    single: &Confidence,
) -> Vec<SiteChange> {
    let weighed = |side: usize| {
        parts[side].sites.iter().map(|site| (site, scales[side].sampled(&site.bytes).mean)).collect()
    };
    let pairs = pair_sites([weighed(0), weighed(1)]);
    let family = Confidence::across(pairs.len());
    let change = |pair: Pair| {
        let [base, new] = [0, 1].map(|side| match pair[side] {
            Some(site) => scales[side].sampled(&site.bytes),
            None => scales[side].unlisted(parts[side]),
        });
        let difference = Level::difference(base, new, floor.for_a_part());
        let status = match (difference.interval(&family).excludes_zero(), new.mean > base.mean) {
            (false, _) => Status::Noise,
            (true, true) if base.mean == 0.0 => Status::New,
            (true, true) => Status::Grown,
            (true, false) if new.mean == 0.0 => Status::Vanished,
            (true, false) => Status::Shrunk,
        };
        let site = pair[1].or(pair[0])?;
        let name = site.full_name();
        Some(SiteChange {
            status,
            base: base.mean,
            new: new.mean,
            change: difference.interval(single),
            base_name: pair[0].map(Site::full_name).filter(|base_name| *base_name != name),
            partner: None,
            classes: site.classes.clone(),
            inside: site.inside.clone(),
            name,
        })
    };
    let mut sites: Vec<SiteChange> = pairs.into_iter().filter_map(change).collect();
    sites.sort_by(|a, b| b.change.value.abs().total_cmp(&a.change.value.abs()));
    mark_handovers(&mut sites);
    mark_what_the_whole_denies(&mut sites, whole);
    sites.sort_by_key(|site| match site.status {
        Status::New => Status::Grown,
        Status::Vanished => Status::Shrunk,
        other => other,
    });
    sites
}

impl SiteChange {
    pub fn gained(&self) -> bool {
        matches!(self.status, Status::New | Status::Grown)
    }

    pub fn lost(&self) -> bool {
        matches!(self.status, Status::Shrunk | Status::Vanished)
    }
}

/// Two sites of which one lost what the other gained, in the same class: a rename or an extracted method.
fn mark_handovers(sites: &mut [SiteChange]) {
    let gainers: Vec<usize> = (0..sites.len()).filter(|&index| sites[index].gained()).collect();
    for loser in 0..sites.len() {
        let from = &sites[loser];
        if !from.lost() {
            continue;
        }
        let gap = |gainer: usize| (from.change.value + sites[gainer].change.value).abs();
        let fits = |&gainer: &usize| {
            let to = &sites[gainer];
            // Half as wide again as the 95% margin, so that chance rarely parts a true pair.
            let margin = 1.5 * from.change.margin().hypot(to.change.margin());
            to.gained()
                && gap(gainer) <= margin.min(to.change.value / 2.0)
                && to.classes.first() == from.classes.first()
        };
        if let Some(gainer) = gainers.iter().copied().filter(fits).min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
        {
            for (site, partner) in [(loser, gainer), (gainer, loser)] {
                sites[site].status = Status::Moved;
                sites[site].partner = Some(sites[partner].name.clone());
            }
        }
    }
}

/// Losses that do not show in the whole went elsewhere, and are no improvement.
fn mark_what_the_whole_denies(sites: &mut [SiteChange], whole: Interval) {
    let sum = |is: fn(&SiteChange) -> bool| {
        sites.iter().filter(|site| is(site)).map(|site| site.change.value.abs()).sum::<f64>()
    };
    let (gained, lost) = (sum(SiteChange::gained), sum(SiteChange::lost));
    let moved = lost + whole.value.min(0.0);
    let losses_moved = whole.high >= 0.0 && moved >= lost / 2.0;
    let gains_moved = whole.low <= 0.0 && moved >= gained / 2.0;
    // Without a gain to account for them, losses smaller than the noise in the whole may be real.
    let accounted_for = gained >= lost / 2.0 || lost > 2.0 * whole.margin();
    for site in sites {
        if (site.lost() && losses_moved && accounted_for) || (site.gained() && gains_moved) {
            site.status = Status::Moved;
        }
    }
}

/// The site that most surely accounts for a change in the direction of `sign`.
pub fn chief_cause(sites: &[SiteChange], sign: f64) -> Option<&SiteChange> {
    let surely = |site: &SiteChange| if sign > 0.0 { site.change.low } else { -site.change.high };
    let candidates = sites.iter().filter(|site| site.status != Status::Moved && surely(site) > 0.0);
    candidates.max_by(|a, b| surely(a).total_cmp(&surely(b)))
}
