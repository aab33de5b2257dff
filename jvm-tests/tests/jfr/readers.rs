//! What other people's readers make of a file.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use jvm_harness::{Jdk, Run, maven};
use serde_json::Value;

pub type Weights = BTreeMap<String, u64>;

pub const ALLOCATION_EVENTS: &str =
    "ObjectAllocationSample,ObjectAllocationInNewTLAB,ObjectAllocationOutsideTLAB";

pub fn total(weights: &Weights) -> u64 {
    weights.values().sum()
}

/// Contended's own sites, whose names every reader spells alike.
pub fn own(weights: &Weights) -> Weights {
    let own: Weights =
        weights.clone().into_iter().filter(|(name, _)| name.starts_with("Contended.")).collect();
    assert!(!own.is_empty(), "{weights:?}");
    own
}

fn sum(parts: impl Iterator<Item = (String, u64)>) -> Weights {
    let mut weights = Weights::new();
    parts.for_each(|(name, weight)| *weights.entry(name).or_default() += weight);
    weights
}

/// The values of these events, from the JDK's `jfr`.
pub fn jdk_events(jdk: &Jdk, file: &Path, events: &str) -> Vec<Value> {
    let json = jdk
        .tool("jfr")
        .args(["print", "--json", "--stack-depth", "1", "--events", events])
        .arg(file)
        .succeed();
    let mut json: Value = serde_json::from_str(&json).unwrap();
    json["recording"]["events"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .map(|event| event["values"].take())
        .collect()
}

/// The bytes of allocation events, by a key.
pub fn bytes_by(events: &[Value], key: impl Fn(&Value) -> String) -> Weights {
    let bytes = |event: &Value| {
        ["weight", "tlabSize", "allocationSize"].iter().find_map(|field| event[field].as_u64())
    };
    sum(events.iter().map(|event| (key(event), bytes(event).unwrap())))
}

pub fn site(event: &Value) -> String {
    let frame = &event["stackTrace"]["frames"][0];
    let text = |value: &Value| value.as_str().unwrap_or_default().replace('/', ".");
    format!(
        "{}.{}:{}",
        text(&frame["method"]["type"]["name"]),
        text(&frame["method"]["name"]),
        frame["lineNumber"]
    )
}

/// By site, for each of `alloc`, `lock` and `cpu`.
pub fn mission_control(file: &Path) -> BTreeMap<&'static str, Weights> {
    let (jdk, library) = (Jdk::newest(), maven(&["org.openjdk.jmc:flightrecorder:9.1.1"]));
    let class_path = format!("{library}:{}", jdk.compile("MissionControlSites", &library).display());
    let lines = jdk.tool("java").args(["-cp", &class_path, "MissionControlSites"]).arg(file).succeed();
    let of = |event: &str| {
        let parts = lines.lines().filter_map(|line| line.strip_prefix(event)?.trim().split_once(' '));
        sum(parts.map(|(weight, site)| (site.into(), weight.parse().unwrap())))
    };
    ["alloc", "lock", "cpu"].map(|event| (event, of(event))).into()
}

/// By site, from jfr-converter with `options` such as `--alloc --total`.
pub fn converter(file: &Path, options: &str) -> Weights {
    let (jar, output) = (maven(&["tools.profiler:jfr-converter:4.5"]), file.with_extension("collapsed"));
    let mut java = Jdk::newest().tool("java");
    java.args(["-jar", &jar, "--lines", "--dot"]).args(options.split(' ')).args([file, &output]).succeed();
    let ends_in_class = options.contains("--alloc") || options.contains("--lock");
    sum(fs::read_to_string(output).unwrap().lines().map(|line| {
        let (stack, weight) = line.rsplit_once(' ').unwrap();
        let leaf = stack.rsplit(';').nth(ends_in_class.into()).unwrap_or_default();
        (leaf.split("_[").next().unwrap().into(), weight.parse().unwrap())
    }))
}
