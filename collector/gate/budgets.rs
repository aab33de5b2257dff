//! What `check` holds captures to, from flags or a TOML file.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail, ensure};
use heapsip_proto::quantity;
use toml::{Table, Value};

use super::text_file;

pub const MAX_FILE_LEN: usize = 256 << 10;
pub const MAX_BUDGETS: usize = 1000;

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
    /// Reads the contents of a budget file.
    pub fn parse(contents: &[u8]) -> Result<Budgets> {
        let table: Table = text_file::decode(contents, MAX_FILE_LEN)?.parse().map_err(|error| {
            anyhow!("{error}Sizes, percentages and names with dots go in quotes, as in max-increase = \"5%\"")
        })?;
        let mut budgets = Budgets::default();
        for (key, value) in &table {
            budgets.read_entry(key, value)?;
        }
        ensure!(!budgets.list.is_empty(), "it sets no budget; write one like max-increase = \"5%\"");
        Ok(budgets)
    }

    /// Replaces any budget of the same kind for the same subject.
    pub fn set(&mut self, budget: Budget) {
        self.list.retain(|earlier| !earlier.same_kind(&budget));
        self.list.push(budget);
    }

    fn read_entry(&mut self, key: &str, value: &Value) -> Result<()> {
        let subject: fn(&str) -> Subject = match keyword(key).as_str() {
            "max-increase" | "max-bytes" => return self.read_limit(Subject::Total, key, value),
            "total" => return self.read_limits(Subject::Total, value),
            "variation" => {
                let share =
                    quantity::share(&scalar(value)?).map_err(|cause| anyhow!("variation: {cause}"))?;
                self.variation = Some(share);
                return Ok(());
            }
            "operations" | "operation" => Subject::operation,
            "packages" | "package" => Subject::package,
            "sites" | "site" => Subject::site,
            _ => bail!(
                "unknown key {key:?}; the keys are max-increase, max-bytes and variation, and the tables \
                 are [operations], [packages] and [sites]"
            ),
        };
        let names = value.as_table().with_context(|| format!("{key} must be a table: write [{key}]"))?;
        self.read_names(subject, "", names)
    }

    /// TOML reads an unquoted `com.acme` as nested tables, so those are joined again.
    fn read_names(&mut self, subject: fn(&str) -> Subject, outer: &str, table: &Table) -> Result<()> {
        for (key, value) in table {
            let name = if outer.is_empty() { key.clone() } else { format!("{outer}.{key}") };
            match value {
                Value::Table(inner) if inner.is_empty() => bail!("{name:?} has no max-bytes"),
                Value::Table(inner) => self.read_names(subject, &name, inner)?,
                _ if keyword(key).starts_with("max-") => {
                    ensure!(!outer.is_empty(), "{key} for the total must stand above the first [table]");
                    self.read_limit(subject(outer), key, value)?;
                }
                _ => self.read_limit(subject(&name), "max-bytes", value)?,
            }
        }
        Ok(())
    }

    fn read_limits(&mut self, subject: Subject, value: &Value) -> Result<()> {
        match value {
            Value::Table(keys) => {
                keys.iter().try_for_each(|(key, value)| self.read_limit(subject.clone(), key, value))
            }
            _ => self.read_limit(subject, "max-bytes", value),
        }
    }

    fn read_limit(&mut self, subject: Subject, key: &str, value: &Value) -> Result<()> {
        let text = scalar(value).with_context(|| subject.to_string())?;
        let limit = match keyword(key).as_str() {
            "max-increase" => quantity::share(&text).map(Limit::Increase),
            "max-bytes" => quantity::bytes(&text).map(Limit::Bytes),
            _ => Err(format!("unknown key {key:?}; the keys are max-increase and max-bytes")),
        };
        let place = subject.to_string();
        let budget = limit
            .and_then(|limit| Budget::new(subject, limit))
            .map_err(|cause| anyhow!("{place}: {cause}"))?;
        ensure!(!self.list.iter().any(|earlier| earlier.same_kind(&budget)), "{place}: {key} is given twice");
        ensure!(self.list.len() < MAX_BUDGETS, "it has more than the limit of {MAX_BUDGETS} budgets");
        self.list.push(budget);
        Ok(())
    }
}

impl Budget {
    /// Holds when a base is given and no budget is.
    pub const DEFAULT: Budget = Budget { subject: Subject::Total, limit: Limit::Increase(0.05) };

