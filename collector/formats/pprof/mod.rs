//! pprof, with the sample types of Go's heap profiles. The allocated class is each stack's leaf, because
//! some readers drop labels and others split a series on them.

pub(super) mod contents;
mod schema;

use std::io::{BufWriter, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use indexmap::IndexSet;
use prost::Message;

use crate::profile::{ClassId, FrameId, Id, Profile, StackId};
use contents::{Window, sample_types, source_path, sums, values};

const MAPPING: u64 = 1;

pub fn write(profile: &Profile, out: &mut dyn Write) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, GzEncoder::new(out, Compression::new(2)));
    let mut tables = Tables::new(profile);
    let types = sample_types(profile);
    let (mut sample, mut encoded) = (schema::Sample::default(), Vec::new());
    for (pair, sums) in sums(profile).into_iter().take(types.len() / 2).enumerate() {
        for (stack, class, sum) in sums {
            sample.values.clear();
            sample.values.resize(types.len(), 0);
            sample.values[2 * pair..][..2].copy_from_slice(&values(profile.event, sum));
            tables.locate(stack, class, &mut sample.locations);
            encoded.clear();
            prost::encoding::message::encode(2, &sample, &mut encoded);
            out.write_all(&encoded)?;
        }
    }
    out.write_all(&tables.finish(types).encode_to_vec())?;
    out.into_inner().map_err(|error| error.into_error())?.finish()?;
    Ok(())
}

/// Holds only what the samples use.
struct Tables<'a> {
    profile: &'a Profile,
    strings: IndexSet<String>,
    /// Name and file.
    functions: IndexSet<(u64, u64)>,
    locations: Vec<schema::Location>,
    /// Location ids, 0 until first used.
    of_frames: Vec<u32>,
    of_classes: Vec<u32>,
}

impl<'a> Tables<'a> {
    fn new(profile: &'a Profile) -> Self {
        Tables {
            profile,
            strings: [String::new()].into(),
            functions: IndexSet::new(),
            locations: Vec::new(),
            of_frames: vec![0; profile.frames.id_limit()],
            of_classes: vec![0; profile.classes.id_limit()],
        }
    }

    fn locate(&mut self, stack: StackId, class: ClassId, locations: &mut Vec<u32>) {
        let profile = self.profile;
        locations.clear();
        if class != ClassId::default() {
            if self.of_classes[class.index()] == 0 {
                self.of_classes[class.index()] = self.add_location(&profile.classes[class], "", 0);
            }
            locations.push(self.of_classes[class.index()]);
        }
        locations.extend(profile.stacks.frames(stack).map(|frame| match self.of_frames[frame.index()] {
            0 => self.add_frame(frame),
            known => known,
        }));
    }

    fn add_frame(&mut self, id: FrameId) -> u32 {
        let frame = self.profile.frames[id];
        let method = &self.profile.methods[frame.method];
        self.of_frames[id.index()] = self.add_location(&method.full_name(), &source_path(method), frame.line);
        self.of_frames[id.index()]
    }

    fn add_location(&mut self, name: &str, file: &str, line: u32) -> u32 {
        let function = (self.string(name), self.string(file));
        let function = self.functions.insert_full(function).0 as u64 + 1;
        let id = self.locations.len() as u32 + 1;
        self.locations.push(schema::Location {
            id,
            mapping: MAPPING,
            line: Some(schema::Line { function, line }),
        });
        id
    }

    fn string(&mut self, text: &str) -> u64 {
        self.strings.insert_full(text.into()).0 as u64
    }

    fn value_type(&mut self, (name, unit): (&str, &str)) -> schema::ValueType {
        schema::ValueType { name: self.string(name), unit: self.string(unit) }
    }

    /// All but the samples.
    fn finish(mut self, types: &[(&str, &str)]) -> schema::Profile {
        let sample_types: Vec<_> = types.iter().map(|&names| self.value_type(names)).collect();
        let Window { period_type, period, time_nanos, duration_nanos } = Window::of(self.profile);
        schema::Profile {
            period_type: Some(self.value_type(period_type)),
            period,
            time_nanos,
            duration_nanos,
            default_sample_type: sample_types[1].name,
            sample_types,
            samples: Vec::new(),
            mappings: vec![schema::Mapping { id: MAPPING, has_functions: true }],
            locations: self.locations,
            functions: (1..)
                .zip(self.functions)
                .map(|(id, (name, file))| schema::Function { id, name, file })
                .collect(),
            strings: self.strings.into_iter().collect(),
        }
    }
}
