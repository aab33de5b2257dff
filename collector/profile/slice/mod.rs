//! The part of a profile that a command is asked about.

mod edge;
mod pattern;
mod window;

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use heapsip_proto::quantity;

use super::{Application, Event, Id, Profile, Sample};
pub use edge::Edge;
use pattern::Pattern;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Slices")]
pub struct Slice {
    /// What to measure [default: alloc, or else the event that the input has]
    #[arg(long, value_enum, ignore_case = true)]
    pub event: Option<Event>,
    /// Start at a mark, or this long into each recording, such as 10s
    #[arg(long, value_name = "MARK|TIME")]
    pub from: Option<Edge>,
    /// End at a mark, or this long into each recording
    #[arg(long, value_name = "MARK|TIME")]
    pub to: Option<Edge>,
    /// Only this much time before the newest recording ends, such as 30s
    #[arg(long, value_name = "TIME", value_parser = quantity::duration, conflicts_with_all = ["from", "to"])]
    pub last: Option<Duration>,
    /// Only this thread or pool, such as main, 'worker-#' or 'http-*'
    #[arg(long, value_name = "NAME")]
    pub thread: Vec<Pattern>,
    /// Only objects of this class, such as 'byte[]', String or 'java.util.*'
    #[arg(long, value_name = "NAME")]
    pub class: Vec<Pattern>,
    /// Only objects of at least this size, such as 1m
    #[arg(long, value_name = "SIZE", value_parser = quantity::bytes)]
    pub min_size: Option<u64>,
    /// Only objects of at most this size
    #[arg(long, value_name = "SIZE", value_parser = quantity::bytes)]
    pub max_size: Option<u64>,
    /// Only stacks with a frame that contains this, such as Cart.total or Cart.total:88
    #[arg(long, value_name = "FRAME")]
    pub include: Vec<Pattern>,
    /// No stacks with a frame that contains this
    #[arg(long, value_name = "FRAME")]
    pub exclude: Vec<Pattern>,
    /// Your own packages [default: all but the JDK and well-known libraries]
    #[arg(long, value_name = "PACKAGE", value_delimiter = ',')]
    pub app: Vec<String>,
}

impl Slice {
    pub fn apply(&self, profile: &mut Profile) -> Result<()> {
        self.cut(profile)?;
        self.filter(profile)
    }

    /// The first half of `apply`: the event and the range of time. The JVM's count still holds after it.
    pub fn cut(&self, profile: &mut Profile) -> Result<()> {
        self.select_event(profile)?;
        if self.from.is_some() || self.to.is_some() || self.last.is_some() {
            window::cut(profile, self)?;
        }
        Ok(())
    }

    /// The second half of `apply`: threads, classes, sizes and frames.
    pub fn filter(&self, profile: &mut Profile) -> Result<()> {
        let package = |text: &String| text.trim().trim_end_matches(['*', '.', '/']).replace('/', ".");
        profile.application = Application(self.app.iter().map(package).collect());
        if let (Some(least), Some(most)) = (self.min_size, self.max_size) {
            ensure!(least <= most, "--min-size is above --max-size, so no object can match");
        }
        let patterns = [&self.thread, &self.class, &self.include, &self.exclude];
        if patterns.iter().any(|list| !list.is_empty()) || self.min_size.or(self.max_size).is_some() {
            self.keep_matches(profile);
        }
        profile.slice = self.arguments();
        Ok(())
    }

    fn select_event(&self, profile: &mut Profile) -> Result<()> {
        let held = profile.events();
        match self.event {
            Some(event) if event != Event::Alloc && !held.contains(&event) => bail!(
                "no {} samples were recorded: either none occurred, or the capture was made without --jfr",
                event.name()
            ),
            Some(event) => profile.select(event),
            None => profile.select(held.first().copied().unwrap_or_default()),
        }
        Ok(())
    }

    fn keep_matches(&self, profile: &mut Profile) {
        let any_or_all = |patterns: &[Pattern], test: &dyn Fn(&Pattern) -> bool| {
            patterns.is_empty() || patterns.iter().any(test)
        };
        let is_thread = |name: &str| any_or_all(&self.thread, &|it| it.matches_thread(name));
        let is_class = |name: &str| any_or_all(&self.class, &|it| it.matches_class(name));
        let threads: Vec<bool> = profile.threads.iter().map(|(_, thread)| is_thread(&thread.name)).collect();
        let classes: Vec<bool> = profile.classes.iter().map(|(_, class)| is_class(class)).collect();
        let included = stacks_with(profile, &self.include);
        let excluded = stacks_with(profile, &self.exclude);
        let sizes = match (self.min_size, self.max_size) {
            (None, None) => 0..=u64::MAX,
            // An unknown size is in no range.
            (least, most) => least.unwrap_or(0).max(1)..=most.unwrap_or(u64::MAX),
        };
        profile.retain(|sample: &Sample| {
            threads[sample.thread.index()]
                && classes[sample.class.index()]
                && sizes.contains(&sample.size)
                && included.as_ref().is_none_or(|stacks| stacks[sample.stack.index()])
                && excluded.as_ref().is_none_or(|stacks| !stacks[sample.stack.index()])
        });
        profile.filtered = true;
        for recording in &mut profile.recordings {
            // The JVM counts all allocation or none.
            recording.spans.iter_mut().for_each(|span| span.counter_bytes = None);
            recording.ended_threads.retain(|(_, ended)| is_thread(&ended.group));
        }
    }

    /// The words that ask for this slice on a command line.
    fn arguments(&self) -> Vec<String> {
        let texts = |patterns: &[Pattern]| patterns.iter().map(Pattern::to_string).collect();
        let last = self.last.map(|time| humantime::format_duration(time).to_string());
        let options: [(&str, Vec<String>); 11] = [
            ("--event", self.event.iter().map(|event| event.name().into()).collect()),
            ("--from", self.from.iter().map(Edge::to_string).collect()),
            ("--to", self.to.iter().map(Edge::to_string).collect()),
            ("--last", last.into_iter().collect()),
            ("--thread", texts(&self.thread)),
            ("--class", texts(&self.class)),
            ("--min-size", self.min_size.iter().map(u64::to_string).collect()),
            ("--max-size", self.max_size.iter().map(u64::to_string).collect()),
            ("--include", texts(&self.include)),
            ("--exclude", texts(&self.exclude)),
            ("--app", self.app.clone()),
        ];
        let words = |(name, values): (&'static str, Vec<String>)| {
            values.into_iter().flat_map(move |value| [name.into(), value])
        };
        options.into_iter().flat_map(words).collect()
    }
}

/// For each stack, whether one of its frames matches a pattern. None if there are no patterns.
fn stacks_with(profile: &Profile, patterns: &[Pattern]) -> Option<Vec<bool>> {
    patterns.first()?;
    let matches = |site: String| patterns.iter().any(|pattern| pattern.matches_frame(&site));
    let frames: Vec<bool> = profile.frames.iter().map(|(id, _)| matches(profile.site_name(id))).collect();
    Some(profile.stacks.inherit(|in_callers, frame| in_callers || frames[frame.index()]))
}

#[cfg(test)]
mod tests;
