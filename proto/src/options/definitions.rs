//! Each option's name and help.

pub struct Definition {
    pub name: &'static str,
    /// An example value; None for a switch.
    pub example: Option<&'static str>,
    pub help: &'static str,
}

const fn define(name: &'static str, example: Option<&'static str>, help: &'static str) -> Definition {
    Definition { name, example, help }
}

pub const DEFINITIONS: &[Definition] = &[
    define("file", Some("app.heapsip"), "File to write; %p is the pid and %t the start time"),
    define("collector", Some("/run/heapsip.sock"), "Unix socket of a `heapsip collect` to stream to"),
    define("overwrite", None, "Replace the file if it exists, instead of taking the next free name"),
    define(
        "interval",
        Some("512k"),
        "Mean bytes between samples; fixed if given without overhead [default: 512k]",
    ),
    define(
        "overhead",
        Some("1%"),
        "Share of the process's CPU that sampling may take [default: 1%, and 5% with live]",
    ),
    define("delay", Some("10s"), "Time to wait before recording, such as 10s"),
    define("duration", Some("30s"), "Time to record; 0 for no limit [default: 0, and 30s in a running JVM]"),
    define(
        "rotate",
        Some("1m"),
        "Start a new file this often, such as 1m, and delete the oldest to stay under maxsize",
    ),
    define("depth", Some("2048"), "Frames kept per stack, leaf first [default: 2048]"),
    define("memory", Some("32m"), "Cap on the agent's native memory [default: 32m]"),
    define("maxsize", Some("1g"), "Cap on the capture's disk use [default: 1g]"),
    define("live", None, "Follow sampled objects through garbage collections"),
    define(
        "walker",
        Some("fast"),
        "Stack walker: fast, jvmti, or verify to compare the two on every sample [default: fast]",
    ),
];

/// Words that say what to do rather than how.
const ACTIONS: [&str; 4] = ["start", "stop", "mark", "standby"];

/// An error names the nearest option.
pub(super) fn definition(key: &str) -> Result<&'static Definition, String> {
    DEFINITIONS.iter().find(|definition| definition.name == key).ok_or_else(|| {
        if ACTIONS.contains(&key) {
            return format!("{key:?} must stand alone, as in \"stop\" or \"mark:warm\"");
        }
        let names = || DEFINITIONS.iter().map(|definition| definition.name);
        let likeness = |name: &str| strsim::jaro_winkler(key, name);
        match names().chain(ACTIONS).max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(name) if likeness(name) > 0.8 => format!("unknown option {key:?}; did you mean {name:?}?"),
            _ => {
                format!("unknown option {key:?}; the options are {}", names().collect::<Vec<_>>().join(", "))
            }
        }
    })
}
