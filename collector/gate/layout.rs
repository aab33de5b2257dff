//! A comparison or a judgement as a document.

use indexmap::IndexSet;

use super::comparison::{Comparison, Runs};
use super::sites::{SiteChange, Status};
use super::words::{percent, plural, range, signed_bytes, stated_percent};
use super::{Conditions, Floor, Judgement, Key, Per, Verdict, obstacles};
use crate::report::{Document, Table, units};

const NOISE_ROWS: usize = 3;

impl Judgement {
    pub fn document(&self, top: usize) -> Document {
        let mut document = Document::default();
        document.heading(format!("Allocation check: {}", self.verdict.name()));
        self.obstacles.iter().for_each(|obstacle| document.warning(&obstacle.message));
        for check in self.checks.iter().filter(|check| check.verdict != Verdict::Pass).take(top) {
            document.note(&check.message);
            if let Some(remedy) = &check.remedy {
                document.warning(remedy);
            }
        }
        if let Some(comparison) = &self.comparison
            && !self
                .checks
                .iter()
                .any(|it| it.verdict != Verdict::Pass && it.message.starts_with(&comparison.headline()))
        {
            document.note(comparison.headline());
        }
        let mut table = Table::new(&["verdict", "measured", "95% interval", "budget"], "of");
        for check in &self.checks {
            let show =
                if check.limit.is_relative() { percent } else { |bytes: f64| units::bytes(bytes.max(0.0)) };
            let [value, interval] =
                check.measured.map_or(["-".into(), "-".into()], |it| [show(it.value), range(it, show)]);
            let row = table
                .row([check.verdict.name().into(), value, interval, check.limit.to_string()], &check.subject);
            if check.measured.is_some_and(|measured| measured.high == 0.0) && !check.limit.is_relative() {
                row.detail(&check.message);
            }
        }
        document.table(table);
        match &self.comparison {
            Some(comparison) => comparison.describe(&mut document, top),
            None => document.fact("New", self.new.summary()),
        }
        document
    }
}

impl Comparison {
    pub fn document(&self, top: usize) -> Document {
        let mut document = Document::default();
        if self.conditions().any(|run| run.source != "heapsip") {
            self.set_sources_side_by_side(&mut document);
        }
        document.note(self.headline());
        self.warnings().into_iter().for_each(|warning| document.warning(warning));
        self.describe(&mut document, top);
        document
    }

    /// What to know before trusting a difference.
    pub fn warnings(&self) -> Vec<String> {
        let conflict = obstacles::conflict(self.conditions());
        let mut warnings: Vec<_> = conflict
            .iter()
            .map(|it| format!("The runs have {it}, which changes what the same code allocates."))
            .collect();
        for (name, side) in [("base", &self.base), ("new", &self.new)] {
            let any = |is: fn(&Conditions) -> bool| side.runs.iter().any(|run| is(&run.conditions));
            let faults = [
                (any(|run| !run.complete), "is incomplete: it lacks its end or a part"),
                (any(|run| run.samples == 0), "has no samples"),
                (
                    any(|run| run.reconciled == Some(false)),
                    "has samples that disagree with the JVM's own count",
                ),
            ];
            let faults = faults.into_iter().filter(|(found, _)| *found);
            warnings.extend(faults.map(|(_, fault)| format!("A {name} capture {fault}.")));
        }
        warnings
    }

