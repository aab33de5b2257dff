//! Builds the agent so that the command can embed it: one installed binary is the whole product.

use std::env;
use std::path::PathBuf;
use std::process::Command;

fn main() {
    for input in ["agent", "proto", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
    }
    if env::var_os("CARGO_CFG_FUZZING").is_some() {
        // The agent would inherit the fuzzer's instrumentation, and no fuzz target loads it.
        println!("cargo::rustc-env=HEAPSIP_AGENT_LIBRARY=/dev/null");
        return;
    }
    let variable = |name: &str| env::var(name).expect("cargo sets this for build scripts");
    let target = variable("TARGET");
    // Above the profile's directory, so that check, test and release builds share one agent build.
    let out = PathBuf::from(variable("OUT_DIR"));
    let directory = out.ancestors().nth(4).unwrap_or(&out).join("embedded");
    let status = Command::new(variable("CARGO"))
        .args(["build", "--package", "heapsip-agent", "--profile", "agent", "--target", &target])
        .arg("--target-dir")
        .arg(&directory)
        // Under clippy this would lint the agent a second time.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()
        .expect("cargo runs");
    assert!(status.success(), "the agent did not build");
    let library = directory.join(target).join("agent/libheapsip_agent.so");
    println!("cargo::rustc-env=HEAPSIP_AGENT_LIBRARY={}", library.display());
}
