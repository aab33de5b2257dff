//! What a comparison rests on: how each side was recorded, and what was assumed.

use indexmap::IndexSet;

use crate::gate::comparison::Runs;
use crate::gate::words::{percent, stated_percent};
use crate::gate::{Comparison, Conditions, Floor};
use crate::report::Document;
use crate::report::units::{self, plural};

/// A smaller effect of the mix of operations, as a share of the base, is not worth a line.
const NOTABLE_MIX: f64 = 0.005;

type Aspect = fn(&Conditions) -> String;

const ASPECTS: [(&str, Aspect); 6] = [
    ("Source", source),
    ("Window", |run| {
        format!("{}{}", units::duration(run.seconds), if run.complete { "" } else { ", cut short" })
    }),
    ("Population", |run| format!("{} of {}", plural(run.samples, "sample"), run.population)),
    ("Weights", |run| run.weights.clone()),
    ("Depth", |run| format!("up to {}", plural(run.depth.into(), "frame"))),
    ("Losses", |run| if run.losses.is_empty() { "none recorded".into() } else { run.losses.join(", ") }),
];

fn source(run: &Conditions) -> String {
    run.source.clone()
}

impl Comparison {
    pub(super) fn set_sources_side_by_side(&self, document: &mut Document) {
        document.heading("How each side was recorded");
        for (label, aspect) in ASPECTS {
            document.fact(label, format!("base: {}", self.base.distinct(aspect)));
            document.fact(" ", format!("new: {}", self.new.distinct(aspect)));
        }
        if self.base.distinct(source) != self.new.distinct(source) {
            document.warning(
                "The sides come from different profilers. The intervals allow for chance, not for a profiler's \
                 bias.",
            );
        }
    }

    pub(super) fn describe_basis(&self, document: &mut Document) {
        document.fact("Normalised by", self.normalisation());
        document.fact("Base", self.base.summary());
        document.fact("New", self.new.summary());
        let totals = match self.base.runs.iter().chain(&self.new.runs).all(|run| run.exact) {
            true => "the JVM's exact count",
            false => "estimated from samples where there is no exact count",
        };
        document.fact("Totals", totals);
        document.fact("Variation", self.variation());
        if self.total.base > 0.0 && self.mix_effect.abs() >= NOTABLE_MIX * self.total.base {
            let share = percent(self.mix_effect / self.total.base);
            document.fact("Mix", format!("another mix of operations alone moves the total by {share}"));
        }
    }

    fn variation(&self) -> String {
        match self.floor {
            Floor::Stated(share) => format!("at least {} between runs, as given", stated_percent(share)),
            Floor::Assumed(share) if self.conditions().count() <= 2 => {
                format!("assumed to be {} between runs; three runs a side measure it", stated_percent(share))
            }
            Floor::Assumed(_) => "measured between the runs".into(),
        }
    }
}

impl Runs {
    pub(super) fn summary(&self) -> String {
        let runs = || self.runs.iter().map(|run| &run.conditions);
        let operations = self.operations.iter().fold(0, |sum, &count| count.saturating_add(sum));
        let parts = [
            self.distinct(|run| run.program.clone()),
            plural(self.runs.len() as u64, "run"),
            units::duration(runs().map(|run| run.seconds).sum()),
            if operations > 0 { plural(operations, "operation") } else { String::new() },
            plural(runs().fold(0, |sum, run| run.samples.saturating_add(sum)), "sample"),
            self.distinct(|run| if run.jdk.is_empty() { String::new() } else { format!("JDK {}", run.jdk) }),
            self.distinct(|run| run.collector.clone()),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    fn distinct(&self, aspect: Aspect) -> String {
        let texts: IndexSet<String> = self.runs.iter().map(|run| aspect(&run.conditions)).collect();
        texts.into_iter().collect::<Vec<_>>().join("; ")
    }
}
