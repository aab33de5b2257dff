//! Which buffers hurt the collector?

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Regions;
use super::sites::{Label, Sites};
use crate::profile::{Profile, Sample};
use crate::report::{Document, Table, units};
use crate::stats::Estimate;
use crate::views::{Figures, Options, View};

/// Above this ZGC leaves its small pages, and twice this is humongous in G1's smallest regions.
pub const LARGE_BYTES: u64 = 256 << 10;
const SIZES_PER_ROW: usize = 8;
const SIZES_SHOWN: usize = 3;
/// An array's header is at most this long.
const HEADER_BYTES: u64 = 24;

#[derive(Serialize)]
pub struct Large {
    pub least_size: u64,
    pub large_bytes: u64,
    /// None under other collectors than G1, or if the recordings differ in it.
    pub region_bytes: Option<u64>,
    pub next_region_bytes: Option<u64>,
    #[serde(flatten)]
    pub cost: Option<Cost>,
    pub rows: Vec<Row>,
    pub omitted_rows: usize,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub label: Label,
    #[serde(flatten)]
    pub figures: Figures,
    pub size_min: u64,
    pub size_max: u64,
    /// Those with the most bytes.
    pub sizes: Vec<Size>,
    #[serde(flatten)]
    pub cost: Option<Cost>,
    pub hint: Option<String>,
}

#[derive(Serialize)]
pub struct Size {
    pub size: u64,
    pub bytes: u64,
    pub objects: u64,
}

/// What objects cost under G1: with the regions that the JVM had, and with the next size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Cost {
    pub humongous_bytes: u64,
    pub wasted_bytes: u64,
    pub next_humongous_bytes: u64,
    pub next_wasted_bytes: u64,
}

impl Large {
    pub fn of(profile: &Profile, options: &Options) -> Large {
        let regions: Vec<Option<Regions>> = profile.recordings.iter().map(Regions::of).collect();
        let samples = || profile.samples.iter().filter(|sample| sample.size >= LARGE_BYTES);
        let sites = Sites::new(profile, options.by);
        let mut groups = sites.group(samples(), |sample| sample);
        groups.sort_by_cached_key(|(_, samples)| {
            let cost = Cost::of(samples.iter().copied(), &regions).unwrap_or_default();
            Reverse((cost.humongous_bytes, samples.iter().copied().sum::<Estimate>().weight))
        });
        let rows = groups.iter().take(options.top);
        let distinct: BTreeSet<Regions> = regions.iter().flatten().copied().collect();
        let common = distinct.first().copied().filter(|_| distinct.len() == 1);
        let mut large = Large {
            least_size: LARGE_BYTES,
            large_bytes: samples().sum::<Estimate>().weight,
            region_bytes: common.map(|regions| regions.bytes),
            next_region_bytes: common.and_then(Regions::next).map(|regions| regions.bytes),
            cost: Cost::of(samples(), &regions),
            rows: rows.map(|(site, samples)| Row::of(sites.label(*site), samples, &regions)).collect(),
            omitted_rows: groups.len().saturating_sub(options.top),
            notes: Vec::new(),
        };
        large.notes = large.explain(profile);
        large
    }

    fn explain(&self, profile: &Profile) -> Vec<String> {
        let mut notes = Vec::new();
        if profile.samples.iter().any(|sample| sample.size == 0 && sample.count > 0) {
            notes.push("Samples whose source gives no object size are left out.".into());
        }
        if self.large_bytes == 0 {
            notes.push(format!("No object of {} or more was sampled.", units::size(LARGE_BYTES)));
            return notes;
        }
        let Some(cost) = self.cost else {
            notes.push("No G1 region size was recorded, so nothing counts as humongous.".into());
            return notes;
        };
        let bytes = |bytes: u64| units::bytes(bytes as f64);
        notes.push(match self.region_bytes {
            Some(region) => format!(
                "With G1's {} regions an object above {}, header included, is humongous: it takes whole old \
                 regions, and the rest of its last one is wasted while it lives.",
                units::size(region),
                units::size(region / 2)
            ),
            None => "The recordings differ in G1 region size; each object is judged by its own JVM's.".into(),
        });
        match self.next_region_bytes {
            _ if cost.humongous_bytes == 0 || self.region_bytes.is_none() => {}
            Some(next) => notes.push(format!(
                "With -XX:G1HeapRegionSize={}m, humongous bytes would go from {} to {}, and waste from {} to {}.",
                next >> 20,
                bytes(cost.humongous_bytes),
                bytes(cost.next_humongous_bytes),
                bytes(cost.wasted_bytes),
                bytes(cost.next_wasted_bytes)
            )),
            None => notes.push("This JVM has no larger region size; split or reuse these buffers.".into()),
        }
        notes
    }
}

