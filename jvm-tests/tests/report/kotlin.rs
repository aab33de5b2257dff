use jvm_harness::{Run, agent_flag, have, jdks, kotlin, report};

use crate::{bytes, line_of, row, rows};

#[test]
fn inlined_lines_map_to_their_source_and_coroutines_to_user_code() {
    if !have("mvn") {
        return;
    }
    let class_path = kotlin("Coroutines");
    let line = |name: &str| line_of("Coroutines.kt", name);
    let buffer = format!("shop.CoroutinesKt.<inlined>:{}", line("buffer"));
    for jdk in jdks() {
        let directory = tempfile::tempdir().unwrap();
        let capture = directory.path().join("app.heapsip");
        let flags = ["-Xmx64m", &agent_flag(&capture, "interval=32k"), "-cp", &class_path];
        jdk.tool("java").args(flags).arg("shop.CoroutinesKt").succeed();

        let callers = report(&capture, &["--by", "caller"]);
        let mapping = row(&callers, &format!("shop.CoroutinesKt.handle:{}", line("map")));
        // Each of the two allocates 32 MB.
        assert!(bytes(mapping).min(bytes(row(&callers, &buffer))) > 20_000_000, "{callers:#}");
        let stacks = report(&capture, &["--by", "stack", "--include", &buffer]);
        let call = format!("shop.CoroutinesKt.handle:{};{buffer}", line("call"));
        assert!(rows(&stacks)[0]["name"].as_str().unwrap().ends_with(&call), "{stacks:#}");
        assert!(bytes(&report(&capture, &["--include", "kotlin.collections.*.<inlined>"])) > 20_000_000);
    }
}