    pub fn normalisation(&self) -> &'static str {
        match self.normalised_by {
            Per::Operation => "operations",
            Per::Run => {
                "runs, taking each to do the same work; --base-ops and --new-ops give bytes per operation"
            }
            Per::Second => {
                "seconds, so more load or a faster machine looks like growth; --base-ops and --new-ops give bytes per operation"
            }
        }
    }

    fn conditions(&self) -> impl Iterator<Item = &Conditions> + Clone {
        self.base.runs.iter().chain(&self.new.runs).map(|run| &run.conditions)
    }

    fn set_sources_side_by_side(&self, document: &mut Document) {
        type Aspect = fn(&Conditions) -> String;
        let aspects: [(&str, Aspect); 6] = [
            ("Source", |run| run.source.clone()),
            ("Window", |run| {
                format!("{}{}", units::duration(run.seconds), if run.complete { "" } else { ", cut short" })
            }),
            ("Population", |run| format!("{} samples of {}", units::count(run.samples), run.population)),
            ("Weights", |run| run.weights.clone()),
            ("Depth", |run| format!("up to {}", plural(run.depth as usize, "frame"))),
            (
                "Losses",
                |run| if run.losses.is_empty() { "none recorded".into() } else { run.losses.join(", ") },
            ),
        ];
        document.heading("How each side was recorded");
        for (label, aspect) in aspects {
            document.fact(label, format!("base: {}", self.base.distinct(aspect)));
            document.fact(" ", format!("new: {}", self.new.distinct(aspect)));
        }
        if self.base.distinct(aspects[0].1) != self.new.distinct(aspects[0].1) {
            document.warning("The sides come from different profilers. The intervals allow for chance, not for a profiler's bias.");
        }
    }

    fn describe(&self, document: &mut Document, top: usize) {
        self.describe_operations(document, top);
        let groups: [(&str, &[Status]); 3] = [
            ("Grown or new", &[Status::Grown, Status::New]),
            ("Shrunk or vanished", &[Status::Shrunk, Status::Vanished]),
            ("Moved, which is no gain or loss", &[Status::Moved]),
        ];
        for (title, statuses) in groups {
            self.describe_sites(
                document,
                title,
                self.rows.iter().filter(|site| statuses.contains(&site.status)).collect(),
                top,
            );
        }
        let noise = self.rows.iter().filter(|site| site.status == Status::Noise);
        let title = format!("Within noise, allowing for {} at once", plural(self.rows.len(), "comparison"));
        self.describe_sites(
            document,
            &title,
            noise.collect(),
            if top == usize::MAX { top } else { top.min(NOISE_ROWS) },
        );

        document.fact("Normalised by", self.normalisation());
        document.fact("Base", self.base.summary());
        document.fact("New", self.new.summary());
        let exact = self.base.runs.iter().chain(&self.new.runs).all(|run| run.exact);
        document.fact(
            "Totals",
            if exact {
                "the JVM's exact count"
            } else {
                "estimated from samples where there is no exact count"
            },
        );
        document.fact(
            "Variation",
            match self.floor {
                Floor::Stated(share) => format!("at least {} between runs, as given", stated_percent(share)),
                Floor::Assumed(share) if self.conditions().count() <= 2 => {
                    format!(
                        "assumed to be {} between runs; three runs a side measure it",
                        stated_percent(share)
                    )
                }
                Floor::Assumed(_) => "measured between the runs".into(),
            },
        );
        if self.mix_effect.abs() >= 0.005 * self.total.base && self.total.base > 0.0 {
            document.fact(
                "Mix",
                format!(
                    "another mix of operations alone moves the total by {}",
                    percent(self.mix_effect / self.total.base)
                ),
            );
        }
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
            document.note(format!("And {}; --top shows more.", plural(self.operations.len() - top, "other")));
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
                plural(sites.len() - top, "other"),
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

impl Runs {
    fn summary(&self) -> String {
        let runs = || self.runs.iter().map(|run| &run.conditions);
        let operations = self.operations.iter().fold(0, |sum, &count| count.saturating_add(sum));
        let parts = [
            self.distinct(|run| run.program.clone()),
            plural(self.runs.len(), "run"),
            units::duration(runs().map(|run| run.seconds).sum()),
            if operations > 0 { plural(operations as usize, "operation") } else { String::new() },
            plural(runs().fold(0, |sum, run| run.samples.saturating_add(sum)) as usize, "sample"),
            self.distinct(|run| if run.jdk.is_empty() { String::new() } else { format!("JDK {}", run.jdk) }),
            self.distinct(|run| run.collector.clone()),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    fn distinct(&self, aspect: fn(&Conditions) -> String) -> String {
        let texts: IndexSet<String> = self.runs.iter().map(|run| aspect(&run.conditions)).collect();
        texts.into_iter().collect::<Vec<_>>().join("; ")
    }
}
