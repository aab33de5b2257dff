//! What can be told of a JVM without disturbing it.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::{Jvm, perf_data};

/// The first with sampled allocation events.
const OLDEST_VERSION: u32 = 11;

impl Jvm {
    /// `21.0.4` or `1.8.0_392`
    pub fn version(&self) -> Option<String> {
        self.counter("java.property.java.version").or_else(|| self.release_version())
    }

    /// From the JDK's `release` file, which some packages leave out.
    fn release_version(&self) -> Option<String> {
        let mut homes = self.mapping("libjvm.so")?.ancestors().skip(3).take(3);
        let release = homes.find_map(|home| self.read_small_file(&home.join("release")))?;
        let release = String::from_utf8_lossy(&release);
        release.lines().find_map(|line| Some(line.strip_prefix("JAVA_VERSION=")?.trim_matches('"').into()))
    }

    /// The main class, module or jar, without the arguments, which may hold secrets.
    pub fn main_class(&self) -> String {
        match self.counter("sun.rt.javaCommand") {
            Some(command) => command.split(' ').next().unwrap_or_default().into(),
            None => main_of(&self.read("cmdline").unwrap_or_default()).into(),
        }
    }

    /// The path from which it loaded the agent.
    pub fn agent_library(&self) -> Option<&Path> {
        self.mapping("libheapsip")
    }

    pub(super) fn check_supported(&self) -> Result<()> {
        let pid = self.pid;
        ensure!(self.mapping("libj9vm").is_none(), "JVM {pid} is OpenJ9; heapsip needs HotSpot");
        ensure!(
            self.mapping("ld-musl-").is_none(),
            "JVM {pid} runs on musl, as Alpine's do, and the agent needs glibc; use an image with glibc"
        );
        let version = self.version().unwrap_or_default();
        let feature = version.split(|c: char| !c.is_ascii_digit()).next().and_then(|n| n.parse::<u32>().ok());
        if feature.is_some_and(|feature| feature < OLDEST_VERSION) {
            bail!(
                "JVM {pid} is Java {version:?}, which cannot sample allocations; use {OLDEST_VERSION} or later"
            );
        }
        Ok(())
    }

    pub(super) fn attach_disabled(&self) -> bool {
        if let Some(capabilities) = self.counter("sun.rt.jvmCapabilities") {
            return capabilities.starts_with('0');
        }
        // In the order that the JVM reads them; the last mention decides.
        let sources = [
            self.variable("JAVA_TOOL_OPTIONS"),
            self.variable("JDK_JAVA_OPTIONS"),
            self.read("cmdline").ok(),
            self.variable("_JAVA_OPTIONS"),
        ];
        let flags = sources.into_iter().flatten().collect::<String>();
        flags.rsplit_once("DisableAttachMechanism").is_some_and(|(before, _)| before.ends_with("-XX:+"))
    }

    /// None under `-XX:-UsePerfData` and `-XX:+PerfDisableSharedMem`.
    fn counter(&self, name: &str) -> Option<String> {
        let is_own = |path: &Path| {
            path.ends_with(self.inner_pid.to_string()) && path.to_string_lossy().contains("/hsperfdata_")
        };
        perf_data::text(&self.read_small_file(self.mapped.iter().find(|path| is_own(path))?)?, name)
    }

    fn read_small_file(&self, path: &Path) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open_file(path).ok()?.take(2 << 20).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}

/// The first argument of the `java` launcher that is no option, nor an option's value.
fn main_of(command_line: &str) -> &str {
    const WITH_VALUE: &str = "-cp -classpath --class-path -p --module-path --upgrade-module-path --add-modules \
        --limit-modules --add-exports --add-opens --add-reads --patch-module --enable-native-access --source";
    let mut arguments = command_line.split('\0');
    let program = arguments.next().unwrap_or_default();
    while let Some(argument) = arguments.next().filter(|_| Path::new(program).ends_with("java")) {
        if WITH_VALUE.split(' ').any(|option| option == argument) {
            arguments.next();
        } else if !argument.starts_with('-') || argument.starts_with("--module=") {
            return argument.trim_start_matches("--module=");
        }
    }
    program
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_class_comes_without_options_or_arguments() {
        for (line, main) in [
            ("/jdk/bin/java -Xmx1g -cp lib/* --add-opens a/b=c com.acme.Main secret", "com.acme.Main"),
            ("java -Dpassword=secret -jar app.jar secret", "app.jar"),
            ("java --module=app/Main secret", "app/Main"),
            ("/opt/launcher secret", "/opt/launcher"),
        ] {
            assert_eq!(main_of(&line.replace(' ', "\0")), main);
        }
    }
}
