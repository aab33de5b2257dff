//! Holds runs to budgets. A budget is broken only if its whole interval is above the limit, and kept only if
//! its whole interval is below.

mod measure;

use serde::Serialize;

use super::budgets::{Budget, Limit, Subject};
use super::comparison::{Comparison, Runs};
use super::obstacles::{self, Obstacle};
use super::uncertainty::{Confidence, Interval};
use super::{Captures, Floor, Per, Side, words};
use measure::{Measurement, Measurer};

/// Past this, more runs are no practical advice.
const MOST_RUNS_TO_ASK_FOR: f64 = 30.0;

/// In order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Inconclusive,
    Regression,
}

#[derive(Debug, Serialize)]
pub struct Judgement {
    pub verdict: Verdict,
    pub obstacles: Vec<Obstacle>,
    /// Worst first.
    pub checks: Vec<Check>,
    /// None without a base.
    pub comparison: Option<Comparison>,
    #[serde(skip)]
    pub new: Runs,
}

#[derive(Debug, Serialize)]
pub struct Check {
    pub subject: String,
    #[serde(flatten)]
    pub limit: Limit,
    /// A share of the base or bytes per operation, as the limit is.
    pub measured: Option<Interval>,
    pub verdict: Verdict,
    pub message: String,
    /// What would settle an inconclusive check.
    pub remedy: Option<String>,
}

impl Judgement {
    /// Without a `base`, the budgets must all be absolute.
    pub fn of(
        base: Option<&Side>,
        new: &Captures,
        budgets: &[Budget],
        per: Option<Per>,
        floor: Floor,
    ) -> anyhow::Result<Judgement> {
        let sides: Vec<_> = base.map(|base| ("base", base)).into_iter().chain([("new", &new.side)]).collect();
        let mut obstacles = obstacles::in_runs(&sides);
        let comparison = match base {
            Some(base) => {
                Some(Comparison::of([base, &new.side], Per::choose(per, [base, &new.side])?, floor))
            }
            None => None,
        };
        if per.is_none() && obstacles.is_empty() && budgets.iter().any(|budget| budget.limit.is_relative()) {
            obstacles.extend(comparison.as_ref().and_then(obstacles::in_denominator));
        }
        let judge = Judge {
            measurer: Measurer { comparison: comparison.as_ref(), new, floor },
            obstacles: &obstacles,
            runs: sides.iter().map(|(_, side)| side.runs.len()).min().unwrap_or(0),
            single: Confidence::across(1),
        };
        let family = Confidence::across(budgets.len());
        let mut checks: Vec<Check> = budgets.iter().map(|budget| judge.check(budget, &family)).collect();
        checks.extend(judge.operations_under_the_total(budgets));
        checks.sort_by_key(|check| std::cmp::Reverse(check.verdict));
        let least = if obstacles.is_empty() { Verdict::Pass } else { Verdict::Inconclusive };
        let verdict = checks.iter().map(|check| check.verdict).fold(least, Verdict::max);
        Ok(Judgement { verdict, obstacles, checks, comparison, new: Runs::of(&new.side) })
    }
}

struct Judge<'a> {
    measurer: Measurer<'a>,
    obstacles: &'a [Obstacle],
    /// Of the side that has fewer.
    runs: usize,
    single: Confidence,
}

impl Judge<'_> {
    /// Any one of many budgets can fail the build, so that takes the `family`'s wider interval. Passing takes
    /// all of them, so it needs no such allowance.
    fn check(&self, budget: &Budget, family: &Confidence) -> Check {
        let (subject, limit) = (budget.subject.to_string(), budget.limit);
        let measurement = match self.measurer.measure(budget) {
            Ok(measurement) => measurement,
            Err(Unmeasured { message, remedy }) => {
                let (verdict, remedy) = (Verdict::Inconclusive, Some(remedy));
                return Check { subject, limit, measured: None, verdict, message, remedy };
            }
        };
        let measured = measurement.figure.interval(&self.single);
        let by_figures = if measurement.lowest(family) > limit.value() {
            Verdict::Regression
        } else if measurement.highest(&self.single) <= limit.value() {
            Verdict::Pass
        } else {
            Verdict::Inconclusive
        };
        let proven = by_figures == Verdict::Regression && budget.subject == Subject::Total;
        let blocked = self.obstacles.iter().any(|obstacle| !(proven && obstacle.only_samples));
        let remedy =
            (by_figures == Verdict::Inconclusive && !blocked).then(|| self.remedy(&measurement, limit));
        let verdict = if blocked { Verdict::Inconclusive } else { by_figures };
        let message = format!("{} The budget is {limit}.", measurement.sentence);
        Check { subject, limit, measured: Some(measured), verdict, message, remedy }
    }

    /// A regression in one endpoint can hide in the total, so the total's relative budget holds for each
    /// operation too. One that is merely too rare to judge does not hold up the build.
    fn operations_under_the_total(&self, budgets: &[Budget]) -> Vec<Check> {
        let relative =
            |subject: &Subject| budgets.iter().find(|it| it.subject == *subject && it.limit.is_relative());
        let (Some(total), Some(comparison)) = (relative(&Subject::Total), self.measurer.comparison) else {
            return Vec::new();
        };
        let operations =
            comparison.operations.iter().filter(|operation| operation.counted && self.obstacles.is_empty());
        let family = Confidence::across(operations.clone().count());
        let suspect = operations.filter_map(|operation| {
            let increase = operation.change.ratio?.interval(&family);
            let subject = Subject::Operation(operation.name.clone());
            let surely_up = increase.low > 0.0 && increase.value > total.limit.value();
            (surely_up && relative(&subject).is_none()).then_some(Budget { subject, limit: total.limit })
        });
        suspect.map(|budget| self.check(&budget, &family)).collect()
    }

    fn remedy(&self, measurement: &Measurement, limit: Limit) -> String {
        let figure = measurement.figure.interval(&self.single);
        if measurement.mix != 0.0 && (figure.low > limit.value() || figure.high <= limit.value()) {
            return format!(
                "The mix of operations differs between the sides, which alone moves the total by {}. Run the \
                 same mix on both, or set budgets for operations in place of the total's.",
                words::percent(measurement.mix)
            );
        }
        let factor = measurement.figure.runs_to_clear(limit.value());
        let runs = (self.runs as f64 * factor).ceil().max(self.runs as f64 + 1.0).max(3.0);
        let sharper = if measurement.figure.mostly_sampling() {
            "record more samples, with a longer load or a smaller --interval"
        } else {
            "make the runs more alike, with a longer warm-up that --from leaves out"
        };
        if runs <= MOST_RUNS_TO_ASK_FOR {
            format!("About {runs} runs a side would settle it; or {sharper}.")
        } else {
            format!(
                "It is too near the budget for {MOST_RUNS_TO_ASK_FOR} runs a side to settle: {sharper}, \
                 or change the budget."
            )
        }
    }
}

/// Why a budget's subject has no figure.
struct Unmeasured {
    message: String,
    remedy: String,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Pass => "pass",
            Verdict::Inconclusive => "inconclusive",
            Verdict::Regression => "regression",
        }
    }
}
