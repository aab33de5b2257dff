//! What `check` holds captures to, from flags or a TOML file.

mod file;

use std::fmt;

use heapsip_proto::quantity;

use super::words;
use crate::report::units;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Budgets {
    pub list: Vec<Budget>,
    /// The least variation between runs to allow for.
    pub variation: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Budget {
    pub subject: Subject,
    pub limit: Limit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Total,
    Operation(String),
    Package(String),
    /// A method, or a method and line.
    Site(String),
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub enum Limit {
    /// A share of the base.
    #[serde(rename = "max_increase")]
    Increase(f64),
    /// Per operation.
    #[serde(rename = "max_bytes")]
    Bytes(u64),
}

impl Budgets {
    /// Replaces any budget of the same kind for the same subject.
    pub fn set(&mut self, budget: Budget) {
        self.list.retain(|earlier| !earlier.same_kind(&budget));
        self.list.push(budget);
    }
}

impl Budget {
    /// Holds when a base is given and no budget is.
    pub const DEFAULT: Budget = Budget { subject: Subject::Total, limit: Limit::Increase(0.05) };

    fn new(subject: Subject, limit: Limit) -> Result<Budget, String> {
        if subject.name().is_some_and(str::is_empty) {
            return Err("the name is empty".into());
        }
        if limit.is_relative() && matches!(subject, Subject::Package(_) | Subject::Site(_)) {
            return Err("max-increase is for the total and for operations; give max-bytes".into());
        }
        Ok(Budget { subject, limit })
    }

    /// Reads `NAME=SIZE`, or for an operation also `NAME=PERCENTAGE`.
    pub fn from_flag(subject: fn(&str) -> Subject, text: &str) -> Result<Budget, String> {
        let (name, limit) = text.rsplit_once('=').ok_or("write NAME=SIZE, as in com.acme.cart=20kB")?;
        let limit = match limit.contains('%') {
            true => Limit::Increase(quantity::share(limit)?),
            false => Limit::Bytes(quantity::bytes(limit)?),
        };
        Budget::new(subject(name), limit)
    }

    fn same_kind(&self, other: &Budget) -> bool {
        self.subject == other.subject && self.limit.is_relative() == other.limit.is_relative()
    }
}

impl Subject {
    pub fn operation(name: &str) -> Subject {
        Subject::Operation(name.trim().into())
    }

    pub fn package(name: &str) -> Subject {
        Subject::Package(name.trim().replace('/', ".").trim_end_matches(['*', '.']).into())
    }

    pub fn site(name: &str) -> Subject {
        Subject::Site(name.replace([' ', '\t'], "").replace("()", "").replace("::", ".").replace('#', "."))
    }

    /// None for the total.
    pub fn name(&self) -> Option<&str> {
        match self {
            Subject::Total => None,
            Subject::Operation(name) | Subject::Package(name) | Subject::Site(name) => Some(name),
        }
    }
}

impl Limit {
    pub fn is_relative(self) -> bool {
        matches!(self, Limit::Increase(_))
    }

    pub fn value(self) -> f64 {
        match self {
            Limit::Increase(share) => share,
            Limit::Bytes(bytes) => bytes as f64,
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Subject::Total => write!(f, "total"),
            Subject::Operation(name) => write!(f, "operation {name}"),
            Subject::Package(name) => write!(f, "package {name}"),
            Subject::Site(name) => write!(f, "site {name}"),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Limit::Increase(share) => write!(f, "+{}", words::stated_percent(*share)),
            Limit::Bytes(bytes) => write!(f, "{}", units::bytes(*bytes as f64)),
        }
    }
}
