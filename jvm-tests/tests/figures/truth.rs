//! Sets captures beside what a program says it allocated. The accuracy benchmark shares this file.

use jvm_harness::{Jdk, Run, agent_flag, report};
use serde_json::Value;

/// A collector, its flags, and how many threads share the work.
pub struct Setup {
    pub name: &'static str,
    collector: &'static str,
    flags: &'static [&'static str],
    threads: u32,
}

pub const SETUPS: [Setup; 4] = [
    Setup { name: "G1", collector: "G1", flags: &[], threads: 1 },
    Setup {
        name: "G1, 64 KiB TLABs",
        collector: "G1",
        flags: &["-XX:TLABSize=64k", "-XX:-ResizeTLAB"],
        threads: 1,
    },
    Setup { name: "Parallel, 4 threads", collector: "Parallel", flags: &[], threads: 4 },
    Setup { name: "ZGC, 2 threads", collector: "Z", flags: &[], threads: 2 },
];
pub const HEAP: [&str; 2] = ["-Xms512m", "-Xmx512m"];
pub const TRIALS: usize = 200;

/// The most that a site with 8 GiB may be off.
pub fn site_bound(jdk: &Jdk) -> f64 {
    match jdk.version {
        ..17 => 0.10,
        17..25 => 0.06,
        25.. => 0.03,
    }
}

pub struct Site {
    pub name: String,
    pub bytes: f64,
    pub objects: f64,
}

/// From a program's `truth SITE BYTES OBJECTS` lines.
pub fn sites(stdout: &str) -> Vec<Site> {
    let site = |line: &str| {
        let [name, bytes, objects] = line.split(' ').collect::<Vec<_>>().try_into().unwrap();
        Site { name: name.into(), bytes: bytes.parse().unwrap(), objects: objects.parse().unwrap() }
    };
    stdout.lines().filter_map(|line| line.strip_prefix("truth ")).map(site).collect()
}

pub struct Measured {
    pub sites: Vec<Site>,
    pub report: Value,
}

impl Measured {
    pub fn of(jdk: &Jdk, program: &str, flags: &[&str], arguments: &[&str], by: &str) -> Measured {
        let directory = tempfile::tempdir().unwrap();
        let capture = directory.path().join("app.heapsip");
        // Naming the default interval fixes it.
        let agent = agent_flag(&capture, "interval=512k");
        let stdout = jdk.program(program, &[&HEAP, flags, &[&agent]].concat()).args(arguments).succeed();
        Measured { sites: sites(&stdout), report: report(&capture, &["--by", by]) }
    }

    /// RandomSites by method; None if the JDK lacks the collector.
    pub fn random(jdk: &Jdk, setup: &Setup, seed: u64, mib_per_site: u64) -> Option<Measured> {
        let collector = jdk.collector(setup.collector)?;
        let flags = [&collector.each_ref().map(String::as_str), setup.flags].concat();
        let arguments = [seed, mib_per_site, setup.threads.into()].map(|number| number.to_string());
        Some(Measured::of(jdk, "RandomSites", &flags, &arguments.each_ref().map(String::as_str), "method"))
    }

    pub fn number(&self, key: &str) -> f64 {
        self.report[key].as_f64().unwrap_or_else(|| panic!("no {key} in {}", self.report))
    }

    fn rows(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.report["rows"].as_array().unwrap().iter().map(|row| (row["name"].as_str().unwrap(), row))
    }

    /// Of a report by method.
    pub fn figure(&self, site: &Site, key: &str) -> f64 {
        let row = self.rows().find(|(name, _)| name.rsplit('.').next() == Some(&site.name));
        row.map_or(0.0, |(_, row)| row[key].as_f64().unwrap())
    }

    /// The largest error of a site's bytes or objects, with its sign.
    pub fn worst_error(&self) -> f64 {
        let errors = |site: &Site| {
            [self.figure(site, "bytes") / site.bytes - 1.0, self.figure(site, "objects") / site.objects - 1.0]
        };
        worst(self.sites.iter().flat_map(errors))
    }

    pub fn total_error(&self) -> f64 {
        self.number("bytes") / self.number("counter_bytes") - 1.0
    }
}

pub fn worst(errors: impl IntoIterator<Item = f64>) -> f64 {
    errors.into_iter().max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap()
}

/// For each site of RandomSites, the share of its rows in `TRIALS` trials whose interval holds the truth.
pub fn coverage(jdk: &Jdk, seed: u64, mib_per_site: u64) -> Vec<f64> {
    let arguments = [seed, mib_per_site, 1, TRIALS as u64].map(|number| number.to_string());
    let arguments = arguments.each_ref().map(String::as_str);
    let measured = Measured::of(jdk, "RandomSites", &["-XX:+UseG1GC"], &arguments, "stack");
    let per_trial = measured.sites.len() / TRIALS;
    let mut tallies = vec![(0.0, 0.0); per_trial];
    for (stack, row) in measured.rows() {
        let leaf = stack.rsplit(';').next().unwrap();
        let at_leaf = |site: &Site| leaf.starts_with(&format!("RandomSites.{}:", site.name));
        let Some(site) = measured.sites.iter().position(at_leaf) else { continue };
        let trial = stack.matches("RandomSites.trial:").count() - 1;
        let [low, high] = ["bytes_low", "bytes_high"].map(|key| row[key].as_f64().unwrap());
        tallies[site].0 += f64::from((low..=high).contains(&measured.sites[trial * per_trial + site].bytes));
        tallies[site].1 += 1.0;
    }
    tallies.into_iter().map(|(covered, rows)| covered / rows).collect()
}
