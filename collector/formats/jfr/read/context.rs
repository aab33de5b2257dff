//! What a recording says of its JVM and its own settings.

use std::borrow::Cow;

use anyhow::Result;
use foldhash::HashMap;
use heapsip_proto::wire::{Header, Jvm};

use super::metadata::Record;
use super::pools::{Pool, Pools};

/// A later chunk need not repeat any of this.
#[derive(Default)]
pub struct Context {
    pub pid: u32,
    pub jvm: Jvm,
    /// Unix microseconds.
    jvm_start: u64,
    compact_headers: bool,
    compressed_classes: Option<bool>,
    /// The period of `jdk.ExecutionSample`, and all of async-profiler's options.
    pub settings: HashMap<String, String>,
    pub properties: HashMap<String, String>,
}

#[derive(Clone, Copy)]
pub enum Fact {
    Jvm,
    Collector,
    Heap,
    Flag,
    Setting,
    Property,
}

impl Fact {
    pub fn of(event_name: &str) -> Option<Fact> {
        Some(match event_name {
            "jdk.JVMInformation" => Fact::Jvm,
            "jdk.GCConfiguration" => Fact::Collector,
            "jdk.GCHeapConfiguration" => Fact::Heap,
            "jdk.BooleanFlag" | "jdk.UnsignedLongFlag" => Fact::Flag,
            "jdk.ActiveSetting" => Fact::Setting,
            "heapsip.Property" => Fact::Property,
            _ => return None,
        })
    }
}

const ASYNC_PROFILER_OPTIONS: [&str; 5] = ["event", "interval", "wall", "alloc", "jstackdepth"];

impl Context {
    pub fn add(&mut self, fact: Fact, event: &Record, pools: &Pools, gc_names: Pool) -> Result<()> {
        let text = |field| pools.text(event, field);
        match fact {
            Fact::Jvm => {
                self.jvm.name = text("jvmName")?.into();
                self.jvm.version = version(&text("jvmVersion")?).into();
                self.jvm.main_class = main_class(&text("javaArguments")?).into();
                self.jvm_start = event.amount("jvmStartTime").saturating_mul(1000);
                self.pid = event.number("pid") as u32;
            }
            Fact::Collector => {
                let name = pools.text_of(gc_names, event.number("oldCollector"), "name")?;
                self.jvm.collector = collector(name).into();
            }
            Fact::Heap => self.jvm.max_heap_bytes = event.number("maxSize"),
            Fact::Flag => match (&*text("name")?, event.number("value")) {
                ("G1HeapRegionSize", bytes) => self.jvm.region_bytes = bytes,
                ("UseCompactObjectHeaders", on) => self.compact_headers = on != 0,
                ("UseCompressedClassPointers", on) => self.compressed_classes = Some(on != 0),
                _ => {}
            },
            Fact::Setting => {
                let name = text("name")?;
                let of = pools.metadata.index(event.number("id")).map(|of| &*pools.metadata.types[of].name);
                let wanted = name == "period" && of == Some("jdk.ExecutionSample");
                if wanted || ASYNC_PROFILER_OPTIONS.contains(&&*name) {
                    self.settings.entry(name.into()).or_insert(text("value")?.into());
                }
            }
            Fact::Property => drop(self.properties.insert(text("name")?.into(), text("value")?.into())),
        }
        Ok(())
    }

    /// Fills in what this chunk tells, and leaves the rest as earlier chunks told it.
    pub fn describe(&self, header: &mut Header) {
        let jvm = header.jvm.get_or_insert_default();
        if !self.jvm.name.is_empty() {
            (jvm.name, jvm.version) = (self.jvm.name.clone(), self.jvm.version.clone());
            (jvm.main_class, header.pid) = (self.jvm.main_class.clone(), self.pid);
            header.uptime_micros = header.start_unix_micros.saturating_sub(self.jvm_start);
        }
        if !self.jvm.collector.is_empty() {
            jvm.collector.clone_from(&self.jvm.collector);
        }
        jvm.max_heap_bytes = jvm.max_heap_bytes.max(self.jvm.max_heap_bytes);
        jvm.region_bytes = jvm.region_bytes.max(self.jvm.region_bytes);
        jvm.object_header_bytes = match self.compressed_classes {
            _ if self.compact_headers => 8,
            Some(true) => 12,
            Some(false) => 16,
            None => jvm.object_header_bytes,
        };
    }
}

/// The JDK writes `OpenJDK 64-Bit Server VM (21.0.2+13) for linux-amd64 ...`.
fn version(text: &str) -> &str {
    let inside = text.split_once(" (").and_then(|(_, rest)| rest.split_once(')'));
    inside.map_or(text, |(version, _)| version)
}

/// The program's arguments follow it, and stay out of the profile.
fn main_class(command: &str) -> &str {
    let first = command.split(' ').next().unwrap_or_default();
    if first.ends_with(".jar") { first.rsplit('/').next().unwrap_or(first) } else { first }
}

/// By the name of its old generation's collector.
fn collector(old: Cow<str>) -> Cow<str> {
    Cow::Borrowed(match &*old {
        "G1Old" => "G1",
        "ParallelOld" => "Parallel",
        "SerialOld" => "Serial",
        "ConcurrentMarkSweep" => "CMS",
        "Z" => "ZGC",
        "ZGC Major" => "Generational ZGC",
        "Shenandoah Old" => "Generational Shenandoah",
        _ => return old,
    })
}
