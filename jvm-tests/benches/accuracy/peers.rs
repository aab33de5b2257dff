//! KnownBytes under other profilers, each read with its own tools.

use std::fs;
use std::path::Path;

use jvm_harness::{Jdk, Run, async_profiler};
use serde_json::Value;

use crate::truth::{HEAP, sites, worst};

/// Runs KnownBytes with `flag`, and asks `read` for each leaf method's bytes.
fn worst_error(jdk: &Jdk, gib: &str, flag: &str, read: impl FnOnce() -> Vec<(String, f64)>) -> f64 {
    let stdout = jdk.program("KnownBytes", &[&HEAP[..], &["-XX:+UseG1GC", flag]].concat()).arg(gib).succeed();
    let leaves = read();
    worst(sites(&stdout).iter().map(|site| {
        leaves.iter().filter(|(method, _)| *method == site.name).map(|(_, bytes)| bytes).sum::<f64>()
            / site.bytes
            - 1.0
    }))
}

/// `options` chooses the engine. It writes its own totals, as collapsed stacks that end with the class.
pub fn async_profiler_error(jdk: &Jdk, gib: &str, options: &str, directory: &Path) -> f64 {
    let file = directory.join("out.collapsed");
    let library = async_profiler();
    let flag =
        format!("-agentpath:{}=start,event=alloc,total,{options}file={}", library.display(), file.display());
    worst_error(jdk, gib, &flag, || {
        let leaf = |line: &str| {
            let (stack, bytes) = line.rsplit_once(' ')?;
            Some((stack.rsplit(';').nth(1)?.rsplit('.').next()?.into(), bytes.parse().ok()?))
        };
        fs::read_to_string(&file).unwrap().lines().filter_map(leaf).collect()
    })
}

/// None before JDK 16, which brought the event.
pub fn jfr_error(jdk: &Jdk, gib: &str, directory: &Path) -> Option<f64> {
    let file = directory.join("out.jfr");
    let flag = format!("-XX:StartFlightRecording=settings=profile,filename={}", file.display());
    let read = || {
        let print = ["print", "--json", "--stack-depth", "1", "--events", "jdk.ObjectAllocationSample"];
        let json: Value = serde_json::from_str(&jdk.tool("jfr").args(print).arg(&file).succeed()).unwrap();
        let leaf = |event: &Value| {
            let method = event["values"]["stackTrace"]["frames"][0]["method"]["name"].as_str()?;
            Some((method.into(), event["values"]["weight"].as_f64()?))
        };
        json["recording"]["events"].as_array().unwrap().iter().filter_map(leaf).collect()
    };
    (jdk.version >= 16).then(|| worst_error(jdk, gib, &flag, read))
}
