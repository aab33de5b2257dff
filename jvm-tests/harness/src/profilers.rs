//! heapsip and its peers, set up alike so that their costs can be compared.

use std::path::{Path, PathBuf};

use crate::{Jdk, Run, agent_flag, async_profiler, report};

#[derive(Clone, Copy, PartialEq)]
pub enum Profiler {
    Heapsip,
    HeapsipJvmti,
    AsyncProfiler,
    Jfr,
}

impl Profiler {
    pub const ALL: [Profiler; 4] =
        [Profiler::Heapsip, Profiler::HeapsipJvmti, Profiler::AsyncProfiler, Profiler::Jfr];

    pub fn name(self) -> &'static str {
        match self {
            Profiler::Heapsip => "heapsip",
            Profiler::HeapsipJvmti => "heapsip, walker=jvmti",
            Profiler::AsyncProfiler => "async-profiler",
            Profiler::Jfr => "JFR",
        }
    }

    pub fn output(self, directory: &Path) -> PathBuf {
        directory.join(if self.is_heapsip() { "out.heapsip" } else { "out.jfr" })
    }

    fn is_heapsip(self) -> bool {
        matches!(self, Profiler::Heapsip | Profiler::HeapsipJvmti)
    }

    /// What a run without a profiler needs in order to be this one's baseline. JFR has no interval: it
    /// samples once per TLAB, so the TLAB is given that size.
    pub fn baseline_flags(self, interval: Option<&str>) -> Vec<String> {
        let interval = interval.filter(|_| self == Profiler::Jfr);
        interval.map_or(Vec::new(), |size| vec![format!("-XX:TLABSize={size}"), "-XX:-ResizeTLAB".into()])
    }

    /// Records allocations to `output(directory)`, at the profiler's defaults if there is no interval.
    pub fn flags(self, directory: &Path, interval: Option<&str>) -> Vec<String> {
        let output = self.output(directory);
        let (file, option) =
            (output.display(), |key| interval.map_or(String::new(), |size| format!(",{key}={size}")));
        let own = match self {
            Profiler::Heapsip => vec![agent_flag(&output, &format!("overwrite{}", option("interval")))],
            Profiler::HeapsipJvmti => {
                vec![agent_flag(&output, &format!("overwrite,walker=jvmti{}", option("interval")))]
            }
            Profiler::AsyncProfiler => {
                vec![format!(
                    "-agentpath:{}=start,event=alloc{},file={file}",
                    async_profiler().display(),
                    option("alloc")
                )]
            }
            Profiler::Jfr => {
                let event = "+jdk.ObjectAllocationSample";
                let throttle = if interval.is_some() { "off" } else { "300/s" };
                let settings = format!(
                    "settings=none,{event}#enabled=true,{event}#stackTrace=true,{event}#throttle={throttle}"
                );
                vec![
                    format!("-XX:StartFlightRecording={settings},maxsize=0,filename={file}"),
                    "-XX:FlightRecorderOptions:stackdepth=2048".into(),
                    "-Xlog:jfr+startup=off".into(),
                ]
            }
        };
        [self.baseline_flags(interval), own].concat()
    }

    /// The peers' files are counted by the JDK's own reader.
    pub fn samples(self, directory: &Path) -> f64 {
        if self.is_heapsip() {
            return report(&self.output(directory), &["--by", "thread"])["samples"].as_f64().unwrap();
        }
        let summary = Jdk::newest().tool("jfr").arg("summary").arg(self.output(directory)).succeed();
        let events = summary.lines().filter(|line| line.trim_start().starts_with("jdk.ObjectAllocation"));
        events.map(|line| line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap()).sum()
    }
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
