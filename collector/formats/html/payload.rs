//! A page's data: a JSON description, then columns of varints, all deflated. `page/payload.js` reads it.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use prost::encoding::encode_varint;

use super::call_tree::Kind;
use super::{CallTree, Cell, Description};

const CHUNK_BYTES: usize = 1 << 16;

/// Samples that the page cannot tell apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    pub cell: Cell,
    pub leaf: u32,
    pub size: u64,
    pub count: u64,
    pub weight: u64,
    /// Only a comparison has a use for it.
    pub variance: f64,
}

impl Row {
    fn key(&self) -> (Cell, u32, u64) {
        (self.cell, self.leaf, self.size)
    }
}

pub fn pack(description: &Description, tree: &CallTree, series: Vec<Vec<Row>>) -> io::Result<Vec<u8>> {
    let (names, kinds): (Vec<&String>, Vec<Kind>) =
        tree.names.iter().map(|(name, kind)| (name, *kind)).unzip();
    let description = serde_json::to_vec(&(description, names, kinds))?;
    let mut out = ZlibEncoder::new(Vec::new(), Compression::new(2));
    varints(&mut out, [description.len() as u64].into_iter())?;
    out.write_all(&description)?;

    column(&mut out, tree.frames.iter().map(|&(name, _)| name))?;
    column(&mut out, tree.frames.iter().map(|&(_, line)| line))?;
    let nodes = 0..tree.nodes.id_limit() as u32;
    column(&mut out, nodes.clone().map(|node| node - tree.nodes.parent(node)))?;
    column(&mut out, nodes.map(|node| tree.nodes.frame(node)))?;
    for mut rows in series {
        merge(&mut rows);
        let fields: [fn(&Row) -> u64; 7] = [
            |row| row.cell.bucket.into(),
            |row| row.leaf.into(),
            |row| row.cell.thread.into(),
            |row| row.count,
            |row| row.size,
            |row| row.weight,
            |row| row.variance.sqrt().round() as u64,
        ];
        fields.into_iter().try_for_each(|field| column(&mut out, rows.iter().map(field)))?;
    }
    out.finish()
}

fn merge(rows: &mut Vec<Row>) {
    rows.sort_unstable_by_key(Row::key);
    rows.dedup_by(|row, kept| {
        let same = row.key() == kept.key();
        if same {
            kept.count += row.count;
            kept.variance += row.variance;
            kept.weight = kept.weight.saturating_add(row.weight);
        }
        same
    });
}

fn column(out: &mut impl Write, values: impl ExactSizeIterator<Item: Into<u64>>) -> io::Result<()> {
    varints(out, [values.len() as u64].into_iter().chain(values.map(Into::into)))
}

fn varints(out: &mut impl Write, values: impl Iterator<Item = u64>) -> io::Result<()> {
    let mut chunk = Vec::new();
    for value in values {
        encode_varint(value, &mut chunk);
        if chunk.len() >= CHUNK_BYTES {
            out.write_all(&chunk)?;
            chunk.clear();
        }
    }
    out.write_all(&chunk)
}
