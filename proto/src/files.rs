//! How capture files are named and created, by the agent and the command alike.

use std::ffi::OsStr;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Names a file in which each agent lists the captures that it creates, so that `heapsip run` can tell the
/// captures of its own JVMs from any others.
pub const MANIFEST_VARIABLE: &str = "HEAPSIP_MANIFEST";

/// Replaces `%p` with the pid, `%t` with the time, `%c` with a comma and `%%` with a percent sign.
pub fn expand(pattern: &str, pid: u32, time: SystemTime) -> PathBuf {
    let (pid, time) = (pid.to_string(), timestamp(time));
    let parts =
        pattern.split("%%").map(|part| part.replace("%p", &pid).replace("%t", &time).replace("%c", ","));
    parts.collect::<Vec<_>>().join("%").into()
}

/// The pattern that expands to `path`, and that holds no comma to end an option.
pub fn escape(path: &str) -> String {
    path.replace('%', "%%").replace(',', "%c")
}

/// `20270102T160700Z`
pub fn timestamp(time: SystemTime) -> String {
    humantime::format_rfc3339_seconds(time).to_string().replace(['-', ':'], "")
}

/// `app.heapsip` and `2` give `app-2.heapsip`.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{suffix}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// Creates an owner-only file. It follows no link, and fails if the name is taken.
pub fn create_new(path: &Path) -> io::Result<File> {
    OpenOptions::new().write(true).create_new(true).mode(0o600).open(path)
}

/// `create_new` at `path` or, if that is taken, at the next free name.
pub fn create_next_free(path: &Path) -> io::Result<(File, PathBuf)> {
    let (mut candidate, mut number) = (path.to_owned(), 1_u64);
    loop {
        match create_new(&candidate) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            result => return result.map(|file| (file, candidate)),
        }
        candidate = with_suffix(path, &number.to_string());
    }
}

/// Lists a new capture in the manifest, if this process was started by `heapsip run`.
pub fn announce(capture: &Path) {
    let Some(manifest) = std::env::var_os(MANIFEST_VARIABLE) else { return };
    let entry =
        [format!("{} ", std::process::id()).as_bytes(), capture.as_os_str().as_bytes(), b"\0"].concat();
    // A JVM may outlive `heapsip run`, and so the manifest.
    let _ = OpenOptions::new().append(true).open(manifest).and_then(|mut file| file.write_all(&entry));
}

/// The pids and paths in a manifest, oldest first.
pub fn announced(manifest: &[u8]) -> impl Iterator<Item = (u32, PathBuf)> {
    manifest.split(|&byte| byte == 0).filter_map(|entry| {
        let (pid, path) = entry.split_at(entry.iter().position(|&byte| byte == b' ')?);
        Some((str::from_utf8(pid).ok()?.parse().ok()?, OsStr::from_bytes(&path[1..]).into()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_expand_and_escaped_paths_do_not() {
        let expand = |pattern: &str| expand(pattern, 42, SystemTime::UNIX_EPOCH);
        assert_eq!(expand("a-%p-%t%c100%.x"), Path::new("a-42-19700101T000000Z,100%.x"));
        for path in ["/a,b/%p", "%,%%c,%", "%%%t"] {
            assert_eq!(expand(&escape(path)), Path::new(path));
        }
    }

    #[test]
    fn a_taken_name_is_left_alone() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("app.heapsip");
        let names = [(); 3].map(|()| create_next_free(&path).unwrap().1);
        assert_eq!(names, ["app.heapsip", "app-2.heapsip", "app-3.heapsip"].map(|n| path.with_file_name(n)));
    }
}
