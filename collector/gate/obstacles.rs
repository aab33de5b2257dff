//! Reasons that no budget can be judged on these runs, whatever the figures say.

use serde::Serialize;

use super::{Comparison, Conditions, Per, Side};

#[derive(Debug, Serialize)]
pub struct Obstacle {
    pub message: String,
    /// The JVM's own count can still prove that the total is over budget.
    #[serde(skip)]
    pub only_samples: bool,
}

pub fn in_runs(sides: &[(&str, &Side)]) -> Vec<Obstacle> {
    let mut obstacles = Vec::new();
    let mut add = |message: String, only_samples| obstacles.push(Obstacle { message, only_samples });
    for (name, side) in sides {
        for file in &side.cut_files {
            add(format!("{file} is incomplete: it is cut short. Record it again."), false);
        }
        if side.runs.is_empty() {
            add(format!("The {name} capture is empty: it holds no recording. Record it again."), false);
        }
        for (run, number) in side.runs.iter().zip(1..) {
            if let Some(fault) = run.conditions.fault() {
                add(format!("The {name} capture {number} {fault}."), false);
            } else if run.conditions.reconciled == Some(false) {
                let message = format!(
                    "The {name} capture {number} is unreconciled: its samples and the JVM's own count disagree \
                     by more than chance. Record it again; if that recurs, run `heapsip selftest`."
                );
                add(message, run.exact);
            }
        }
        let mut programs =
            side.runs.iter().map(|run| &run.conditions.program).filter(|name| !name.is_empty());
        if let Some(first) = programs.next()
            && let Some(other) = programs.find(|&other| other != first)
        {
            let message = format!(
                "The {name} captures are of different programs ({first} and {other}). Give only repeated runs of one."
            );
            add(message, false);
        }
    }
    if let Some(conflict) = conflict(sides.iter().flat_map(|(_, side)| &side.runs).map(|run| &run.conditions))
    {
        let message = format!(
            "The runs have {conflict}, which changes what the same code allocates. Record all with the same JVM flags."
        );
        add(message, false);
    }
    obstacles
}

pub fn conflict<'a>(runs: impl Iterator<Item = &'a Conditions> + Clone) -> Option<String> {
    runs.clone().find_map(|one| runs.clone().find_map(|other| one.conflict(other)))
}

/// For a denominator that the user did not choose.
pub fn in_denominator(comparison: &Comparison) -> Option<Obstacle> {
    let any_count =
        [&comparison.base, &comparison.new].iter().flat_map(|side| &side.operations).any(|&count| count > 0);
    let message = match comparison.normalised_by {
        Per::Operation => return None,
        _ if any_count => {
            "Only some runs have a count of operations. Give the counts with --base-ops and --new-ops, or \
             choose --per run or --per second."
        }
        Per::Run => return None,
        Per::Second => {
            "The runs have no count of operations and cover a stretch of time, so more load would look like a \
             regression. Give the counts with --base-ops and --new-ops, or choose --per second if the rate of \
             load was the same, or --per run if the work was."
        }
    };
    Some(Obstacle { message: message.into(), only_samples: false })
}
