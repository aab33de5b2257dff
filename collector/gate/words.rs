//! The sentences that sum up a change.

use super::comparison::{Change, Comparison, OperationChange};
use super::sites::{self, SiteChange, Status};
use super::uncertainty::Interval;
use super::{Key, Per};
use crate::report::units;

impl Comparison {
    pub fn headline(&self) -> String {
        self.sentence("The total", &self.total, &self.rows, self.normalised_by)
    }

    pub(super) fn sentence_for(&self, operation: &OperationChange) -> String {
        self.sentence(&operation.name, &operation.change, &operation.rows, self.normalised_by)
    }

    /// "checkout went from 20.1 kB to 24.3 kB per operation (+21%, 95% interval +18% to +24%); 3.9 kB of that
    /// is new at Cart.total:88."
    fn sentence(&self, subject: &str, change: &Change, sites: &[SiteChange], per: Per) -> String {
        let size = match change.relative {
            Some(relative) => with_interval(relative, percent),
            None => with_interval(change.change, signed_bytes),
        };
        let (base, new) = (units::bytes(change.base), units::bytes(change.new));
        let cause = match sites::chief_cause(sites, change.change.value) {
            _ if !change.change.excludes_zero() => ", which is within noise".into(),
            Some(site) => self.cause(site, change.change.value),
            None => "; no one site accounts for that".into(),
        };
        format!("{subject} went from {base} to {new} {} ({size}){cause}.", per.phrase())
    }

    fn cause(&self, site: &SiteChange, whole: f64) -> String {
        let how = match site.change.value > 0.0 {
            true if site.base == 0.0 => "new",
            true => "growth",
            false => "saved",
        };
        let (bytes, name) = (site.change.value.abs(), &site.name);
        let part = if bytes < whole.abs() {
            format!("{} of that", units::bytes(bytes))
        } else {
            units::bytes(bytes)
        };
        let doubt = if site.status == Status::Noise { "probably " } else { "" };
        format!("; {part} is {doubt}{how} {} {name}", if self.by == Key::Class { "in" } else { "at" })
    }
}

fn with_interval(interval: Interval, show: fn(f64) -> String) -> String {
    format!("{}, 95% interval {}", show(interval.value), range(interval, show))
}

pub fn range(interval: Interval, show: fn(f64) -> String) -> String {
    format!("{} to {}", show(interval.low), show(interval.high))
}

pub fn percent(share: f64) -> String {
    let percent = 100.0 * share;
    if percent.abs() < 9.95 { format!("{percent:+.1}%") } else { format!("{percent:+.0}%") }
}

pub fn signed_bytes(bytes: f64) -> String {
    format!("{}{}", if bytes < 0.0 { '-' } else { '+' }, units::bytes(bytes.abs()))
}

/// A share that the user gave, without the dust of floating point.
pub fn stated_percent(share: f64) -> String {
    format!("{}%", (share * 1e8).round() / 1e6)
}
