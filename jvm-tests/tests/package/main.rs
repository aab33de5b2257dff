//! The release archives, unpacked outside the checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use jvm_harness::{Jdk, Run, cached, have, heapsip, jdks, project, report};
use tempfile::TempDir;

const ARCHITECTURES: [&str; 2] = ["x86_64", "aarch64"];
const GLIBC: [u32; 2] = [2, 17];

/// A prefix with the archive unpacked in it. None if the archives cannot be built here.
fn install(architecture: &str) -> Option<TempDir> {
    static DIST: LazyLock<PathBuf> = LazyLock::new(|| {
        Command::new(project("scripts/release")).succeed();
        Command::new("sha256sum").args(["--check", "SHA256SUMS"]).current_dir(project("dist")).succeed();
        project("dist")
    });
    have("micromamba").then(|| {
        let prefix = tempfile::tempdir().unwrap();
        let archive = DIST.join(format!("heapsip-{}-linux-{architecture}.tar.gz", env!("CARGO_PKG_VERSION")));
        Command::new("tar")
            .arg("-xzf")
            .arg(archive)
            .arg("--strip-components=1")
            .current_dir(&prefix)
            .succeed();
        prefix
    })
}

fn readelf(option: &str, file: &Path) -> String {
    Command::new("readelf").args(["--wide", option]).arg(file).succeed()
}

fn known_bytes(jdk: &Jdk) -> [String; 5] {
    ["-Xmx128m", "-cp", jdk.compile("KnownBytes", ".").to_str().unwrap(), "KnownBytes", "0.25"]
        .map(String::from)
}

fn assert_sound(capture: &Path) -> serde_json::Value {
    let report = report(capture, &[]);
    let [bytes, counted] = ["bytes", "counter_bytes"].map(|key| report[key].as_f64().unwrap());
    assert!((bytes / counted - 1.0).abs() < 0.2 && report["complete"] == true, "{report:#}");
    assert!(report["rows"][0]["name"].as_str().unwrap().starts_with("KnownBytes."), "{report:#}");
    report
}

#[test]
fn files_need_only_glibc_2_17_and_the_library_exports_only_its_entry_points() {
    for prefix in ARCHITECTURES.into_iter().filter_map(install) {
        let [binary, library] = ["bin/heapsip", "lib/libheapsip.so"].map(|file| prefix.path().join(file));
        for file in [&binary, &library] {
            let dynamic = readelf("--dynamic", file);
            assert!(dynamic.contains("[libc.so.6]") && !dynamic.contains("PATH)"), "{dynamic}");
            let own = ["[libc.so", "[libm.so", "[libdl.so", "[librt.so", "[libpthread.so", "[ld-linux"];
            for needed in dynamic.lines().filter(|line| line.contains("(NEEDED)")) {
                assert!(own.iter().any(|name| needed.contains(name)), "{needed}");
            }
            let versions = readelf("--version-info", file);
            let numbers = versions.split_whitespace().filter_map(|word| word.strip_prefix("GLIBC_"));
            let parse =
                |number: &str| number.split('.').map(|part| part.parse().unwrap()).collect::<Vec<u32>>();
            assert!(numbers.map(parse).max().unwrap()[..] <= GLIBC[..], "{versions}");
        }
        let symbols = readelf("--dyn-syms", &library);
        let exported = symbols
            .lines()
            .filter(|line| (line.contains(" GLOBAL ") || line.contains(" WEAK ")) && !line.contains(" UND "));
        let names: Vec<&str> = exported.filter_map(|line| line.split_whitespace().last()).collect();
        assert!(names.contains(&"Agent_OnLoad") && names.contains(&"Agent_OnAttach"), "{names:?}");
        assert!(
            names.iter().all(|name| name.starts_with("Agent_") || name.starts_with("Java_")),
            "{names:?}"
        );
    }
}

