//! Sends profiles and metrics on from the collector.
//!
//! A finished period goes into the spool as its capture. One thread takes the oldest, splits it into requests
//! that the server will take, and notes its progress on disk.

mod client;
mod credentials;
mod endpoint;
mod labels;
mod metrics;
mod parts;
mod scrape;
mod sender;
mod spool;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use heapsip_proto::quantity;

use client::Client;
use credentials::Credentials;
use endpoint::{Endpoint, Protocol};
use labels::Labels;
pub use metrics::Member;
use metrics::Metrics;
use spool::Spool;

#[derive(clap::Args)]
#[group(id = "fleet")]
#[command(next_help_heading = "Fleets")]
pub struct Args {
    /// Send each period to this Pyroscope server or OpenTelemetry Collector
    #[arg(long, value_name = "URL")]
    push: Option<String>,
    /// By default otlp for port 4318 or the path /v1development/profiles, else pyroscope
    #[arg(long, value_enum, ignore_case = true, value_name = "PROTOCOL", requires = "push")]
    push_protocol: Option<Protocol>,
    /// A file with USER:PASSWORD or a token; by default $HEAPSIP_PUSH_CREDENTIALS holds them
    #[arg(long, value_name = "FILE", requires = "push")]
    push_credentials: Option<PathBuf>,
    /// Let credentials leave this machine over plain HTTP
    #[arg(long, requires = "push")]
    push_plaintext_credentials: bool,
    /// Trust the certificates in this PEM file instead of the system's
    #[arg(long, value_name = "FILE", requires = "push")]
    push_ca: Option<PathBuf>,
    /// The tenant, sent as X-Scope-OrgID
    #[arg(long, value_name = "ID", requires = "push")]
    push_tenant: Option<String>,
    /// Keep this much in DIR/spool while the server is away
    #[arg(long, default_value = "256m", value_name = "SIZE", value_parser = quantity::bytes, requires = "push")]
    spool_size: u64,
    /// The service's name; by default each JVM's main class or jar
    #[arg(long, value_name = "NAME")]
    service: Option<String>,
    /// A label for every pushed profile
    #[arg(long, value_name = "NAME=VALUE", value_parser = labels::parse, requires = "push")]
    label: Vec<(String, String)>,
    /// Serve Prometheus metrics; a port alone means loopback
    #[arg(long, value_name = "[HOST:]PORT", num_args = 0..=1, default_missing_value = "9464", value_parser = scrape::address)]
    metrics: Option<SocketAddr>,
}

/// Shared by the threads that serve JVMs.
pub struct Fleet {
    metrics: Arc<Metrics>,
    spool: Option<Arc<Spool>>,
}

impl Args {
    /// Checks the options and starts what they ask for. The spool goes under `directory`.
    pub fn start(self, directory: &Path) -> Result<Fleet> {
        let service = self.service.as_deref().map(str::trim).map(String::from);
        ensure!(service.as_deref() != Some(""), "--service is empty; give a name, or leave it out");
        let push = self.push.as_ref().map(|url| self.connect(url, service.clone(), directory)).transpose()?;
        let spool = push.as_ref().map(|(_, spool)| spool.clone());
        let metrics = Arc::new(Metrics::new(service, spool.clone()));
        if let Some(address) = self.metrics {
            scrape::serve(address, metrics.clone())?;
        }
        if let Some((client, spool)) = push {
            std::thread::Builder::new().name("push".into()).spawn(move || sender::run(&client, &spool))?;
        }
        Ok(Fleet { metrics, spool })
    }

    fn connect(&self, url: &str, service: Option<String>, directory: &Path) -> Result<(Client, Arc<Spool>)> {
        ensure!(self.spool_size >= 64 << 10, "the least --spool-size is 64k");
        let endpoint = Endpoint::parse(url, self.push_protocol)?;
        let credentials = Credentials::find(self.push_credentials.clone())?;
        if credentials.is_some() && !self.push_plaintext_credentials {
            endpoint.ensure_private()?;
        }
        let labels = Labels::new(endpoint.protocol, service, self.label.clone())?;
        let (tenant, authority) = (self.push_tenant.as_deref(), self.push_ca.as_deref());
        let client = Client::new(endpoint, labels, credentials, tenant, authority)?;
        Ok((client, Arc::new(Spool::open(directory.join("spool"), self.spool_size)?)))
    }
}

impl Fleet {
    /// `pid` is the JVM's as the collector sees it.
    pub fn join(&self, pid: u32) -> Member {
        Member::new(self.metrics.clone(), pid)
    }

    /// Spools a copy of the capture of one JVM's finished period, if there is a server. It never waits for
    /// the network.
    pub fn push(&self, capture: &Path, pid: u32) -> Result<()> {
        self.spool.as_ref().map_or(Ok(()), |spool| spool.add(capture, pid))
    }

    /// Gives what is spooled a last, short chance to leave.
    pub fn finish(&self) {
        if let Some(spool) = &self.spool {
            spool.drain();
        }
    }
}
