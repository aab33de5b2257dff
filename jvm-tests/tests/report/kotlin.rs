use jvm_harness::{Jdk, Run, agent_flag, cached, have, jdks, maven, project, report};

use crate::{bytes, line_of, row, rows};

const COMPILER: &str = "org.jetbrains.kotlin:kotlin-compiler-embeddable:2.2.21";
const COROUTINES: &str = "org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.10.2";

#[test]
fn inlined_lines_map_to_their_source_and_coroutines_to_user_code() {
    if !have("mvn") {
        return;
    }
    let (source, libraries) = (project("jvm-tests/programs/Coroutines.kt"), maven(&[COROUTINES]));
    let classes = cached("Coroutines", (COMPILER, COROUTINES, std::fs::read(&source).unwrap()), |classes| {
        let mut compiler = Jdk::newest().tool("java");
        compiler.args(["-XX:TieredStopAtLevel=1", "-cp", &maven(&[COMPILER])]);
        compiler.args(["org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib", "-no-reflect", "-Werror"]);
        compiler.args(["-cp", &libraries, "-d"]).arg(classes).arg(&source).succeed();
    });
    let line = |name: &str| line_of("Coroutines.kt", name);
    let buffer = format!("shop.CoroutinesKt.<inlined>:{}", line("buffer"));
    for jdk in jdks() {
        let directory = tempfile::tempdir().unwrap();
        let capture = directory.path().join("app.heapsip");
        let class_path = format!("{}:{libraries}", classes.display());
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