#[test]
fn the_installed_command_profiles_every_jdk() {
    let Some(prefix) = install("x86_64") else { return };
    let installed = || {
        let mut command = Command::new(prefix.path().join("bin/heapsip"));
        command.env_clear().env("HOME", prefix.path()).current_dir(&prefix);
        command
    };
    for jdk in jdks() {
        let capture = format!("{}.heapsip", jdk.version);
        installed()
            .args(["run", "-o", &capture, "--"])
            .arg(jdk.home.join("bin/java"))
            .args(known_bytes(jdk))
            .succeed();
        assert!(installed().args(["report", &capture]).succeed().contains("KnownBytes."));
        assert_sound(&prefix.path().join(capture));
    }
    for (command, file) in [("agent-path", "lib/libheapsip.so"), ("jar-path", "share/java/heapsip.jar")] {
        let embedded = fs::read(installed().arg(command).succeed().trim()).unwrap();
        assert!(
            embedded == fs::read(prefix.path().join(file)).unwrap(),
            "{file} differs from the embedded one"
        );
    }
}

#[test]
fn the_library_runs_on_glibc_2_17_itself() {
    let Some(prefix) = install("x86_64") else { return };
    let libraries = project("target/packages/tools/x86_64-conda-linux-gnu/sysroot/lib64");
    let old = |program: &Path| {
        let mut loader = Command::new(libraries.join("ld-2.17.so"));
        loader.arg("--library-path").arg(&libraries).arg(program).env("LD_BIND_NOW", "1");
        loader
    };
    // The loader warns on stderr, and goes on, if it cannot link a preloaded library.
    let mut command = old(&prefix.path().join("bin/heapsip"));
    let output =
        command.arg("--version").env("LD_PRELOAD", prefix.path().join("lib/libheapsip.so")).output().unwrap();
    assert!(output.stdout.starts_with(b"heapsip ") && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_arm_archive_profiles_an_arm_jvm() {
    if !have("qemu-aarch64") || !have("apt-get") {
        return;
    }
    let Some(prefix) = install("aarch64") else { return };
    let script = project("scripts/release-arm64-jdk");
    let root = cached("arm64-jdk", fs::read(&script).unwrap(), |root| {
        drop(Command::new(&script).arg(root).succeed())
    });
    let emulated = |program: &Path| {
        let mut qemu = Command::new("qemu-aarch64");
        qemu.arg("-L").arg(&root).arg(program).current_dir(&prefix);
        qemu
    };
    let agent =
        format!("-agentpath:{}=file=arm.heapsip,live", prefix.path().join("lib/libheapsip.so").display());
    emulated(&root.join("java")).arg(agent).args(known_bytes(&jdks()[0])).succeed();
    let effort = &assert_sound(&prefix.path().join("arm.heapsip"))["effort"];
    assert!(effort["fast_samples"] == 0 && effort["jvmti_samples"].as_u64() > Some(0), "{effort}");
    let text = emulated(&prefix.path().join("bin/heapsip")).args(["report", "arm.heapsip"]).succeed();
    assert_eq!(text, heapsip().args(["report", "arm.heapsip"]).current_dir(&prefix).succeed());
}

#[test]
fn each_shell_and_man_read_their_file() {
    let directory = tempfile::tempdir().unwrap();
    let bash = "source ./file; COMP_WORDS=(heapsip report --view ''); COMP_CWORD=3; _heapsip heapsip '' --view; \
                echo ${COMPREPLY[*]}";
    let zsh = "autoload compinit; compinit -u -D; source ./file; functions $_comps[heapsip]";
    for (kind, arguments, expected) in [
        ("bash", ["-c", bash], "timeline"),
        ("zsh", ["-c", zsh], "timeline"),
        ("fish", ["-c", "source ./file; complete -C 'heapsip report --view '"], "timeline"),
        ("man", ["-l", "file"], "HEAPSIP REPORT"),
    ] {
        if have(kind) {
            fs::write(directory.path().join("file"), heapsip().args(["completions", kind]).succeed())
                .unwrap();
            let mut reader = Command::new(kind);
            let output =
                reader.args(arguments).env("HOME", directory.path()).current_dir(&directory).succeed();
            assert!(output.contains(expected), "{kind}: {output}");
        }
    }
}
