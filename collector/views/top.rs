//! Who allocates most?

use foldhash::HashMap;
use serde::Serialize;

use super::{Figures, Options, View};
use crate::profile::Profile;
use crate::report::{Document, Table, units};
use crate::stats::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum By {
    Site,
    Method,
    Class,
    Caller,
    Thread,
    Operation,
    Stack,
}

#[derive(Serialize)]
pub struct Top {
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    #[serde(flatten)]
    figures: Figures,
}

impl Top {
    pub fn of(profile: &Profile, options: &Options) -> Top {
        let callers = profile.callers();
        let mut sums: HashMap<String, Estimate> = HashMap::default();
        for sample in &profile.samples {
            let leaf = profile.stacks.leaf(sample.stack);
            let name = match options.by {
                By::Site => profile.site_name(leaf),
                By::Method => profile.methods[profile.frames[leaf].method].full_name(),
                By::Class => profile.classes[sample.class].clone(),
                By::Caller => profile.site_name(callers.of(sample.stack).unwrap_or(leaf)),
                By::Thread => heapsip_proto::names::thread_group(&profile.threads[sample.thread].name),
                By::Operation => profile.operations[sample.operation].clone(),
                By::Stack => {
                    let mut sites: Vec<_> =
                        profile.stacks.frames(sample.stack).map(|frame| profile.site_name(frame)).collect();
                    sites.reverse();
                    sites.join(";")
                }
            };
            *sums.entry(name).or_default() += sample.into();
        }
        let mut rows: Vec<Row> =
            sums.into_iter().map(|(name, sum)| Row { name, figures: sum.into() }).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.figures.bytes));
        rows.truncate(options.top);
        Top { rows }
    }
}

impl View for Top {
    fn describe(&self, document: &mut Document) {
        let mut table = Table::new(&["bytes", "samples"], "name");
        for Row { name, figures } in &self.rows {
            table.row([units::bytes(figures.bytes as f64), units::count(figures.samples)], name);
        }
        document.table(table);
    }
}
