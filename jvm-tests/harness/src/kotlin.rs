//! Compiles the Kotlin programs.

use std::fs;

use crate::{Jdk, Run, cached, maven, project};

const COMPILER: &str = "org.jetbrains.kotlin:kotlin-compiler-embeddable:2.2.21";
const COROUTINES: &str = "org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.10.2";

/// The class path of `jvm-tests/programs/NAME.kt`, with Kotlin's libraries. Needs `mvn`.
pub fn kotlin(name: &str) -> String {
    let (source, libraries) = (project(&format!("jvm-tests/programs/{name}.kt")), maven(&[COROUTINES]));
    let classes = cached(name, (COMPILER, COROUTINES, fs::read(&source).unwrap()), |classes| {
        let mut compiler = Jdk::newest().tool("java");
        compiler.args(["-XX:TieredStopAtLevel=1", "-cp", &maven(&[COMPILER])]);
        compiler.args(["org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib", "-no-reflect", "-Werror"]);
        compiler.args(["-cp", &libraries, "-d"]).arg(classes).arg(&source).succeed();
    });
    format!("{}:{libraries}", classes.display())
}
