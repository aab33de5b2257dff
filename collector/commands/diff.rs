use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::sides::{self, Form, Output};
use crate::formats::{self, html};
use crate::gate::{Comparison, Floor, Per, Scale, stable_name};
use crate::report::Format;

#[derive(clap::Args)]
pub struct Args {
    /// A capture, JFR recording or baseline file; or a directory of repeated runs
    base: PathBuf,
    /// A capture or JFR recording; or a directory of repeated runs
    new: PathBuf,
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
    /// Also write a differential flame graph (.html), or the report (.txt, .json, .md)
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    sides: sides::Args,
}

#[derive(Serialize)]
struct Json<'a> {
    headline: String,
    warnings: Vec<String>,
    #[serde(flatten)]
    comparison: &'a Comparison,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let forms: Vec<Form> =
            self.output.iter().map(|path| Form::of(path, "html")).collect::<Result<_>>()?;
        let (base, new) =
            self.sides.read(std::slice::from_ref(&self.base), std::slice::from_ref(&self.new))?;
        let base = base.context("there is no base")?;
        let sides = [&base.side, &new.side];
        for (path, side) in [&self.base, &self.new].into_iter().zip(sides) {
            ensure!(!side.runs.is_empty(), "{} holds no recording", path.display());
        }
        let per = Per::choose(self.sides.per, sides)?;
        let comparison = Comparison::of(sides, per, Floor::new(self.sides.variation));
        let json = Json {
            headline: comparison.headline(),
            warnings: comparison.warnings(),
            comparison: &comparison,
        };

        let notes = [
            vec![json.headline.clone(), format!("Normalised by {}.", comparison.normalisation())],
            json.warnings.clone(),
        ]
        .concat();
        let flame_graph = |out: &mut dyn Write| {
            let profile = base
                .profile
                .as_ref()
                .context("a baseline file has no stacks; a flame graph needs captures")?;
            let labels = [&self.base, &self.new]
                .map(|path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy());
            let [before, after] = [(0, profile), (1, &new.profile)].map(|(index, profile)| html::DiffSide {
                label: &labels[index],
                profile,
                scale: Scale::new(sides[index], per).for_samples(&profile.samples),
            });
            html::write_diff(before, after, per.phrase(), &notes, stable_name, out)
        };
        let output = Output { document: comparison.document(self.sides.top), json };
        for (path, form) in self.output.iter().zip(forms) {
            formats::write_file(path, |out| output.write(form, out, flame_graph))?;
        }
        let form = match self.format {
            Format::Text => Form::Text,
            Format::Json => Form::Json,
            Format::Markdown => Form::Markdown,
        };
        output.print(form, flame_graph)?;
        Ok(ExitCode::SUCCESS)
    }
}
