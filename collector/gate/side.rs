//! The figures of one side of a comparison, run by run. A baseline file holds just this.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Conditions;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub by: Key,
    /// The command-line words of the slice that was taken.
    pub slice: Vec<String>,
    /// Files that end before their last batch does, and so may be missing from `runs`.
    #[serde(skip)]
    pub cut_files: Vec<String>,
    pub runs: Vec<Run>,
    pub total: Part,
    /// By label; `[unlabelled]` holds the rest. Empty if nothing has a label.
    pub operations: BTreeMap<String, Part>,
}

/// What a row of the comparison is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Key {
    /// The nearest line of the application's own code
    #[default]
    Caller,
    /// The line that allocates, even in a library
    Site,
    /// The method that allocates
    Method,
    /// The class of the objects
    Class,
}

/// One recording of one JVM.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    #[serde(flatten)]
    pub conditions: Conditions,
    /// Whether the total is the JVM's own count.
    pub exact: bool,
    /// What a site may allocate and still show no sample.
    pub detection_limit_bytes: u64,
}

/// The total, or one operation. Every list but `sites` has an entry for each run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// Operations; 0 if they were not counted.
    pub counts: Vec<u64>,
    pub bytes: Vec<Amount>,
    pub sites: Vec<Site>,
    /// The bytes of the largest method that was left out of `sites` to keep a baseline small.
    pub largest_omitted: Vec<u64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// A method or, by class, a class.
    pub name: String,
    /// 0 if unknown.
    pub line: u32,
    /// The classes that it allocates most, largest first.
    pub classes: Vec<String>,
    /// The line that allocates most on its behalf, if that is not its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inside: Option<String>,
    pub bytes: Vec<Amount>,
}

/// Bytes, and the standard deviation of their sampling error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Amount(pub u64, pub u64);

impl Side {
    /// Replaces the runs' counts of operations with one count for all, or one for each. None changes nothing.
    pub fn set_counts(&mut self, counts: &[u64]) -> anyhow::Result<()> {
        let runs = self.runs.len();
        anyhow::ensure!(
            counts.len() <= 1 || counts.len() == runs,
            "the number of counts ({}) is not that of the runs ({runs}); give one count, or one for each run",
            counts.len()
        );
        self.total.counts.iter_mut().zip(counts.iter().cycle()).for_each(|(count, given)| *count = *given);
        Ok(())
    }
}

impl Part {
    pub fn empty(runs: usize) -> Part {
        let (zeros, bytes) = (vec![0; runs], vec![Amount::default(); runs]);
        Part { counts: zeros.clone(), bytes, sites: Vec::new(), largest_omitted: zeros }
    }

    pub fn counted(&self) -> bool {
        self.counts.iter().all(|&count| count > 0)
    }
}

impl Site {
    /// `com.acme.Cart.total:88`
    pub fn full_name(&self) -> String {
        if self.line == 0 { self.name.clone() } else { format!("{}:{}", self.name, self.line) }
    }

    pub fn bytes_in_all_runs(&self) -> f64 {
        self.bytes.iter().map(|amount| amount.0 as f64).sum()
    }

    pub fn shares_a_class_with(&self, other: &Site) -> bool {
        self.classes.iter().any(|class| other.classes.contains(class))
    }
}
