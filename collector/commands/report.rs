use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use heapsip_proto::quantity;

use super::numbers;
use crate::formats;
use crate::profile::{Event, Profile, Slice};
use crate::report::Format;
use crate::views::gc::{Large, Live, Timeline};
use crate::views::{self, By, Options, Report, Top, Tree, Types};

#[derive(clap::Args)]
pub struct Args {
    /// Captures, JFR recordings or directories of them, or - for stdin; several are merged
    #[arg(required = true, value_name = "CAPTURE")]
    captures: Vec<PathBuf>,
    /// The question to answer
    #[arg(long, value_enum, ignore_case = true, default_value = "top")]
    view: View,
    /// What a row is [default: site; in the types and tree views, method]
    #[arg(long, value_enum, ignore_case = true, value_name = "KEY")]
    by: Option<By>,
    /// How to print the report
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
    /// The most rows to show [default: 20, and all in JSON]
    #[arg(long, value_name = "N", value_parser = numbers::whole::<usize>)]
    top: Option<usize>,
    /// In a tree, sum up branches with less than this share of the total [default: 1%]
    #[arg(long, value_name = "SHARE", value_parser = quantity::share)]
    threshold: Option<f64>,
    /// In a tree, the most frames to follow [default: 8 for types, all for tree]
    #[arg(long, value_name = "N", value_parser = numbers::whole::<usize>)]
    depth: Option<usize>,
    /// Operations done in the reported window, for bytes per operation
    #[arg(long, value_name = "N", value_parser = numbers::operations)]
    ops: Option<u64>,
    #[command(flatten)]
    slice: Slice,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum View {
    /// Who allocates most?
    Top,
    /// Which types, in which sizes, and from where?
    Types,
    /// Which calls lead there, from the roots?
    Tree,
    /// When, beside GC pauses and marks, and who makes the spikes?
    Timeline,
    /// Which buffers hurt the collector?
    Large,
    /// What stays? For captures made with --live
    Live,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let options = self.options()?;
        let mut profile = formats::load(&self.captures)?;
        self.slice.apply(&mut profile)?;
        let (profile, options) = (&profile, &options);
        ensure!(
            profile.event == Event::Alloc || matches!(self.view, View::Top | View::Tree | View::Timeline),
            "that view is of allocation, and these are {} samples; use --view top, tree or timeline",
            profile.event.name()
        );
        match self.view {
            View::Top => self.print(profile, options, Top::of(profile, options)),
            View::Types => self.print(profile, options, Types::of(profile, options)),
            View::Tree => self.print(profile, options, Tree::of(profile, options)),
            View::Timeline => self.print(profile, options, Timeline::of(profile, options)),
            View::Large => self.print(profile, options, Large::of(profile, options)),
            View::Live => {
                ensure!(
                    profile.live.recorded(),
                    "no objects were followed; record with --live, or the agent option `live`"
                );
                self.print(profile, options, Live::of(profile, options))
            }
        }
    }

    fn options(&self) -> Result<Options> {
        let (defaults, is_tree) = (Options::default(), matches!(self.view, View::Types | View::Tree));
        let by = self.by.unwrap_or(if is_tree { By::Method } else { defaults.by });
        if is_tree {
            ensure!(
                matches!(by, By::Method | By::Site),
                "the types and tree views go --by method or --by site"
            );
        } else {
            let for_trees = self.threshold.is_some() || self.depth.is_some();
            ensure!(
                !for_trees,
                "--threshold and --depth are for --view types and --view tree; here use --top"
            );
        }
        Ok(Options {
            by,
            top: self.top.unwrap_or(if self.format == Format::Json { usize::MAX } else { defaults.top }),
            fold_strays: self.top.is_none() && self.format != Format::Json && by != By::Operation,
            threshold: self.threshold.unwrap_or(defaults.threshold),
            depth: self.depth,
            operations: self.ops,
        })
    }

    fn print(&self, profile: &Profile, options: &Options, view: impl views::View) -> Result<ExitCode> {
        Report::new(profile, &self.captures, options, view).print(self.format)?;
        Ok(ExitCode::SUCCESS)
    }
}
