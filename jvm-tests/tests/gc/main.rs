//! The timeline, large and live views on real JVMs, beside the JVM's own GC log.

mod leak;
mod live;

use std::fs;
use std::path::PathBuf;

use jvm_harness::{Jdk, Run, agent_flag, heapsip, jdks, report};
use serde_json::Value;
use tempfile::TempDir;

/// Where one JVM writes its capture and its GC log.
struct Files(TempDir);

impl Files {
    fn new() -> Files {
        Files(tempfile::tempdir().unwrap())
    }

    fn capture(&self) -> PathBuf {
        self.0.path().join("app.heapsip")
    }

    fn flags(&self, options: &str) -> [String; 2] {
        let log = format!("-Xlog:gc,gc+heap:file={}::filecount=0", self.0.path().join("gc.log").display());
        [agent_flag(&self.capture(), options), log]
    }

    fn log(&self) -> String {
        fs::read_to_string(self.0.path().join("gc.log")).unwrap()
    }

    fn view(&self, view: &str) -> Value {
        report(&self.capture(), &["--view", view])
    }

    fn text(&self, view: &str) -> String {
        let text = heapsip().arg("report").arg(self.capture()).args(["--view", view]).succeed();
        // The last line is a command to copy, which is never wrapped.
        assert!(text.lines().rev().skip(1).all(|line| line.chars().count() <= 80), "{text}");
        text
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn row<'a>(view: &'a Value, method: &str) -> &'a Value {
    let mut rows = view["rows"].as_array().unwrap().iter();
    rows.find(|row| row["name"].as_str().unwrap().starts_with(method)).unwrap_or_else(|| panic!("{view:#}"))
}

fn buffers(jdk: &Jdk, which: &str, flags: &[&str]) -> Files {
    let files = Files::new();
    let [agent, log] = files.flags("interval=128k");
    jdk.program("Buffers", &[&["-Xmx256m", &agent, &log], flags].concat()).arg(which).succeed();
    files
}

#[test]
fn humongous_is_what_g1_calls_humongous() {
    for jdk in jdks() {
        for (which, method, region, humongous) in [
            ("exact", "Buffers.exactlyHalf", 4, false),
            ("payload", "Buffers.halfPayload", 4, true),
            ("payload", "Buffers.halfPayload", 8, false),
        ] {
            let files = buffers(jdk, which, &["-XX:+UseG1GC", &format!("-XX:G1HeapRegionSize={region}m")]);
            let (log, large) = (files.log(), files.view("large"));
            let counts = log.lines().filter_map(|line| line.split_once("Humongous regions: "));
            assert_eq!(counts.map(|(_, change)| !change.starts_with("0->")).max(), Some(humongous), "{log}");
            let row = row(&large, method);
            assert_eq!(number(&row["humongous_bytes"]) > 0.0, humongous, "{row:#}");
            if humongous {
                let each = number(&row["wasted_bytes"]) / 200.0;
                assert!((each / f64::from((2 << 20) - 16) - 1.0).abs() < 0.1, "{row:#}");
                assert_eq!(
                    (&large["next_region_bytes"], &row["next_humongous_bytes"]),
                    (&(8 << 20).into(), &0.into())
                );
                assert!(files.text("large").contains("16 bytes less"));
            }
        }
    }
}

#[test]
fn the_timeline_has_the_logs_pauses_and_names_the_burst() {
    let files = buffers(Jdk::newest(), "both", &["-XX:+UseSerialGC"]);
    let timeline = files.view("timeline");
    let logged = files.log().lines().filter(|line| line.contains(" Pause ")).count();
    assert!(logged > 0 && timeline["pauses"]["count"] == logged, "{logged} pauses logged: {timeline:#}");
    let rows = timeline["rows"].as_array().unwrap();
    assert_eq!(rows.iter().map(|row| number(&row["bytes"])).sum::<f64>(), number(&timeline["bytes"]));
    let sites = &timeline["spikes"][0]["sites"];
    assert!(
        sites[0]["name"].as_str().is_some_and(|name| name.to_lowercase().contains("half")),
        "{timeline:#}"
    );

    let text = files.text("timeline");
    let (_, range) = text.lines().last().unwrap().split_once("app.heapsip ").unwrap();
    let spike = report(&files.capture(), &range.split(' ').collect::<Vec<_>>());
    assert!(spike["rows"][0]["name"].as_str().unwrap().to_lowercase().contains("half"), "{spike:#}");

    let error = heapsip().arg("report").arg(files.capture()).args(["--view", "live"]).fail(2);
    assert!(error.contains("--live"), "{error}");
}
