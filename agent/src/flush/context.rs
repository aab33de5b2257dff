//! What a capture says of its JVM. Nothing else of the JVM's properties, arguments or environment goes in.

use std::time::{SystemTime, UNIX_EPOCH};

use heapsip_proto::options::Options;
use heapsip_proto::wire::{Header, Jvm};
use rustix::time::ClockId;

use crate::host::Host;
use crate::sampling::clock;

pub fn header(recording: u64, jvm: Jvm, options: &Options) -> Header {
    Header {
        recording,
        start_unix_micros: SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros()
            as u64,
        uptime_micros: uptime_micros().unwrap_or(0),
        pid: std::process::id(),
        agent_version: env!("CARGO_PKG_VERSION").into(),
        jvm: Some(jvm),
        settings: Some(options.settings()),
    }
}

pub fn jvm(host: &Host) -> Jvm {
    let (flags, property) = (&host.hotspot.flags, |name| host.jvmti.property(name).unwrap_or_default());
    Jvm {
        name: property(c"java.vm.name"),
        version: property(c"java.vm.version"),
        collector: flags.collector(host.jvmti.jdk_version()).into(),
        max_heap_bytes: flags.max_heap_bytes(),
        region_bytes: flags.region_bytes(),
        object_header_bytes: flags.object_header_bytes(),
        main_class: main_class(&property(c"sun.java.command")).into(),
        flags: flags.listed.clone(),
        sampler: host.hotspot.allocation.as_ref().map_or("unknown", |layout| layout.sampler().name()).into(),
    }
}

/// The launcher joins the program's arguments to the name with spaces, so only the first word is safe. For
/// `java Main.java` that is the compiler's launcher, and the second is the file.
fn main_class(command: &str) -> &str {
    let name =
        command.split(' ').find(|word| !word.starts_with("jdk.compiler/com.sun.tools.javac.launcher."));
    name.and_then(|name| name.rsplit('/').next()).unwrap_or_default()
}

fn uptime_micros() -> Option<u64> {
    /// `starttime` in /proc/PID/stat, counted from the field after the command's name.
    const START_FIELD: usize = 19;
    const MICROS_PER_TICK: u64 = 10_000;
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let ticks: u64 = stat.rsplit_once(')')?.1.split_whitespace().nth(START_FIELD)?.parse().ok()?;
    (clock::read(ClockId::Boottime) / 1000).checked_sub(ticks * MICROS_PER_TICK)
}
