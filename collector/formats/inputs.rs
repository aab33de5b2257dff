//! Finds the files behind the names that a user gives.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use heapsip_proto::files;

/// Whether the name is `-`. A file of that name is `./-`.
pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file stands for itself, a directory for its captures, and the name that a rotating agent was given for
/// the numbered files that it wrote.
pub fn files_of(path: &Path) -> Result<Vec<PathBuf>> {
    match path.metadata() {
        _ if is_stdin(path) => Ok(vec![path.into()]),
        Ok(found) if found.is_dir() => in_directory(path),
        Ok(_) => Ok(vec![path.into()]),
        Err(error) => Some(rotations_of(path)).filter(|files| !files.is_empty()).ok_or(error.into()),
    }
}

/// All the numbered files of the series that `member` is one of, oldest first.
pub fn series_of(member: &Path) -> Vec<PathBuf> {
    let name = member.file_name().unwrap_or_default().to_string_lossy();
    let stem = member.file_stem().unwrap_or_default().to_string_lossy();
    let Some((base, _number)) = stem.rsplit_once('-') else { return Vec::new() };
    rotations_of(&member.with_file_name(format!("{base}{}", &name[stem.len()..])))
}

fn rotations_of(name: &Path) -> Vec<PathBuf> {
    let parent = name.parent().filter(|parent| !parent.as_os_str().is_empty());
    let all = list(parent.unwrap_or(Path::new("."))).unwrap_or_default();
    all.into_iter().filter(|file| is_rotation_of(file, name)).collect()
}

/// JFR files count only where there are no captures, since beside captures they tell of the same runs.
fn in_directory(directory: &Path) -> Result<Vec<PathBuf>> {
    let all = list(directory)?;
    let ending_in = |extension: &str| -> Vec<PathBuf> {
        let matches = |file: &&PathBuf| file.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        all.iter().filter(matches).cloned().collect()
    };
    let found =
        Some(ending_in("heapsip")).filter(|files| !files.is_empty()).unwrap_or_else(|| ending_in("jfr"));
    ensure!(!found.is_empty(), "the directory holds no .heapsip or .jfr file");
    Ok(found)
}

fn list(directory: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let mut paths: BTreeSet<PathBuf> =
        directory.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    paths.retain(|path| path.is_file());
    Ok(paths)
}

fn is_rotation_of(file: &Path, name: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.rsplit_once('-').is_some_and(|(_, number)| {
        let is_number = number.len() >= 5 && number.bytes().all(|byte| byte.is_ascii_digit());
        is_number && files::with_suffix(name, number).file_name() == file.file_name()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directories_and_rotated_names_expand() {
        let directory = tempfile::tempdir().unwrap();
        let path = |name: &str| directory.path().join(name);
        let captures = ["app-00007.heapsip", "app-00008.heapsip", "app-2-00001.heapsip", "app-2.heapsip"];
        for name in captures.iter().chain(&["app-00007.jfr", "notes.txt"]) {
            std::fs::write(path(name), "").unwrap();
        }
        assert_eq!(files_of(directory.path()).unwrap(), captures.map(path));
        assert_eq!(files_of(&path("app.heapsip")).unwrap(), captures.map(path)[..2]);
        assert!(files_of(&path("other.heapsip")).unwrap_err().to_string().contains("No such file"));
    }
}
