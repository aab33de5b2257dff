//! Each connected JVM's figures, in Prometheus's text format.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use heapsip_proto::wire::Batch;

use super::labels::process_id;
use super::spool::Spool;
use crate::formats::otlp::default_service;
use crate::profile::LossKind;
use crate::report::printable;

/// Rates are over about this long.
const RECENT_SECONDS: f64 = 10.0;
const MOST_RECENT_BATCHES: usize = 1000;
const LOSS_KINDS: [LossKind; 4] = [LossKind::Dropped, LossKind::CutStack, LossKind::Overflow, LossKind::Gap];

type Figure = fn(&Jvm) -> f64;

#[rustfmt::skip]
const FIGURES: [(&str, &str, Figure); 8] = [
    ("allocated_bytes_total", "Bytes allocated: the JVM's exact count, or the estimate where it has none.", |jvm| jvm.total.bytes),
    ("allocation_bytes_per_second", "The allocation rate over the last 10 s.", |jvm| jvm.recent(|it| it.bytes, |it| it.seconds)),
    ("samples_total", "Samples received.", |jvm| jvm.samples),
    ("interval_bytes", "Mean bytes between samples.", |jvm| jvm.interval_bytes),
    ("overhead_ratio", "The agent's share of the process's CPU over the last 10 s.", |jvm| jvm.recent(|it| it.agent_cpu, |it| it.process_cpu)),
    ("agent_cpu_seconds_total", "CPU time spent sampling and flushing.", |jvm| jvm.total.agent_cpu),
    ("process_cpu_seconds_total", "CPU time of the whole JVM.", |jvm| jvm.total.process_cpu),
    ("agent_memory_bytes", "The agent's native memory.", |jvm| jvm.memory_bytes),
];

pub struct Metrics {
    service: Option<String>,
    spool: Option<Arc<Spool>>,
    connections: AtomicU64,
    /// By connection.
    jvms: Mutex<BTreeMap<u64, Jvm>>,
}

/// One connected JVM. It leaves the metrics when dropped.
pub struct Member {
    metrics: Arc<Metrics>,
    connection: u64,
    pid: u32,
}

#[derive(Default)]
struct Jvm {
    labels: String,
    total: Work,
    /// The totals before each recent batch.
    history: VecDeque<Work>,
    samples: f64,
    interval_bytes: f64,
    memory_bytes: f64,
    /// Samples and bytes, by kind.
    losses: [[f64; 2]; LOSS_KINDS.len()],
}

#[derive(Clone, Copy, Default)]
struct Work {
    seconds: f64,
    bytes: f64,
    agent_cpu: f64,
    process_cpu: f64,
}

impl Member {
    pub(super) fn new(metrics: Arc<Metrics>, pid: u32) -> Member {
        Member { connection: metrics.connections.fetch_add(1, Ordering::Relaxed), metrics, pid }
    }

