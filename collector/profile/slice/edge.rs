//! Where a range of time starts or ends: at a mark, or some time into the recording.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use heapsip_proto::quantity;
use indexmap::IndexSet;

use crate::profile::{Recording, Span};

const MARKS_LISTED: usize = 20;

#[derive(Clone, Debug)]
pub enum Edge {
    /// `warm`, or `mark:10s`.
    Mark { typed: String, name: String },
    /// `10s`, or `time:10s`.
    Time { typed: String, offset: Duration },
}

impl FromStr for Edge {
    type Err = String;

    fn from_str(text: &str) -> Result<Edge, String> {
        let typed = text.to_owned();
        Ok(match text.trim().split_once(':') {
            Some(("mark", name)) => Edge::Mark { typed, name: name.trim().into() },
            Some(("time", time)) => Edge::Time { typed, offset: quantity::duration(time)? },
            _ => match quantity::duration(text) {
                Ok(offset) => Edge::Time { typed, offset },
                Err(_) => Edge::Mark { typed, name: text.trim().into() },
            },
        })
    }
}

impl Edge {
    pub fn is_mark(&self) -> bool {
        matches!(self, Edge::Mark { .. })
    }

    /// In Unix microseconds. Of several marks with one name, it is the first that is later than `after`.
    pub(super) fn time_in(&self, recording: &Recording, after: Option<u64>) -> Result<u64> {
        match self {
            Edge::Time { typed, offset } => {
                ensure!(
                    marks_named(recording, typed.trim()).next().is_none(),
                    "{typed:?} is both a time and a mark of the recording; write time:{typed} or mark:{typed}"
                );
                Ok(recording.start().saturating_add(offset.as_micros() as u64))
            }
            Edge::Mark { name, .. } => {
                let times = || marks_named(recording, name);
                match times().find(|&time| Some(time) > after).or_else(|| times().next()) {
                    Some(time) => Ok(time),
                    None => self.refuse_unknown_mark(recording),
                }
            }
        }
    }

    fn refuse_unknown_mark(&self, recording: &Recording) -> Result<u64> {
        let typed = self.to_string();
        if let (Ok(_), Err(lacks_unit)) = (typed.trim().parse::<f64>(), quantity::duration(&typed)) {
            bail!(lacks_unit);
        }
        let names: IndexSet<&String> = recording.spans.iter().filter_map(|span| span.mark.as_ref()).collect();
        let names: Vec<String> = names.iter().take(MARKS_LISTED).map(|name| format!("{name:?}")).collect();
        let known = if names.is_empty() {
            "it has no marks".into()
        } else {
            format!("its marks are {}", names.join(", "))
        };
        bail!("{typed:?} is neither a time, such as 10s, nor a mark of the recording: {known}")
    }
}

fn marks_named(recording: &Recording, name: &str) -> impl Iterator<Item = u64> {
    let is_named = move |span: &&Span| span.mark.as_ref().is_some_and(|mark| mark.trim() == name);
    recording.spans.iter().filter(is_named).map(|span| span.end)
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Edge::Mark { typed, .. } | Edge::Time { typed, .. }) = self;
        typed.fmt(f)
    }
}
