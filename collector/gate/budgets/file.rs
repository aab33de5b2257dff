//! Reads a budget file.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use heapsip_proto::quantity;
use toml::de::{DeTable, DeValue};

use super::{Budget, Budgets, Limit, Subject};
use crate::gate::text_file;
use crate::profile::MAX_NAME_LEN;
use crate::report::printable;

const MAX_FILE_LEN: usize = 256 << 10;
const MAX_BUDGETS: usize = 1000;
/// Of a line or a name that an error quotes.
const QUOTED_CHARACTERS: usize = 60;

impl Budgets {
    pub fn read(path: &Path) -> Result<Budgets> {
        text_file::read(path, MAX_FILE_LEN, Budgets::parse)
    }

    pub fn parse(contents: &[u8]) -> Result<Budgets> {
        let text = text_file::decode(contents, MAX_FILE_LEN)?;
        // Not `toml::Table`: building that recurses, and dotted keys in inline tables can nest thousands deep.
        let table = DeTable::parse(text).map_err(|error| syntax_error(text, &error))?;
        let mut budgets = Budgets::default();
        for (key, value) in entries(table.get_ref()) {
            budgets.read_entry(key, value)?;
        }
        ensure!(!budgets.list.is_empty(), "it sets no budget; write one like max-increase = \"5%\"");
        Ok(budgets)
    }

    fn read_entry(&mut self, key: &str, value: &DeValue) -> Result<()> {
        let subject: fn(&str) -> Subject = match keyword(key).as_str() {
            "maxincrease" | "maxbytes" => return self.read_limit(Subject::Total, key, value),
            "total" => return self.read_total(value),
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

    fn read_total(&mut self, value: &DeValue) -> Result<()> {
        match value {
            DeValue::Table(keys) => {
                entries(keys).try_for_each(|(key, value)| self.read_limit(Subject::Total, key, value))
            }
            _ => self.read_limit(Subject::Total, "max-bytes", value),
        }
    }

    /// TOML reads an unquoted `com.acme` as nested tables, so those are joined again.
    fn read_names(&mut self, subject: fn(&str) -> Subject, outer: &str, table: &DeTable) -> Result<()> {
        for (key, value) in entries(table) {
            ensure!(!key.is_empty(), "a name is empty");
            let name = if outer.is_empty() { key.into() } else { format!("{outer}.{key}") };
            ensure!(
                name.len() <= MAX_NAME_LEN,
                "the name that starts {name:.QUOTED_CHARACTERS$} is longer than the limit of {MAX_NAME_LEN} bytes"
            );
            let is_limit = matches!(keyword(key).as_str(), "maxincrease" | "maxbytes");
            // No part of a Java name has a hyphen, so this is a misspelt limit.
            let is_meant_as_limit = !outer.is_empty() && key.starts_with("max-");
            match value {
                DeValue::Table(inner) if inner.is_empty() => bail!("{name:?} has no max-bytes"),
                DeValue::Table(inner) => self.read_names(subject, &name, inner)?,
                _ if is_limit || is_meant_as_limit => {
                    ensure!(!outer.is_empty(), "{key} for the total must stand above the first [table]");
                    self.read_limit(subject(outer), key, value)?;
                }
                _ => self.read_limit(subject(&name), "max-bytes", value)?,
            }
        }
        Ok(())
    }

    fn read_limit(&mut self, subject: Subject, key: &str, value: &DeValue) -> Result<()> {
        let place = subject.to_string();
        let text = scalar(value).with_context(|| place.clone())?;
        let limit = match keyword(key).as_str() {
            "maxincrease" => quantity::share(&text).map(Limit::Increase),
            "maxbytes" => quantity::bytes(&text).map(Limit::Bytes),
            _ => Err(format!("unknown key {key:?}; the keys are max-increase and max-bytes")),
        };
        let budget = limit
            .and_then(|limit| Budget::new(subject, limit))
            .map_err(|cause| anyhow!("{place}: {cause}"))?;
        ensure!(!self.list.iter().any(|earlier| earlier.same_kind(&budget)), "{place}: {key} is given twice");
        ensure!(self.list.len() < MAX_BUDGETS, "it has more than the limit of {MAX_BUDGETS} budgets");
        self.list.push(budget);
        Ok(())
    }
}

fn entries<'a, 'text>(table: &'a DeTable<'text>) -> impl Iterator<Item = (&'a str, &'a DeValue<'text>)> {
    table.iter().map(|(key, value)| (&**key.get_ref(), value.get_ref()))
}

/// The parser's own message quotes the whole line, however long, and unescaped.
fn syntax_error(text: &str, error: &toml::de::Error) -> anyhow::Error {
    let cause = error.message().trim();
    if cause.contains("recurs") {
        return anyhow!("it nests deeper than the limit of 80");
    }
    let offset = error.span().map_or(0, |span| span.start);
    let index = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let line = printable(text.lines().nth(index).unwrap_or_default().trim());
    anyhow!(
        "line {}, `{line:.QUOTED_CHARACTERS$}`: {cause}. Sizes, percentages and names with dots go in quotes, as \
         in max-increase = \"5%\"",
        index + 1
    )
}

/// `max-bytes`, `MAX_BYTES` and `maxBytes` are one key.
fn keyword(key: &str) -> String {
    key.to_lowercase().replace(['-', '_', ' '], "")
}

fn scalar(value: &DeValue) -> Result<String> {
    match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) => Ok(i64::from_str_radix(number.as_str(), number.radix())?.to_string()),
        DeValue::Float(number) => bail!("{number} has no unit; write one like \"20.5 kB\" or \"5%\""),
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
    fn a_name_may_start_as_a_key_does() {
        let expected = ["operation max-price Bytes(2)", "operation maximise Bytes(1)"];
        assert_eq!(sorted("[operations]\nmaximise = 1\nmax-price = 2"), expected);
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
            ("[operations.a]\nmax-byte = 1", "unknown key \"max-byte\""),
            ("max-bytes = 1\n\nmax-bytes = 2", "line 3"),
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
