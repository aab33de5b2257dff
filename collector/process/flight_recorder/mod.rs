//! `--jfr`: the JVM's own recorder, run over a capture's window for CPU, lock and stall evidence.
//!
//! The recorder starts a little before the capture and stops a little after it, and its file holds whatever
//! other recordings in that JVM ask for, secrets included. So that file stays in a private directory, and
//! what is kept is written anew: only the evidence, and only the capture's window.

mod attached;
mod launched;

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use heapsip_proto::options::Options;

use super::say;
use crate::formats::{self, jfr};
use crate::profile::{Profile, Recording};
use crate::report::shell_word;
pub use attached::Attached;
pub use launched::Launched;

const SETTINGS_NAME: &str = "heapsip.jfc";
const SETTINGS: &[u8] = include_bytes!("settings.jfc");
/// The recorder counts a delay from the end of its own start-up, which takes many seconds on a busy machine.
const HEAD_START: Duration = Duration::from_secs(30);

/// The recorder keeps 64 frames unless it is told, and never more than 2048.
fn stack_depth(options: &Options) -> usize {
    options.depth.min(2048)
}

/// The arguments that `-XX:StartFlightRecording` and `JFR.start` share.
fn start_arguments(name: &str, settings: &Path, output: &Path, options: &Options) -> Vec<String> {
    let mut arguments = vec![
        format!("name={name}"),
        format!("settings={}", settings.display()),
        format!("filename={}", output.display()),
        format!("maxsize={}", options.max_size),
        "dumponexit=true".into(),
    ];
    let delay = options.delay.saturating_sub(HEAD_START).as_secs();
    arguments.extend((delay > 0).then(|| format!("delay={delay}s")));
    arguments
}

/// Writes the companion of `capture` from the recorder's files. Failing that costs only the evidence.
fn save(capture: &Path, recorded: impl IntoIterator<Item = Result<File>>) {
    let name = shell_word(&capture.to_string_lossy());
    match write_companion(capture, recorded) {
        Ok(path) => say(format!(
            "wrote {}; see it with `heapsip report {name} --event cpu` or `--event lock`",
            shell_word(&path.to_string_lossy())
        )),
        Err(error) => say(format!("{name} has no CPU or lock events: {error:#}")),
    }
}

fn write_companion(capture: &Path, recorded: impl IntoIterator<Item = Result<File>>) -> Result<PathBuf> {
    let (mut evidence, mut reader) = (Profile::default(), jfr::Reader::default());
    for file in recorded {
        reader.read(BufReader::new(file?), &mut evidence).context("cannot read the JVM's recording")?;
    }
    ensure!(!evidence.recordings.is_empty(), "the JVM ended before its recorder wrote anything");
    let ours = formats::load(&[capture.into()])?.recordings.pop().context("the capture is empty")?;
    let window = ours.start()..ours.spans.last().map_or(0, |span| span.end);

    let mut kept =
        Recording { header: ours.header, spans: ours.spans, end: ours.end, ..Recording::default() };
    for mut part in evidence.recordings.drain(..) {
        kept.stalls.append(&mut part.stalls);
        kept.weighting.append(&mut part.weighting);
    }
    evidence.recordings.push(kept);
    evidence.samples.clear();
    evidence.retain(|sample| window.contains(&sample.time));
    evidence.other_events.values_mut().flatten().for_each(|sample| sample.recording = 0);

    let path = jfr::companion(capture);
    formats::write_file(&path, |out| jfr::write_companion(&evidence, out))?;
    Ok(path)
}