    pub fn observe(&self, batch: &Batch) {
        let mut jvms = self.metrics.jvms.lock().unwrap();
        if let Some(header) = &batch.header {
            let service = self.metrics.service.as_deref().unwrap_or(default_service(header));
            let service = printable(service).replace('\\', r"\\").replace('"', r#"\""#);
            let (pid, recording) = (process_id(header, self.pid), header.recording);
            let labels = format!(r#"service="{service}",pid="{pid}",recording="{recording:016x}""#);
            // An agent may reconnect before its old connection has closed, and a series must not appear twice.
            jvms.retain(|&connection, jvm| (connection == self.connection) == (jvm.labels == labels));
            jvms.entry(self.connection).or_insert_with(|| Jvm { labels, ..Jvm::default() });
        }
        if let Some(jvm) = jvms.get_mut(&self.connection) {
            jvm.add(batch);
        }
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.metrics.jvms.lock().unwrap().remove(&self.connection);
    }
}

impl Jvm {
    fn add(&mut self, batch: &Batch) {
        let total = &mut self.total;
        self.history.push_back(*total);
        let rows = batch.samples.iter();
        let estimate = rows.clone().flat_map(|rows| &rows.bytes).map(|&bytes| bytes as f64).sum();
        let counted: Option<f64> = batch.spans.iter().map(|span| Some(span.counter_bytes? as f64)).sum();
        total.bytes += counted.unwrap_or(estimate);
        self.samples += rows.flat_map(|rows| &rows.count).map(|&count| f64::from(count)).sum::<f64>();
        for span in &batch.spans {
            total.seconds += span.end.saturating_sub(span.start) as f64 / 1e6;
            self.interval_bytes = span.interval_bytes as f64;
        }
        if let Some(effort) = &batch.effort {
            total.agent_cpu += (effort.sampling_cpu_nanos as f64 + effort.flusher_cpu_nanos as f64) / 1e9;
            total.process_cpu += effort.process_cpu_nanos as f64 / 1e9;
            self.memory_bytes = effort.memory_bytes as f64;
        }
        for loss in &batch.losses {
            let [samples, bytes] = &mut self.losses[loss.kind() as usize];
            *samples += loss.samples as f64;
            *bytes += loss.bytes as f64;
        }
        while self.history.len() > MOST_RECENT_BATCHES
            || self.history.get(1).is_some_and(|then| total.seconds - then.seconds >= RECENT_SECONDS)
        {
            self.history.pop_front();
        }
    }

    /// How much `part` has grown lately, for each unit that `whole` has.
    fn recent(&self, part: fn(&Work) -> f64, whole: fn(&Work) -> f64) -> f64 {
        let then = self.history.front().unwrap_or(&self.total);
        let whole = whole(&self.total) - whole(then);
        if whole > 0.0 { (part(&self.total) - part(then)) / whole } else { 0.0 }
    }
}

impl Metrics {
    pub fn new(service: Option<String>, spool: Option<Arc<Spool>>) -> Metrics {
        Metrics { service, spool, connections: AtomicU64::new(0), jvms: Mutex::default() }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        if let Some(totals) = self.spool.as_ref().map(|spool| spool.tally(|totals| *totals)) {
            let alone = |value: u64| [(String::new(), value as f64)];
            family(&mut text, "spool_bytes", "What waits to be pushed.", alone(totals.spooled_bytes));
            let help = "Periods that were given up before they were pushed.";
            family(&mut text, "push_dropped_periods_total", help, alone(totals.dropped_periods));
            let outcomes = [
                ("taken", totals.taken_requests),
                ("retried", totals.failed_requests),
                ("refused", totals.refused_requests),
            ];
            let series = outcomes.map(|(outcome, count)| (format!(r#"outcome="{outcome}""#), count as f64));
            family(&mut text, "push_requests_total", "Requests to the server.", series);
        }
        let jvms = self.jvms.lock().unwrap();
        family(&mut text, "jvms", "JVMs that are connected.", [(String::new(), jvms.len() as f64)]);
        for (name, help, figure) in FIGURES {
            family(&mut text, name, help, jvms.values().map(|jvm| (jvm.labels.clone(), figure(jvm))));
        }
        for (column, name) in ["loss_samples_total", "loss_bytes_total"].into_iter().enumerate() {
            let series = jvms.values().flat_map(|jvm| {
                LOSS_KINDS.map(|kind| {
                    let labels = format!(r#"{},kind="{}""#, jvm.labels, kind.as_str_name().to_lowercase());
                    (labels, jvm.losses[kind as usize][column])
                })
            });
            family(&mut text, name, "What the agent lost, or kept without all its names.", series);
        }
        text
    }
}

fn family(text: &mut String, name: &str, help: &str, series: impl IntoIterator<Item = (String, f64)>) {
    let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
    let _ = writeln!(text, "# HELP heapsip_{name} {help}\n# TYPE heapsip_{name} {kind}");
    for (labels, value) in series {
        let labels = if labels.is_empty() { labels } else { format!("{{{labels}}}") };
        let _ = writeln!(text, "heapsip_{name}{labels} {value}");
    }
}

#[cfg(test)]
mod tests {
    use heapsip_proto::wire::{Effort, Header, Loss, Span};

    use super::*;

    #[test]
    fn rates_are_recent_and_a_reconnected_jvm_appears_once() {
        let metrics = Arc::new(Metrics::new(None, None));
        let [old, new] = [(); 2].map(|()| Member::new(metrics.clone(), 7));
        for member in [&old, &new] {
            member.observe(&Batch { header: Some(Header::default()), ..Batch::default() });
        }
        for bytes in [[900; 20], [100; 20]].concat() {
            new.observe(&Batch {
                spans: vec![Span { end: 1_000_000, counter_bytes: Some(bytes), ..Span::default() }],
                losses: vec![Loss { kind: LossKind::Gap.into(), samples: 1, bytes: 2 }],
                effort: Some(Effort {
                    sampling_cpu_nanos: 250_000_000,
                    process_cpu_nanos: 1_000_000_000,
                    ..Effort::default()
                }),
                ..Batch::default()
            });
        }
        let text = metrics.text();
        let labels = r#"service="java",pid="7",recording="0000000000000000""#;
        for line in [
            "heapsip_jvms 1".into(),
            format!("heapsip_allocated_bytes_total{{{labels}}} 20000"),
            format!("heapsip_allocation_bytes_per_second{{{labels}}} 100"),
            format!("heapsip_overhead_ratio{{{labels}}} 0.25"),
            format!(r#"heapsip_loss_bytes_total{{{labels},kind="gap"}} 80"#),
        ] {
            assert!(text.lines().any(|found| found == line), "{line}\n{text}");
        }
    }
}
