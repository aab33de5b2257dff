//! Finds the figure that a budget speaks of.

use super::Unmeasured;
use crate::gate::budgets::{Budget, Limit, Subject};
use crate::gate::side::Amount;
use crate::gate::uncertainty::{Confidence, Level, Uncertain};
use crate::gate::{Captures, Comparison, Floor, Per, Scale, stable_name};
use crate::profile::{Application, Id, Method};
use crate::report::units;

pub struct Measurer<'a> {
    pub comparison: Option<&'a Comparison>,
    pub new: &'a Captures,
    pub floor: Floor,
}

pub struct Measurement {
    pub figure: Uncertain,
    /// The part of the figure that another mix of operations may explain.
    pub mix: f64,
    pub sentence: String,
}

impl Measurement {
    pub fn lowest(&self, confidence: &Confidence) -> f64 {
        self.figure.interval(confidence).low - self.mix.max(0.0)
    }

    pub fn highest(&self, confidence: &Confidence) -> f64 {
        self.figure.interval(confidence).high - self.mix.min(0.0)
    }
}

impl Measurer<'_> {
    pub fn measure(&self, budget: &Budget) -> Result<Measurement, Unmeasured> {
        match budget.limit {
            Limit::Increase(_) => self.increase(&budget.subject),
            Limit::Bytes(limit) => self.bytes(&budget.subject, limit),
        }
    }

    fn increase(&self, subject: &Subject) -> Result<Measurement, Unmeasured> {
        let unmeasured = |why: &str, remedy: &str| Unmeasured {
            message: format!("The {subject} {why}."),
            remedy: remedy.into(),
        };
        let comparison = self.comparison.ok_or_else(|| unmeasured("has no base", "Give --base."))?;
        let (change, mix, sentence) = match subject {
            Subject::Operation(name) => {
                let label = self.label(name)?;
                let operation = comparison.operations.iter().find(|operation| operation.name == label);
                let operation =
                    operation.filter(|operation| operation.counted).ok_or_else(|| uncounted(subject))?;
                (&operation.change, 0.0, comparison.sentence_for(operation))
            }
            _ => (&comparison.total, comparison.mix_effect, comparison.headline()),
        };
        let remedy = "Record both sides with it under load, or give it a budget in bytes.";
        let figure = change.ratio.ok_or_else(|| unmeasured("has no bytes on one side", remedy))?;
        Ok(Measurement { figure, mix: mix / change.base, sentence })
    }

    fn bytes(&self, subject: &Subject, limit: u64) -> Result<Measurement, Unmeasured> {
        let side = &self.new.side;
        let per_operation = || {
            side.total.counted().then(|| Scale::new(side, Per::Operation)).ok_or_else(|| uncounted(subject))
        };
        let (level, floor) = match subject {
            Subject::Total => (per_operation()?.total(), self.floor),
            Subject::Operation(name) => {
                let part = &side.operations[self.label(name)?];
                if part.counts.iter().all(|&count| count == 0) {
                    return Err(uncounted(subject));
                }
                (Scale::per_count(side, part).sampled(&part.bytes), self.floor)
            }
            Subject::Package(_) | Subject::Site(_) => {
                let level = per_operation()?.sampled(&self.bytes_under(subject));
                if level.mean == 0.0 && limit > 0 {
                    return Err(self.unseen(subject));
                }
                (level, self.floor.for_a_part())
            }
        };
        let mut figure = level.alone(floor);
        let interval = figure.interval(&Confidence::across(1));
        let (mean, low, high) =
            (units::bytes(level.mean), units::bytes(interval.low.max(0.0)), units::bytes(interval.high));
        let mut sentence =
            format!("The {subject} allocates {mean} per operation (95% interval {low} to {high}).");
        if limit == 0 {
            // One sample proves an allocation, and no number of samples could prove none.
            figure = Level::of([(level.mean, 0.0)]).alone(Floor::Stated(0.0));
            if level.mean == 0.0 {
                sentence =
                    format!("The {subject} is in no sample; up to {high} per operation could go unseen.");
            }
        }
        Ok(Measurement { figure, mix: 0.0, sentence })
    }

    /// The label as the captures spell it.
    fn label(&self, name: &str) -> Result<&str, Unmeasured> {
        let labels = || self.new.side.operations.keys().map(String::as_str);
        let found = labels()
            .find(|&label| label == name)
            .or_else(|| labels().find(|label| label.trim().eq_ignore_ascii_case(name)));
        found.ok_or_else(|| Unmeasured {
            message: format!("The new captures have no operation {name}."),
            remedy: format!(
                "Put it under load, or correct or remove its budget.{}",
                suggestion(name, labels().map(Into::into))
            ),
        })
    }

    fn bytes_under(&self, subject: &Subject) -> Vec<Amount> {
        let profile = &self.new.profile;
        let (name, line) = match subject {
            Subject::Site(site) => split_line(site),
            other => (other.name().unwrap_or_default(), None),
        };
        let (stable, package) = (stable_name(name), Application(vec![name.into()]));
        let is_named = |method: &Method| match subject {
            Subject::Site(_) => {
                ends_with_name(&method.class, name) || {
                    let full_name = method.full_name();
                    ends_with_name(&if stable == name { full_name } else { stable_name(&full_name) }, &stable)
                }
            }
            _ => package.owns(method),
        };
        let methods: Vec<bool> = profile.methods.iter().map(|(_, method)| is_named(method)).collect();
        self.new.bytes_under(|frame| {
            let frame = profile.frames[frame];
            methods[frame.method.index()] && line.is_none_or(|line| line == frame.line)
        })
    }

    /// A misspelt name or a shifted line must not pass for ever.
    fn unseen(&self, subject: &Subject) -> Unmeasured {
        let profile = &self.new.profile;
        let package = |method: &Method| Some(method.class.rsplit_once('.')?.0.to_owned());
        let suggestion = match subject {
            Subject::Package(name) => {
                suggestion(name, profile.methods.iter().filter_map(|(_, method)| package(method)))
            }
            Subject::Site(name) if split_line(name).1.is_some() => {
                " Without its line, the name outlasts edits.".into()
            }
            Subject::Site(name) => {
                suggestion(name, profile.methods.iter().map(|(_, method)| method.full_name()))
            }
            _ => String::new(),
        };
        Unmeasured {
            message: format!("The {subject} is in no sample."),
            remedy: format!(
                "Correct its name or, if it is meant to allocate nothing, set its budget to 0.{suggestion}"
            ),
        }
    }
}

