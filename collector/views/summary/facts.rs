//! The lines of a report's header that tell of the JVM and the settings.

use indexmap::IndexSet;

use super::context::{Context, Jvm};
use crate::profile::{Event, Source};
use crate::report::{Document, units};

/// Of one fact, where merged recordings differ in it.
const VARIANTS_SHOWN: usize = 3;

/// Text shows only the flags that are neither at their usual value nor told by the JVM and Heap lines.
#[rustfmt::skip]
const USUAL_FLAGS: &[&str] = &[
    "+CompactStrings", "+DoEscapeAnalysis", "+EliminateAllocations", "+ResizeTLAB", "+TieredCompilation",
    "+UseCompiler", "+UseCompressedClassPointers", "+UseCompressedOops", "+UseTLAB", "-UseStringDeduplication",
    "ObjectAlignmentInBytes=8", "TLABSize=0", "TieredStopAtLevel=4",
];
#[rustfmt::skip]
const FLAGS_TOLD_ELSEWHERE: &[&str] = &[
    "G1HeapRegionSize", "InitialHeapSize", "MaxHeapSize", "ShenandoahGCMode", "UseCompactObjectHeaders",
    "ZGenerational",
];

impl Context {
    /// `com.acme.Main (pid 42)`
    pub fn subject(&self) -> String {
        let name = if self.main_class.is_empty() { "a JVM" } else { &self.main_class };
        if self.pid == 0 { name.into() } else { format!("{name} (pid {})", self.pid) }
    }

    fn window(&self) -> String {
        let ending = match self.end {
            _ if self.ends_with_slice => "until the slice's end",
            Some("jvm_exit") => "until the JVM's exit",
            Some("duration") => "until its duration was up",
            Some("max_size") => "until it reached maxsize",
            Some("rotated") => "going on in a later file",
            Some(_) => "until it was stopped",
            None => "with no end",
        };
        let uptime =
            (self.uptime_seconds > 0.0).then(|| format!("uptime {}", units::duration(self.uptime_seconds)));
        list([
            Some(self.start.clone()),
            uptime,
            (self.source == Source::Heapsip.name()).then(|| ending.into()),
        ])
    }

    fn marks(&self) -> String {
        const SHOWN: usize = 8;
        let marks =
            self.marks.iter().map(|mark| Some(format!("{} at {}", mark.name, units::duration(mark.seconds))));
        let more = (self.marks.len() > SHOWN).then(|| format!("and {} more", self.marks.len() - SHOWN));
        list(marks.take(SHOWN).chain([more]))
    }

    fn runtime(&self) -> String {
        let Jvm { name, version, collector, .. } = &self.jvm;
        list([Some(format!("{name} {version}").trim().into()), Some(collector.clone())])
    }

    fn heap(&self) -> String {
        let jvm = &self.jvm;
        let compact = if jvm.object_header_bytes == 8 { " (compact)" } else { "" };
        list([
            (jvm.max_heap_bytes > 0).then(|| format!("at most {}", units::size(jvm.max_heap_bytes))),
            (jvm.region_bytes > 0).then(|| format!("{} regions", units::size(jvm.region_bytes))),
            (jvm.object_header_bytes > 0)
                .then(|| format!("{}-byte headers{compact}", jvm.object_header_bytes)),
        ])
    }

    fn flags(&self) -> String {
        let flag = |(name, value): (&String, &String)| match value.as_str() {
            "true" => format!("+{name}"),
            "false" => format!("-{name}"),
            _ => format!("{name}={value}"),
        };
        let elsewhere = |name: &str| name.ends_with("GC") || FLAGS_TOLD_ELSEWHERE.contains(&name);
        let flags = self.jvm.flags.iter().filter(|(name, _)| !elsewhere(name)).map(flag);
        flags.filter(|flag| !USUAL_FLAGS.contains(&flag.as_str())).collect::<Vec<_>>().join(" ")
    }

    fn interval(&self) -> String {
        let sizes = || self.intervals.iter().map(|interval| interval.bytes);
        let (Some(least), Some(most)) = (sizes().min(), sizes().max()) else { return String::new() };
        match self.intervals.len() - 1 {
            0 => units::size(least),
            changes => format!(
                "{} to {}; changes to hold the overhead: {changes}",
                units::size(least),
                units::size(most)
            ),
        }
    }

    fn budgets(&self) -> String {
        let it = &self.settings;
        let time = |name: &str, seconds: f64| {
            (seconds > 0.0).then(|| format!("{name} {}", units::duration(seconds)))
        };
        let size = |name: &str, bytes: u64| (bytes > 0).then(|| format!("{name} {}", units::size(bytes)));
        list([
            (it.overhead > 0.0)
                .then(|| format!("overhead {}% past the first 25 ms", (it.overhead * 1e6).round() / 1e4)),
            time("delay", it.delay_seconds),
            time("duration", it.duration_seconds),
            time("rotate", it.rotate_seconds),
            size("memory", it.memory_bytes),
            size("maxsize", it.max_size_bytes),
            (it.depth > 0).then(|| format!("depth {}", it.depth)),
        ])
    }

    fn profiler(&self) -> String {
        format!("{} {}", self.source, self.agent_version).trim().into()
    }
}

pub fn describe(recordings: &[Context], event: Event, document: &mut Document) {
    let mut fact = |label: &str, text_of: fn(&Context) -> String| {
        let variants: IndexSet<String> = recordings.iter().map(text_of).filter(|it| !it.is_empty()).collect();
        let more = variants.len().saturating_sub(VARIANTS_SHOWN);
        let more = (more > 0).then(|| format!("and {more} more"));
        variants.into_iter().take(VARIANTS_SHOWN).chain(more).for_each(|text| document.fact(label, text));
    };
    if recordings.len() > 1 {
        fact("Process", Context::subject);
    }
    fact("Window", Context::window);
    fact("Marks", Context::marks);
    fact("JVM", Context::runtime);
    fact("Heap", Context::heap);
    fact("Flags", Context::flags);
    fact("Profiler", Context::profiler);
    if event == Event::Alloc {
        fact("Interval", Context::interval);
        fact("Budgets", Context::budgets);
    }
}

fn list(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}
