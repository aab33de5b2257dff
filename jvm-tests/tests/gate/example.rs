//! The walk through examples/shop that docs/ci-gate.md describes, with a shorter load.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use jvm_harness::{Jdk, Run, have, heapsip, project};

use crate::support::{jar, outcome};

#[test]
fn the_gate_catches_the_shops_regression() {
    let Some(jdk) = Jdk::since(21).next().filter(|_| have("mvn") && have("patch")) else { return };
    let directory = tempfile::tempdir().unwrap();
    let shop = directory.path().join("shop");
    Command::new("cp").arg("-r").arg(project("examples/shop")).arg(&shop).succeed();
    let _ = fs::remove_dir_all(shop.join("target"));

    let binary = heapsip();
    let tools = [Path::new(binary.get_program()).parent().unwrap().into(), jdk.home.join("bin")];
    let path =
        env::join_paths(tools.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
    let build = || {
        let mut maven = Command::new("mvn");
        maven.args(["-B", "-q", "package", &format!("-Dheapsip.jar={}", jar())]).current_dir(&shop).succeed();
    };
    let record = |capture: &str, arguments: &[&str]| {
        let mut script = Command::new(shop.join("record.sh"));
        script.args(["target/shop.jar", capture]).args(arguments).current_dir(&shop).env("PATH", &path);
        // Without C2, a short warm-up is enough, and runs vary little.
        script
            .env("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
            .env("WARM_UP", "500")
            .env("REQUESTS", "4000");
        assert!(script.succeed().contains("p99_micros"));
    };
    let check = |new: &str| {
        let options = ["--from", "warm", "--to", "done", "--budgets", "budgets.toml", "--variation", "0.5%"];
        outcome(heapsip().args(["check", "--base", "base", "--new", new]).args(options).current_dir(&shop))
    };

    build();
    record("base/1.heapsip", &[]);
    record("same/1.heapsip", &[]);
    record("virtual/1.heapsip", &["--spring.threads.virtual.enabled=true"]);
    Command::new("patch").args(["-p1", "-i", "regression.patch"]).current_dir(&shop).succeed();
    build();
    record("new/1.heapsip", &[]);

    let (status, unchanged) = check("same");
    // The total is exact. An operation of so short a run is now and then inconclusive by chance.
    let total =
        unchanged["checks"].as_array().unwrap().iter().find(|check| check["subject"] == "total").unwrap();
    assert!(status != 1 && total["verdict"] == "pass", "{unchanged:#}");
    let (status, json) = check("new");
    let messages = json["checks"].to_string();
    assert!(
        status == 1
            && messages.contains("checkout went from")
            && messages.contains("new at shop.Cart.total:"),
        "{json:#}"
    );
    let operations = check("virtual").1["comparison"]["operations"].clone();
    let checkout =
        operations.as_array().unwrap().iter().find(|operation| operation["name"] == "checkout").unwrap();
    assert!(checkout["relative"]["value"].as_f64().unwrap().abs() < 0.5, "{checkout:#}");
}
