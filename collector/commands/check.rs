use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use heapsip_proto::quantity;

use super::is_closed_pipe;
use super::sides::{self, Form, Output};
use crate::formats;
use crate::gate::budgets::{Budget, Budgets, Limit, Subject};
use crate::gate::{Floor, Judgement, Verdict, baseline, junit};
use crate::report::say;

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 pass, 1 regression, 2 bad usage or input, 3 inconclusive.")]
pub struct Args {
    /// Captures of the code as it was, one for each run; or a baseline file
    #[arg(long, visible_alias = "baseline", num_args = 1.., value_name = "CAPTURE")]
    base: Vec<PathBuf>,
    /// Captures of the code to judge, one for each run
    #[arg(long, required = true, num_args = 1.., value_name = "CAPTURE")]
    new: Vec<PathBuf>,
    /// The most that the total, and each operation, may grow [default: 5% if no budget is given]
    #[arg(long, value_name = "PERCENT", value_parser = quantity::share)]
    max_increase: Option<f64>,
    /// The most bytes per operation in total, such as 24kB
    #[arg(long, value_name = "SIZE", value_parser = quantity::bytes)]
    max_bytes: Option<u64>,
    /// A budget for one operation, such as checkout=30kB or checkout=2%
    #[arg(long, value_name = "NAME=LIMIT", value_parser = |text: &str| Budget::from_flag(Subject::operation, text))]
    max_operation: Vec<Budget>,
    /// The most bytes per operation in or under a package, such as com.acme.cart=8kB
    #[arg(long, value_name = "NAME=SIZE", value_parser = |text: &str| Budget::from_flag(Subject::package, text))]
    max_package: Vec<Budget>,
    /// The most bytes per operation in or under a method or line, such as Cart.total:88=512
    #[arg(long, value_name = "NAME=SIZE", value_parser = |text: &str| Budget::from_flag(Subject::site, text))]
    max_site: Vec<Budget>,
    /// A TOML file of budgets; flags override it
    #[arg(long, alias = "budget", value_name = "FILE")]
    budgets: Option<PathBuf>,
    /// Write the new runs as a small JSON file to commit and use as --base, if the verdict is pass
    #[arg(long, value_name = "FILE")]
    save_baseline: Option<PathBuf>,
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
    /// Also write the result to a file, by extension: .txt, .json, .md or .xml (JUnit)
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    sides: sides::Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "xml")]
    Junit,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let forms: Vec<Form> = self.output.iter().map(|path| Form::of(path, "xml")).collect::<Result<_>>()?;
        let budgets = self.budgets()?;
        self.protect_inputs()?;
        let (base, new) = self.sides.read(&self.base, &self.new)?;
        let floor = Floor::new(self.sides.variation.or(budgets.variation));
        let judgement =
            Judgement::of(base.as_ref().map(|base| &base.side), &new, &budgets.list, self.sides.per, floor)?;

        let output = Output { document: judgement.document(self.sides.top), json: &judgement };
        let xml = |out: &mut dyn Write| Ok(out.write_all(junit::render(&judgement).as_bytes())?);
        for (path, form) in self.output.iter().zip(forms) {
            formats::write_file(path, |out| output.write(form, out, xml))?;
        }
        if let Some(path) = &self.save_baseline {
            if judgement.verdict == Verdict::Pass {
                formats::write_file(path, |out| baseline::write(&new.side, out))?;
                say(format!("wrote {}", path.display()));
            } else {
                say(format!("no pass, so did not write {}", path.display()));
            }
        }
        let form = match self.format {
            Format::Text => Form::Text,
            Format::Json => Form::Json,
            Format::Markdown => Form::Markdown,
            Format::Junit => Form::Own,
        };
        // A reader that stops early, such as `head`, must not turn a regression into a success.
        output.print(form, xml).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
        Ok(ExitCode::from(match judgement.verdict {
            Verdict::Pass => 0,
            Verdict::Regression => 1,
            Verdict::Inconclusive => 3,
        }))
    }

    /// Never empty, unless the command only saves a baseline.
    fn budgets(&self) -> Result<Budgets> {
        let mut budgets = match &self.budgets {
            Some(path) => Budgets::read(path)?,
            None => Budgets::default(),
        };
        let totals =
            self.max_increase.map(Limit::Increase).into_iter().chain(self.max_bytes.map(Limit::Bytes));
        let parts = [&self.max_operation, &self.max_package, &self.max_site].into_iter().flatten().cloned();
        totals
            .map(|limit| Budget { subject: Subject::Total, limit })
            .chain(parts)
            .for_each(|budget| budgets.set(budget));
        match (self.base.is_empty(), budgets.list.is_empty()) {
            (false, true) => budgets.set(Budget::DEFAULT),
            (true, true) if self.save_baseline.is_none() => {
                bail!("there is nothing to check against: give --base, or a budget such as --max-bytes 24kB")
            }
            (true, _) => {
                ensure!(
                    !budgets.list.iter().any(|budget| budget.limit.is_relative()),
                    "a budget for an increase needs --base"
                );
            }
            (false, false) => {}
        }
        Ok(budgets)
    }

    fn protect_inputs(&self) -> Result<()> {
        let is_among = |path: &Path, inputs: &[PathBuf]| {
            let same = |real| inputs.iter().flat_map(|input| input.canonicalize()).any(|input| input == real);
            path.canonicalize().is_ok_and(same)
        };
        for path in self.output.iter().chain(&self.save_baseline) {
            let what = match path {
                _ if formats::is_recording(path) => "a capture",
                _ if is_among(path, self.budgets.as_slice()) => "the budget file",
                // Saving over the base is how a baseline is kept up to date.
                _ if self.output.contains(path) && is_among(path, &self.base) => "the baseline",
                _ => continue,
            };
            bail!("{} is {what}; name another file to write", path.display());
        }
        Ok(())
    }
}