    fn new(subject: Subject, limit: Limit) -> Result<Budget, String> {
        match (&subject, limit) {
            (Subject::Operation(name) | Subject::Package(name) | Subject::Site(name), _)
                if name.is_empty() =>
            {
                Err("the name is empty".into())
            }
            (Subject::Package(_) | Subject::Site(_), Limit::Increase(_)) => {
                Err("max-increase is for the total and for operations; give max-bytes".into())
            }
            _ => Ok(Budget { subject, limit }),
        }
    }

    /// Reads `NAME=SIZE`, or for an operation also `NAME=PERCENTAGE`.
    pub fn from_flag(subject: fn(&str) -> Subject, text: &str) -> Result<Budget, String> {
        let (name, limit) = text.rsplit_once('=').ok_or("write NAME=SIZE, as in com.acme.cart=20kB")?;
        let limit =
            quantity::share(limit).map(Limit::Increase).or_else(|_| quantity::bytes(limit).map(Limit::Bytes));
        Budget::new(subject(name), limit?)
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
}

impl Limit {
    pub fn is_relative(self) -> bool {
        matches!(self, Limit::Increase(_))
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

fn keyword(key: &str) -> String {
    key.trim().to_lowercase().replace(['_', ' '], "-").replace("maxi", "max-i").replace("maxb", "max-b")
}

fn scalar(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => bail!("{number} has no unit; write one like \"20.5 kB\" or \"5%\""),
        other => {
            bail!("expected a size like \"20 kB\" or a percentage like \"5%\", not this {}", other.type_str())
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const CLEAN: &str = r#"max-increase = "5%"
max-bytes = "24 kB"
[operations]
"POST /checkout" = { max-bytes = "30 kB", max-increase = "2%" }
[packages]
"com.acme" = "8 KiB"
[sites]
"com.acme.Cart.total:88" = 512
"#;

    fn sorted(text: &str) -> Vec<String> {
        let budgets = Budgets::parse(text.as_bytes()).unwrap().list;
        let mut lines: Vec<_> = budgets.iter().map(|b| format!("{} {:?}", b.subject, b.limit)).collect();
        lines.sort();
        lines
    }

    #[test]
    fn reads_every_kind_of_budget() {
        let expected = [
            "operation POST /checkout Bytes(30000)",
            "operation POST /checkout Increase(0.02)",
            "package com.acme Bytes(8192)",
            "site com.acme.Cart.total:88 Bytes(512)",
            "total Bytes(24000)",
            "total Increase(0.05)",
        ];
        assert_eq!(sorted(CLEAN), expected);
    }

    #[test]
    fn spellings_agree() {
        let typed = "\u{feff}[Total]\r\nMAX_INCREASE = '5 %'\r\nmaxBytes = 24_000\r\n\
            [operation.'POST /checkout']\r\nmax-bytes = '0.03MB'\r\nmax_increase = '2%'\r\n\
            [packages]\r\ncom.acme = '8k'\r\n[sites]\r\n'com.acme.Cart#total():88' = '512 bytes'\r\n";
        assert_eq!(sorted(typed), sorted(CLEAN));
    }

    #[test]
    fn errors_name_the_cause() {
        for (text, expected) in [
            ("", "sets no budget"),
            ("max-increase = 5%", "go in quotes"),
            ("max-increase = 5", "not a percentage"),
            ("max-bytes = 1.5", "no unit"),
            ("max-bytes = '1,5 kB'", "not a size"),
            ("max-incraese = '5%'", "unknown key"),
            ("[sites]\nmax-increase = '5%'", "above the first [table]"),
            ("[packages.a]\nmax-increase = '5%'", "give max-bytes"),
            ("[packages]\n'a.b' = 1\na.b = 2", "twice"),
            ("[operations.a]", "has no max-bytes"),
            (&"#".repeat(MAX_FILE_LEN + 1), "limit"),
            (&(0..=MAX_BUDGETS).map(|n| format!("sites.a{n} = 1\n")).collect::<String>(), "limit of 1000"),
            (&format!("sites.{}b = 1", "a.".repeat(50_000)), "recurs"),
        ] {
            let error = format!("{:#}", Budgets::parse(text.as_bytes()).unwrap_err());
            assert!(error.contains(expected), "{expected}: {error:.200}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..ProptestConfig::default() })]

        #[test]
        fn a_damaged_file_never_gives_an_empty_gate(at in 0..CLEAN.len(), byte: u8) {
            let mut contents = CLEAN.as_bytes().to_vec();
            contents[at] = byte;
            prop_assert!(Budgets::parse(&contents).map_or(true, |budgets| !budgets.list.is_empty()));
        }
    }
}