fn uncounted(subject: &Subject) -> Unmeasured {
    let remedy = match subject {
        Subject::Operation(_) => {
            "Count it with Operation.begin or Operation.count, and compare per operation."
        }
        _ => "Give the count with --ops, record with `heapsip run --ops`, or count with heapsip.jar.",
    };
    Unmeasured {
        message: format!("The {subject} has no count of operations to divide by."),
        remedy: remedy.into(),
    }
}

fn split_line(site: &str) -> (&str, Option<u32>) {
    let numbered = site.rsplit_once(':').and_then(|(method, line)| Some((method, Some(line.parse().ok()?))));
    numbered.unwrap_or((site, None))
}

/// With or without the package.
fn ends_with_name(full_name: &str, name: &str) -> bool {
    full_name.strip_suffix(name).is_some_and(|package| package.is_empty() || package.ends_with('.'))
}

fn suggestion(name: &str, known: impl Iterator<Item = String>) -> String {
    let likeness = |known: &str| strsim::sorensen_dice(&name.to_lowercase(), &known.to_lowercase());
    let nearest = known.map(|known| (likeness(&known), known)).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest
        .filter(|(likeness, _)| *likeness > 0.5)
        .map_or(String::new(), |(_, known)| format!(" Did you mean {known}?"))
}
