//! The tables of operations and sites.

use crate::gate::sites::{SiteChange, Status};
use crate::gate::words::{percent, range, signed_bytes};
use crate::gate::{Comparison, Key, Per};
use crate::report::units::{self, plural};
use crate::report::{Document, Table};

const NOISE_ROWS: usize = 3;

impl Comparison {
    pub(super) fn describe_changes(&self, document: &mut Document, top: usize) {
        self.describe_operations(document, top);
        let sites =
            |statuses: &[Status]| self.rows.iter().filter(|site| statuses.contains(&site.status)).collect();
        self.describe_sites(document, "Grown or new", sites(&[Status::Grown, Status::New]), top);
        self.describe_sites(document, "Shrunk or vanished", sites(&[Status::Shrunk, Status::Vanished]), top);
        self.describe_sites(document, "Moved, which is no gain or loss", sites(&[Status::Moved]), top);
        let title =
            format!("Within noise, allowing for {} at once", plural(self.rows.len() as u64, "comparison"));
        self.describe_sites(document, &title, sites(&[Status::Noise]), top.min(NOISE_ROWS));
    }

    fn describe_operations(&self, document: &mut Document, top: usize) {
        if self.operations.is_empty() {
            return;
        }
        document.heading(format!("Operations, in bytes {}", self.normalised_by.phrase()));
        let mut table = Table::new(&["base", "new", "change", "95% interval"], "operation");
        for operation in self.operations.iter().take(top) {
            let change = &operation.change;
            let (interval, show): (_, fn(f64) -> String) =
                change.relative.map_or((change.change, signed_bytes), |it| (it, percent));
            let row = table.row(
                [
                    units::bytes(change.base),
                    units::bytes(change.new),
                    show(interval.value),
                    range(interval, show),
                ],
                &operation.name,
            );
            if !operation.counted && self.normalised_by == Per::Operation {
                row.detail("over all operations");
            }
        }
        document.table(table);
        if self.operations.len() > top {
            document.note(format!(
                "And {}; --top shows more.",
                plural((self.operations.len() - top) as u64, "other")
            ));
        }
    }

    fn describe_sites(&self, document: &mut Document, title: &str, sites: Vec<&SiteChange>, top: usize) {
        if sites.is_empty() {
            return;
        }
        document.heading(title);
        let key = match self.by {
            Key::Caller => "nearest line of the application",
            Key::Site => "site",
            Key::Method => "method",
            Key::Class => "class",
        };
        let mut table = Table::new(&["base", "new", "change", "±95%"], key);
        for site in sites.iter().take(top) {
            let bytes = |bytes: f64| if bytes == 0.0 { "-".into() } else { units::bytes(bytes) };
            let figures = [
                bytes(site.base),
                bytes(site.new),
                signed_bytes(site.change.value),
                units::bytes(site.change.margin()),
            ];
            let row = table.row(figures, &site.name);
            for detail in self.details(site).into_iter().filter(|_| site.status != Status::Noise) {
                row.detail(detail);
            }
        }
        document.table(table);
        if sites.len() > top {
            let rest: f64 = sites[top..].iter().map(|site| site.change.value).sum();
            document.note(format!(
                "And {}, together {}.",
                plural((sites.len() - top) as u64, "other"),
                signed_bytes(rest)
            ));
        }
    }

    fn details(&self, site: &SiteChange) -> Vec<String> {
        let status = match site.status {
            Status::New => Some("new".into()),
            Status::Vanished => Some("vanished".into()),
            _ => site.partner.as_ref().map(|partner| {
                format!("moved {} {partner}", if site.change.value < 0.0 { "to" } else { "from" })
            }),
        };
        let class = site.classes.first().filter(|class| self.by != Key::Class && !class.is_empty());
        let summary: Vec<String> = status.into_iter().chain(class.cloned()).collect();
        let details = [
            Some(summary.join(", ")).filter(|summary| !summary.is_empty()),
            site.inside.as_ref().map(|inside| format!("most in {inside}")),
            site.base_name.as_ref().map(|name| format!("was {name}")),
        ];
        details.into_iter().flatten().collect()
    }
}