impl Row {
    fn of(label: Label, samples: &[&Sample], regions: &[Option<Regions>]) -> Row {
        let mut by_size: BTreeMap<u64, Estimate> = BTreeMap::new();
        for &sample in samples {
            *by_size.entry(sample.size).or_default() += sample.into();
        }
        let size = |(&size, sum): (&u64, &Estimate)| Size {
            size,
            bytes: sum.weight,
            objects: sum.objects.round() as u64,
        };
        let mut sizes: Vec<Size> = by_size.iter().map(size).collect();
        let (size_min, size_max) = (sizes[0].size, sizes[sizes.len() - 1].size);
        sizes.sort_by_key(|size| Reverse(size.bytes));
        sizes.truncate(SIZES_PER_ROW);
        let overhang = regions[samples[0].recording as usize].and_then(|own| own.overhang(sizes[0].size));
        Row {
            label,
            figures: samples.iter().copied().sum::<Estimate>().into(),
            size_min,
            size_max,
            sizes,
            cost: Cost::of(samples.iter().copied(), regions),
            hint: overhang
                .filter(|&bytes| bytes <= HEADER_BYTES)
                .map(|bytes| format!("{bytes} bytes less would save a region")),
        }
    }

    fn remarks(&self) -> Vec<String> {
        let mut lines: Vec<String> = if self.sizes.len() > SIZES_SHOWN {
            vec![format!("{} to {} each", units::size(self.size_min), units::size(self.size_max))]
        } else {
            let line = |size: &Size| format!("{} of {}", units::count(size.objects), units::size(size.size));
            self.sizes.iter().map(line).collect()
        };
        if self.cost.is_some_and(|cost| cost.humongous_bytes > 0 && cost.next_humongous_bytes == 0) {
            lines.push("not humongous at the next region size".into());
        }
        lines.extend(self.hint.clone());
        lines
    }
}

impl Cost {
    /// None if no recording is G1's.
    pub fn of<'a>(samples: impl Iterator<Item = &'a Sample>, regions: &[Option<Regions>]) -> Option<Cost> {
        regions.iter().flatten().next()?;
        let mut cost = Cost::default();
        for sample in samples {
            let Some(own) = regions[sample.recording as usize] else { continue };
            let add = |regions: Regions, humongous: &mut u64, wasted: &mut u64| {
                if regions.is_humongous(sample.size) {
                    *humongous = humongous.saturating_add(sample.weight);
                    let waste = sample.objects() * regions.waste(sample.size) as f64;
                    *wasted = wasted.saturating_add(waste.round() as u64);
                }
            };
            add(own, &mut cost.humongous_bytes, &mut cost.wasted_bytes);
            add(own.next().unwrap_or(own), &mut cost.next_humongous_bytes, &mut cost.next_wasted_bytes);
        }
        Some(cost)
    }
}

impl View for Large {
    fn describe(&self, document: &mut Document) {
        let bytes = |bytes: u64| units::bytes(bytes as f64);
        document.heading(format!("Objects of {} or more", units::size(self.least_size)));
        if !self.rows.is_empty() {
            let titles = ["bytes", "95%", "samples", "humongous", "wasted"];
            let mut table = Table::new(&titles[..if self.cost.is_some() { 5 } else { 3 }], "name");
            for row in &self.rows {
                let cost = row.cost.iter().flat_map(|cost| [cost.humongous_bytes, cost.wasted_bytes]);
                let figures =
                    [bytes(row.figures.bytes), row.figures.margin(), units::count(row.figures.samples)];
                row.label.add_row(&mut table, figures.into_iter().chain(cost.map(bytes)), &row.remarks());
            }
            super::sites::add_remainder(&mut table, self.omitted_rows);
            document.table(table);
        }
        self.notes.iter().for_each(|note| document.note(note));
    }

    fn next_options(&self) -> Option<Vec<String>> {
        self.rows.first()?;
        Some(["--by", "stack", "--min-size", &self.least_size.to_string()].map(String::from).into())
    }
}

#[cfg(test)]
mod tests {
    use heapsip_proto::wire::Jvm;

    use super::*;
    use crate::profile::builder::Builder;

    const MIB: u64 = 1 << 20;

    fn buffers(region_bytes: u64) -> Large {
        let mut builder = Builder::default();
        builder.profile.recordings[0].header.jvm = Some(Jvm { region_bytes, ..Jvm::default() });
        builder.sample("App.small:1", "byte[]", 900 * MIB);
        builder.sample("App.exact:2", "byte[]", 100 * 2 * MIB).size = 2 * MIB;
        let payload = "App.payload:3;java.nio.ByteBuffer.allocate:9";
        builder.sample(payload, "byte[]", 10 * (2 * MIB + 16)).size = 2 * MIB + 16;
        Large::of(&builder.profile, &Options::default())
    }

    #[test]
    fn humongous_sites_come_first_with_their_waste() {
        let large = buffers(4 * MIB);
        let [payload, exact] = &large.rows[..] else { panic!("{} rows", large.rows.len()) };
        assert_eq!(payload.label.caller.as_deref(), Some("App.payload:3"));
        let (humongous_bytes, wasted_bytes) = (10 * (2 * MIB + 16), 10 * (2 * MIB - 16));
        assert_eq!(payload.cost, Some(Cost { humongous_bytes, wasted_bytes, ..Cost::default() }));
        assert_eq!(payload.hint.as_deref(), Some("16 bytes less would save a region"));
        assert_eq!((exact.cost, exact.sizes[0].objects), (Some(Cost::default()), 100));
        assert!(large.notes[1].contains("-XX:G1HeapRegionSize=8m"), "{:?}", large.notes);
    }

    #[test]
    fn other_collectors_get_sizes_only() {
        let large = buffers(0);
        assert_eq!((large.cost, large.rows[0].label.name.as_str()), (None, "App.exact:2"));
    }
}
