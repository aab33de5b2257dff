//! The agent's options as command-line flags: `interval=512k` is `--interval 512k`.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use heapsip_proto::files;
use heapsip_proto::options::{self, Action, DEFAULT_FILE, DEFINITIONS, Options, Origin};

use crate::report::shell_word;

/// The options that were given, by name. Paths are absolute, since a JVM may run in any directory.
#[derive(Clone, Debug, Default)]
pub struct CaptureOptions(BTreeMap<&'static str, String>);

impl CaptureOptions {
    /// As the agent takes them.
    pub fn text(&self) -> String {
        self.0.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(",")
    }

    /// As the agent will understand them.
    pub fn parse(&self, origin: Origin) -> Result<Options> {
        match options::parse(&self.text(), origin).map_err(anyhow::Error::msg)? {
            Action::Start(options) => Ok(options),
            action => bail!("{action:?} starts no capture"),
        }
    }

    pub fn set(&mut self, name: &'static str, value: String) {
        self.0.insert(name, value);
    }

    fn read(matches: &ArgMatches) -> Result<Self> {
        let mut given = CaptureOptions::default();
        for definition in DEFINITIONS {
            let name = definition.name;
            let Some(value) = matches.get_one::<String>(name) else { continue };
            if matches!(name, "file" | "collector") {
                let special =
                    Path::new(value).metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
                ensure!(
                    name != "file" || !special,
                    "{value} is a device or pipe; the report needs a file to read"
                );
                given.set(name, absolute_pattern(value).with_context(|| format!("option {name}"))?);
            } else {
                ensure!(!value.contains(','), "option {name}: {value:?} has a comma; write 1.5, not 1,5");
                given.set(name, value.clone());
            }
        }
        if !given.0.contains_key("file") && !given.0.contains_key("collector") {
            given.set("file", absolute_pattern(DEFAULT_FILE)?);
        }
        Ok(given)
    }
}

/// Only `%p` and `%t` in what the user typed are special: not commas, nor anything in the working directory.
fn absolute_pattern(typed: &str) -> Result<String> {
    ensure!(!typed.ends_with('/') && !Path::new(typed).is_dir(), "{typed} is a directory; name a file in it");
    ensure!(
        typed != "-",
        "a capture cannot go to stdout; name a file, and use `heapsip export -o -` on that"
    );
    ensure!(!typed.trim().is_empty(), "the path is empty");
    let pattern = files::escape(typed).replace("%%p", "%p").replace("%%t", "%t");
    if typed.starts_with('/') {
        return Ok(pattern);
    }
    let here = path::absolute(".").context("cannot find the working directory")?;
    let here = here.to_str().context("the working directory's name is not UTF-8; give an absolute path")?;
    Ok(format!("{}/{}", files::escape(here).trim_end_matches('/'), pattern.trim_start_matches("./")))
}

/// An absolute path as the user would type it: relative, if it is under the working directory.
pub fn shortened(path: &Path) -> PathBuf {
    let relative = path::absolute(".").ok().and_then(|here| path.strip_prefix(here).ok());
    relative.filter(|relative| !relative.to_string_lossy().starts_with('-')).unwrap_or(path).into()
}

/// One file by its name, and a series by its length and its last.
pub fn name_files(files: &[PathBuf]) -> String {
    let last = files.last().map(|file| shell_word(&file.to_string_lossy())).unwrap_or_default();
    if files.len() == 1 { last } else { format!("{} files, up to {last}", files.len()) }
}

impl clap::Args for CaptureOptions {
    fn augment_args(command: Command) -> Command {
        command.args(DEFINITIONS.iter().map(|definition| {
            let flag = Arg::new(definition.name).long(definition.name).action(ArgAction::Set);
            let flag = flag.help(definition.help).help_heading("Capture options");
            let flag = match definition.example {
                Some(_) => flag.value_name(definition.name.to_uppercase()),
                None => flag.num_args(0).default_missing_value("on"),
            };
            if definition.name == "file" { flag.short('o').alias("output") } else { flag }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for CaptureOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Self::read(matches).map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, format!("{error:#}")))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::Args;

    fn read(arguments: &[&str]) -> Result<CaptureOptions> {
        let command = CaptureOptions::augment_args(Command::new("test").no_binary_name(true));
        CaptureOptions::read(&command.try_get_matches_from(arguments)?)
    }

    #[test]
    fn flags_become_agent_options() {
        let given = read(&["-o", "/a, b/5%-%p.x", "--live", "--interval", "64 KiB"]).unwrap();
        assert_eq!(given.text(), "file=/a%c b/5%%-%p.x,interval=64 KiB,live=on");
        assert_eq!(given.parse(Origin::Launch).unwrap().interval, 64 << 10);
    }

    #[test]
    fn a_value_cannot_smuggle_in_another_option() {
        assert!(read(&["--interval", "1m,overwrite"]).unwrap_err().to_string().contains("comma"));
    }
}
