//! A side as a small JSON file to commit.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::captures::MAX_RUNS;
use super::side::{Part, Site};
use super::{Side, stable_name, text_file};
use crate::formats;

const MAX_FILE_LEN: usize = 16 << 20;
const VERSION: u32 = 1;
/// Methods are kept with all their lines, since those are matched by their order.
const METHODS_OF_THE_TOTAL: usize = 200;
const METHODS_OF_AN_OPERATION: usize = 10;

/// Read first and alone, since another version may differ in all else.
#[derive(Deserialize)]
struct Version {
    heapsip_baseline: u32,
}

#[derive(Serialize)]
struct File {
    heapsip_baseline: u32,
    #[serde(flatten)]
    side: Side,
}

/// Whether the file is meant as one: by its name, or since it starts as JSON does, in any encoding. One that
/// cannot be read is left to its reader.
pub fn is_baseline(path: &Path) -> bool {
    let first_character = |start: &[u8]| Ok(start.iter().copied().find(u8::is_ascii_graphic));
    let starts_as_json = || text_file::read(path, 64, first_character).is_ok_and(|first| first == Some(b'{'));
    let is_named_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    path.is_file() && !formats::is_recording(path) && (is_named_json || starts_as_json())
}

pub fn read(path: &Path) -> Result<Side> {
    text_file::read(path, MAX_FILE_LEN, parse)
}

pub fn parse(contents: &[u8]) -> Result<Side> {
    let text = text_file::decode(contents, MAX_FILE_LEN)?;
    let Version { heapsip_baseline } = serde_json::from_str(text).map_err(unsound)?;
    ensure!(
        heapsip_baseline == VERSION,
        "it is a baseline of version {heapsip_baseline}; this heapsip reads {VERSION}"
    );
    let side: Side = serde_json::from_str(text).map_err(unsound)?;
    let runs = side.runs.len();
    let fits = |part: &Part| {
        let lengths = [part.counts.len(), part.bytes.len(), part.largest_omitted.len()];
        lengths.into_iter().chain(part.sites.iter().map(|site| site.bytes.len())).all(|length| length == runs)
    };
    if !(1..=MAX_RUNS).contains(&runs) || !side.operations.values().chain([&side.total]).all(fits) {
        return Err(unsound(format!(
            "it must have 1 to {MAX_RUNS} runs, and one figure for each in every list"
        )));
    }
    Ok(side)
}

fn unsound(cause: impl Display) -> anyhow::Error {
    anyhow!("it is not a sound baseline: {cause}. Write one with `heapsip check --save-baseline`")
}

pub fn write(side: &Side, out: &mut dyn Write) -> Result<()> {
    let mut side = side.clone();
    keep_largest(&mut side.total, METHODS_OF_THE_TOTAL);
    side.operations.values_mut().for_each(|part| keep_largest(part, METHODS_OF_AN_OPERATION));
    let text = lay_out(&serde_json::to_value(File { heapsip_baseline: VERSION, side })?, 0) + "\n";
    ensure!(
        text.len() <= MAX_FILE_LEN,
        "it would be above the limit of {} MiB; use fewer runs",
        MAX_FILE_LEN >> 20
    );
    Ok(out.write_all(text.as_bytes())?)
}

fn keep_largest(part: &mut Part, methods_kept: usize) {
    let mut by_method: BTreeMap<String, Vec<Site>> = BTreeMap::new();
    part.sites.drain(..).for_each(|site| by_method.entry(stable_name(&site.name)).or_default().push(site));
    let bytes = |sites: &[Site]| sites.iter().map(Site::bytes_in_all_runs).sum::<f64>();
    let mut methods: Vec<Vec<Site>> = by_method.into_values().collect();
    methods.sort_by(|a, b| bytes(b).total_cmp(&bytes(a)));
    for site in methods.get(methods_kept).into_iter().flatten() {
        part.largest_omitted
            .iter_mut()
            .zip(&site.bytes)
            .for_each(|(sum, amount)| *sum = sum.saturating_add(amount.0));
    }
    part.sites = methods.into_iter().take(methods_kept).flatten().collect();
    part.sites.sort_by(|a, b| (&a.name, a.line).cmp(&(&b.name, b.line)));
}

/// One line for each run and each site, so that a change to the file can be reviewed.
fn lay_out(value: &Value, depth: usize) -> String {
    let (lines, open, close): (Vec<String>, _, _) = match value {
        Value::Object(fields) if !fields.is_empty() => {
            let field = |(key, value): (&String, _)| {
                format!("{}: {}", Value::from(key.as_str()), lay_out(value, depth + 1))
            };
            (fields.iter().map(field).collect(), '{', '}')
        }
        Value::Array(items) if items.first().is_some_and(Value::is_object) => {
            (items.iter().map(Value::to_string).collect(), '[', ']')
        }
        _ => return value.to_string(),
    };
    let margin = "  ".repeat(depth);
    format!("{open}\n{margin}  {}\n{margin}{close}", lines.join(&format!(",\n{margin}  ")))
}
