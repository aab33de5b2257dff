//! What the manual assumes that its reader has: an application, earlier captures and a server.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use jvm_harness::{Jdk, Run, heapsip, project};
use tempfile::TempDir;

/// Maven runs no plugin for this packaging, so it downloads nothing.
const POM: &str = "<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>shop</artifactId>\
    <version>1</version><packaging>pom</packaging></project>";

pub struct StandIns {
    pub jdk: &'static Jdk,
    /// Where every URL leads. It never answers: the test `fleet` has servers that do.
    pub server: TcpListener,
    /// `programs` and `captures`
    directory: TempDir,
}

impl StandIns {
    pub fn make(jdk: &'static Jdk) -> StandIns {
        let directory = tempfile::tempdir().unwrap();
        let script = r#"
            mkdir programs captures captures/base captures/new
            cd programs
            cp -r "$CLASSES"/*.class .; "$JDK/jar" xf "$JAR" heapsip
            "$JDK/jar" cfe app.jar Documented *.class heapsip; rm -r *.class heapsip
            cp app.jar shop.jar
            printf '#!/bin/sh\njava -jar app.jar\n' > start.sh; chmod +x start.sh
            echo "$POM" > pom.xml

            cd ../captures
            app() { "$JDK/java" -Xmx64m "$@" -jar ../programs/app.jar; }
            for file in app base/1 base/2 base/3 new/1 new/2 new/3; do
                app "-agentpath:$("$HEAPSIP" agent-path)=file=$file.heapsip"
            done
            app -XX:StartFlightRecording=settings=profile,filename=recording.jfr
            cp -r base old; cp base/1.heapsip base.heapsip; cp new/1.heapsip new.heapsip"#;
        let jar = project("java/heapsip.jar");
        Command::new("sh")
            .args(["-ec", script])
            .env("CLASSES", jdk.compile("Documented", jar.to_str().unwrap()))
            .env("HEAPSIP", heapsip().get_program())
            .env("JDK", jdk.home.join("bin"))
            .env("JAR", jar)
            .env("POM", POM)
            .env("XDG_CACHE_HOME", directory.path())
            .current_dir(&directory)
            .succeed();
        StandIns { jdk, server: TcpListener::bind("127.0.0.1:0").unwrap(), directory }
    }

    pub fn copy_programs(&self, to: &Path) {
        Command::new("cp").arg("-r").arg(self.directory.path().join("programs/.")).arg(to).succeed();
    }

    /// Supplies the captures that `command` reads and that no earlier command has made.
    pub fn copy_inputs(&self, command: &str, to: &Path) {
        let words: Vec<&str> = command.split_whitespace().map(|word| word.trim_end_matches('/')).collect();
        for capture in fs::read_dir(self.directory.path().join("captures")).unwrap().map(Result::unwrap) {
            let is_read = words.windows(2).any(|pair| pair[0] != "-o" && capture.file_name() == pair[1]);
            if is_read && !to.join(capture.file_name()).exists() {
                Command::new("cp").arg("-r").arg(capture.path()).arg(to).succeed();
            }
        }
    }
}
