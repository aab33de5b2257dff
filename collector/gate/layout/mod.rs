//! A comparison or a judgement as a document.

mod changes;
mod recording;

use super::verdict::Check;
use super::words::{percent, range};
use super::{Comparison, Conditions, Judgement, Per, Verdict, obstacles};
use crate::profile::Source;
use crate::report::{Document, Table, units};

impl Judgement {
    pub fn document(&self, top: usize) -> Document {
        let mut document = Document::default();
        document.heading(format!("Allocation check: {}", self.verdict.name()));
        self.obstacles.iter().for_each(|obstacle| document.warning(&obstacle.message));
        let failed = || self.checks.iter().filter(|check| check.verdict != Verdict::Pass);
        for check in failed().take(top) {
            document.note(&check.message);
            check.remedy.iter().for_each(|remedy| document.warning(remedy));
        }
        if let Some(headline) = self.comparison.as_ref().map(Comparison::headline)
            && !failed().any(|check| check.message.starts_with(&headline))
        {
            document.note(headline);
        }
        document.table(table_of(&self.checks));
        match &self.comparison {
            Some(comparison) => comparison.describe(&mut document, top),
            None => document.fact("New", self.new.summary()),
        }
        document
    }
}

fn table_of(checks: &[Check]) -> Table {
    let mut table = Table::new(&["verdict", "measured", "95% interval", "budget"], "of");
    for check in checks {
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
    table
}

impl Comparison {
    pub fn document(&self, top: usize) -> Document {
        let mut document = Document::default();
        if self.conditions().any(|run| run.source != Source::Heapsip.name()) {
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
                "seconds, so more load or a faster machine looks like growth; \
                 --base-ops and --new-ops give bytes per operation"
            }
        }
    }

    fn conditions(&self) -> impl Iterator<Item = &Conditions> + Clone {
        self.base.runs.iter().chain(&self.new.runs).map(|run| &run.conditions)
    }

    fn describe(&self, document: &mut Document, top: usize) {
        self.describe_changes(document, top);
        self.describe_basis(document);
    }
}
