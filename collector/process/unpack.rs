//! Puts the files that the command carries on disk, where no other user can swap them.

use std::env;
use std::fs::{self, DirBuilder, Permissions};
use std::hash::{DefaultHasher, Hasher};
use std::io::{ErrorKind, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use rustix::fs::StatVfsMountFlags;
use rustix::process::geteuid;

pub const LIBRARY_NAME: &str = "libheapsip.so";
pub static LIBRARY: &[u8] = include_bytes!(env!("HEAPSIP_AGENT_LIBRARY"));
static JAR: &[u8] = include_bytes!("../../java/heapsip.jar");

/// The path of `libheapsip.so`.
pub fn library() -> Result<PathBuf> {
    unpack(LIBRARY_NAME, LIBRARY)
}

/// The path of `heapsip.jar`.
pub fn jar() -> Result<PathBuf> {
    unpack("heapsip.jar", JAR)
}

pub(super) fn unpack(name: &str, content: &[u8]) -> Result<PathBuf> {
    let variable = |name: &str| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let shared = format!("heapsip-{}", geteuid().as_raw());
    let places = [
        (variable("XDG_CACHE_HOME"), "heapsip"),
        // Root's home is closed to the services for which root asks.
        (geteuid().is_root().then(|| "/var/cache".into()), "heapsip"),
        (variable("HOME"), ".cache/heapsip"),
        (variable("TMPDIR"), &shared),
        (Some("/var/tmp".into()), &shared),
        (Some("/tmp".into()), &shared),
    ];
    let mut causes = String::new();
    for (base, below) in places.into_iter().filter_map(|(base, below)| Some((base?, below))) {
        match unpack_in(&base, below, name, content) {
            Ok(path) => return Ok(path),
            Err(cause) => causes += &format!("\n  {}: {cause}", base.join(below).display()),
        }
    }
    bail!("cannot unpack {name}; set XDG_CACHE_HOME to a directory that only you can write to{causes}")
}

fn unpack_in(base: &Path, below: &str, name: &str, content: &[u8]) -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    hasher.write(content);
    let key = format!("{}-{:016x}", env!("CARGO_PKG_VERSION"), hasher.finish());
    let directory = trusted_directory(&base.join(below).join(key))?;
    // The JVM ends the path in -agentpath at its first '='.
    ensure!(directory.to_str().is_some_and(|text| !text.contains('=')), "a JVM flag cannot hold this path");
    ensure!(!is_noexec(fs::File::open(&directory)?)?, "it is mounted noexec");

    let path = directory.join(name);
    let in_place = fs::symlink_metadata(&path).is_ok_and(|file| file.is_file() && is_trusted(&file));
    if !in_place || fs::read(&path)? != content {
        // Renamed into place: a concurrent call sees a whole file, and a JVM that maps the old one keeps it.
        let mut file = tempfile::NamedTempFile::new_in(&directory)?;
        file.write_all(content)?;
        file.as_file().set_permissions(Permissions::from_mode(0o644))?;
        file.persist(&path)?;
    }
    Ok(path)
}

/// Whether the file is on a mount from which no library loads.
pub(super) fn is_noexec(file: impl AsFd) -> Result<bool> {
    Ok(rustix::fs::fstatvfs(file)?.f_flag.contains(StatVfsMountFlags::NOEXEC))
}

/// Creates what is missing of `path`, checking each directory before it goes in, and resolves its links.
fn trusted_directory(path: &Path) -> Result<PathBuf> {
    if let Some(parent) = path.parent().filter(|_| !path.exists()) {
        let path = trusted_directory(parent)?.join(path.file_name().unwrap_or_default());
        match DirBuilder::new().mode(0o755).create(path) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error.into()),
            _ => {}
        }
    }
    let resolved = path.canonicalize()?;
    for directory in resolved.ancestors() {
        let trusted = is_trusted(&fs::symlink_metadata(directory)?);
        ensure!(trusted, "another user could change {}", directory.display());
    }
    Ok(resolved)
}

fn is_trusted(entry: &fs::Metadata) -> bool {
    // In a sticky directory such as /tmp, others cannot rename or remove what is ours.
    let sticky = entry.is_dir() && entry.mode() & libc::S_ISVTX != 0;
    [0, geteuid().as_raw()].contains(&entry.uid()) && (entry.mode() & 0o022 == 0 || sticky)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn builds_do_not_collide_and_a_changed_file_is_restored() {
        let base = tempfile::tempdir().unwrap();
        fs::set_permissions(&base, Permissions::from_mode(0o700)).unwrap();
        let unpack = |content: &[u8]| unpack_in(base.path(), "a/b", "lib.so", content).unwrap();
        let (old, new) = (unpack(b"old"), unpack(b"new"));
        assert_ne!(old, new);
        fs::write(&old, "bad").unwrap();
        assert_eq!(fs::read(unpack(b"old")).unwrap(), b"old");
    }

    #[test]
    fn a_directory_that_others_can_write_to_is_refused_untouched() {
        let base = tempfile::tempdir().unwrap();
        fs::set_permissions(&base, Permissions::from_mode(0o777)).unwrap();
        let error = unpack_in(base.path(), "heapsip", "lib.so", b"code").unwrap_err();
        assert!(error.to_string().contains("another user could change"), "{error}");
        assert_eq!(fs::read_dir(&base).unwrap().count(), 0);
    }
}
