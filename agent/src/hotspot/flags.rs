//! The few -XX flags that a capture may hold: those that change what is allocated or how it is collected.

use std::collections::BTreeMap;

use super::region::Region;
use super::vm_structs::{VmStructs, literal};

const CHECKS_JNI: &str = "CheckJNICalls";
const SWITCHES: &[&str] = &[
    CHECKS_JNI,
    "CompactStrings",
    "DoEscapeAnalysis",
    "EliminateAllocations",
    "ResizeTLAB",
    "TieredCompilation",
    "UseCompactObjectHeaders",
    "UseCompiler",
    "UseCompressedClassPointers",
    "UseCompressedOops",
    "UseConcMarkSweepGC",
    "UseEpsilonGC",
    "UseG1GC",
    "UseParallelGC",
    "UseSerialGC",
    "UseShenandoahGC",
    "UseStringDeduplication",
    "UseTLAB",
    "UseZGC",
    "ZGenerational",
];
const SIZES: &[&str] = &["G1HeapRegionSize", "InitialHeapSize", "MaxHeapSize", "TLABSize"];
/// 32 bits wide in some releases and 64 in others, so only the low half is read.
const SMALL_NUMBERS: &[&str] = &["ObjectAlignmentInBytes", "TieredStopAtLevel"];
/// The JVM refuses to run Shenandoah unless this is one of its own words.
const SHENANDOAH_MODE: &str = "ShenandoahGCMode";

#[derive(Default)]
pub struct Flags {
    pub listed: BTreeMap<String, String>,
    /// Whether `-Xcheck:jni` is known to be off.
    pub trusts_jni: bool,
}

impl Flags {
    pub fn read(structs: &VmStructs) -> Option<Flags> {
        let first: usize = structs.static_value("JVMFlag", "flags")?;
        let count: usize = structs.static_value("JVMFlag", "numFlags")?;
        let (name, address) = (structs.offset("JVMFlag", "_name")?, structs.offset("JVMFlag", "_addr")?);
        let size = structs.size("JVMFlag")?;
        // SAFETY: the table is a static array of `count` flags. Each has a literal name and points to a
        // variable of the type under which its name is listed above. A string flag's text is never freed.
        let flag = |index: usize| unsafe {
            let entry = Region::new(first + index * size, size);
            let (name, variable) = (literal(entry.field(name)?)?, entry.field(address)?);
            let value = match name {
                _ if SWITCHES.contains(&name) => (Region::new(variable, 1).field::<u8>(0)? != 0).to_string(),
                _ if SIZES.contains(&name) => Region::new(variable, 8).field::<u64>(0)?.to_string(),
                _ if SMALL_NUMBERS.contains(&name) => Region::new(variable, 4).field::<i32>(0)?.to_string(),
                SHENANDOAH_MODE => literal(Region::new(variable, 8).field(0)?)?.into(),
                _ => return None,
            };
            Some((name.to_string(), value))
        };
        let mut listed: BTreeMap<String, String> = (0..count).filter_map(flag).collect();
        let trusts_jni = listed.remove(CHECKS_JNI).is_some_and(|value| value == "false");
        let mut flags = Flags { listed, trusts_jni };
        if !flags.is_on("UseShenandoahGC") {
            flags.listed.remove(SHENANDOAH_MODE);
        }
        Some(flags)
    }

    fn is(&self, name: &str, value: &str) -> bool {
        self.listed.get(name).is_some_and(|actual| actual == value)
    }

    fn is_on(&self, name: &str) -> bool {
        self.is(name, "true")
    }

    fn number(&self, name: &str) -> u64 {
        self.listed.get(name).and_then(|value| value.parse().ok()).unwrap_or(0)
    }

    pub fn max_heap_bytes(&self) -> u64 {
        self.number("MaxHeapSize")
    }

    pub fn region_bytes(&self) -> u64 {
        if self.is_on("UseG1GC") { self.number("G1HeapRegionSize") } else { 0 }
    }

    pub fn object_header_bytes(&self) -> u32 {
        match () {
            () if self.listed.is_empty() => 0,
            () if self.is_on("UseCompactObjectHeaders") => 8,
            () if self.is("UseCompressedClassPointers", "false") => 16,
            () => 12,
        }
    }

    /// As `Jvm.collector` spells it.
    pub fn collector(&self, jdk_version: u32) -> &'static str {
        let choices = [
            ("UseZGC", self.is_on("ZGenerational") || jdk_version >= 24, "Generational ZGC"),
            ("UseZGC", true, "ZGC"),
            ("UseShenandoahGC", self.is(SHENANDOAH_MODE, "generational"), "Generational Shenandoah"),
            ("UseShenandoahGC", true, "Shenandoah"),
            ("UseG1GC", true, "G1"),
            ("UseParallelGC", true, "Parallel"),
            ("UseSerialGC", true, "Serial"),
            ("UseConcMarkSweepGC", true, "CMS"),
            ("UseEpsilonGC", true, "Epsilon"),
        ];
        choices.iter().find(|(flag, applies, _)| *applies && self.is_on(flag)).map_or("", |choice| choice.2)
    }
}
