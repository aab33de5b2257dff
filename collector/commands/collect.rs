use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use heapsip_proto::quantity;

use crate::fleet;
use crate::formats::Format;
use crate::process::collect::{Collector, Guests, Listener, Store};
use crate::process::users;
use crate::report::say;

#[derive(clap::Args)]
pub struct Args {
    /// The Unix socket that agents name with collector=
    #[arg(long, value_name = "SOCKET")]
    listen: PathBuf,
    /// Where captures and profiles go
    #[arg(long)]
    dir: PathBuf,
    /// Start a new file for each JVM this often
    #[arg(long, alias = "period", default_value = "1m", value_name = "PERIOD", value_parser = quantity::duration)]
    rotate: Duration,
    /// Delete the oldest files that heapsip wrote in DIR, to stay under this size
    #[arg(long, default_value = "1g", value_name = "SIZE", value_parser = quantity::bytes)]
    maxsize: u64,
    /// Also write each period in these formats
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',')]
    format: Vec<Format>,
    /// Let this user's JVMs connect; by default only the collector's own user and root can
    #[arg(long, value_name = "USER", value_delimiter = ',', value_parser = users::uid)]
    allow_user: Vec<u32>,
    /// Let the JVMs of this group's members connect
    #[arg(long, value_name = "GROUP", value_delimiter = ',', value_parser = users::gid)]
    allow_group: Vec<u32>,
    #[command(flatten)]
    fleet: fleet::Args,
}

impl Args {
    pub fn run(mut self) -> anyhow::Result<ExitCode> {
        ensure!(self.rotate >= Duration::from_secs(1), "the least --rotate is 1s");
        ensure!(self.maxsize >= 64 << 10, "the least --maxsize is 64k");
        self.format.sort_by_key(|format| format.extension());
        self.format.dedup();
        let guests = Guests {
            users: self.allow_user.into_iter().collect(),
            groups: self.allow_group.into_iter().collect(),
        };
        let listener = Listener::bind(&self.listen, &guests)?;
        let store = Store::open(&self.dir, self.maxsize)?;
        let collector = Collector::new(store, self.fleet.start(&self.dir)?, self.rotate, self.format)?;
        say(format!("listening on {}, writing to {}", self.listen.display(), self.dir.display()));
        collector.serve(listener);
        Ok(ExitCode::SUCCESS)
    }
}
