//! Turns the ids of one segment of a capture into those of a profile.

use anyhow::{Context, Result, ensure};
use heapsip_proto::wire::{Batch, Stacks};

use super::source_map::SourceMap;
use crate::profile::{
    ClassId, Frame, FrameId, Method, MethodId, OperationId, Profile, Sample, StackId, Thread, ThreadId,
    bounded_name,
};

/// The most that `depth` allows, and the root that marks a cut.
const MAX_DEPTH: u16 = 16_384 + 1;
/// Kotlin's line maps give an inline function's class and line, but not its name.
const INLINED: &str = "<inlined>";
const UNDEFINED: &str = "a name is used before it is defined";

#[derive(Default)]
pub struct Segment {
    /// Index into `Profile::recordings`.
    pub recording: usize,
    /// The Unix microseconds that the segment's times count from.
    pub origin: u64,
    source_maps: Vec<Option<Box<SourceMap>>>,
    /// Each with the id of its source map.
    methods: Ids<(MethodId, u32)>,
    /// Each with the frame that was inlined into it, if any.
    frames: Ids<(FrameId, FrameId)>,
    depths: Ids<u16>,
    pub stacks: Ids<StackId>,
    pub classes: Ids<ClassId>,
    pub threads: Ids<ThreadId>,
    pub operations: Ids<OperationId>,
}

#[derive(Default)]
pub struct Ids<I>(Vec<I>);

impl<I: Copy + Default> Ids<I> {
    pub fn get(&self, id: u32) -> Result<I> {
        let Some(index) = id.checked_sub(1) else { return Ok(I::default()) };
        self.0.get(index as usize).copied().context(UNDEFINED)
    }
}

impl Segment {
    pub fn new(recording: usize, origin: u64) -> Self {
        Segment { recording, origin, ..Segment::default() }
    }

    pub fn time(&self, micros: u64) -> u64 {
        self.origin.saturating_add(micros)
    }

    /// Moves the batch's names and stacks into the profile.
    pub fn define(&mut self, batch: &mut Batch, profile: &mut Profile) -> Result<()> {
        self.source_maps.extend(batch.source_maps.iter().map(|map| SourceMap::parse(map).map(Box::new)));
        self.classes.0.extend(batch.classes.drain(..).map(|name| profile.classes.intern(bounded_name(name))));
        self.operations
            .0
            .extend(batch.operations.drain(..).map(|name| profile.operations.intern(bounded_name(name))));
        for thread in batch.threads.drain(..) {
            let thread = Thread { name: bounded_name(thread.name), is_virtual: thread.r#virtual };
            self.threads.0.push(profile.threads.intern(thread));
        }
        for method in batch.methods.drain(..) {
            ensure!(method.source_map as usize <= self.source_maps.len(), UNDEFINED);
            let id = profile.methods.intern(Method {
                class: bounded_name(method.class),
                name: bounded_name(method.name),
                descriptor: method.descriptor,
                source_file: bounded_name(method.source_file),
                native: method.native,
            });
            self.methods.0.push((id, method.source_map));
        }
        let frames = batch.frames.take().unwrap_or_default();
        ensure!(frames.method.len() == frames.line.len(), "the frame columns differ in length");
        for (method, line) in frames.method.into_iter().zip(frames.line) {
            self.frames.0.push(self.define_frame(method, line, profile)?);
        }
        self.define_stacks(batch.stacks.take().unwrap_or_default(), profile)
    }

    fn define_stacks(&mut self, stacks: Stacks, profile: &mut Profile) -> Result<()> {
        ensure!(stacks.parent.len() == stacks.length.len(), "the stack columns differ in length");
        let mut rest = stacks.frames.as_slice();
        for (parent, length) in stacks.parent.into_iter().zip(stacks.length) {
            let (mut stack, depth) = (self.stacks.get(parent)?, self.depths.get(parent)?);
            ensure!(
                length <= u32::from(MAX_DEPTH - depth),
                "a stack is deeper than the limit of 16,384 frames"
            );
            self.depths.0.extend(depth + 1..=depth + length as u16);
            for &frame in rest.split_off(..length as usize).context("a stack runs past its frames")? {
                let (frame, inlined) = self.frames.get(frame)?;
                stack = profile.stacks.child(stack, frame);
                if inlined != FrameId::default() {
                    stack = profile.stacks.child(stack, inlined);
                }
                self.stacks.0.push(stack);
            }
        }
        Ok(())
    }

    fn define_frame(&self, method: u32, line: u32, profile: &mut Profile) -> Result<(FrameId, FrameId)> {
        let (method, map) = self.methods.get(method)?;
        let map = map.checked_sub(1).and_then(|index| self.source_maps[index as usize].as_ref());
        let Some(inlined) = map.and_then(|map| map.inlined(line)) else {
            return Ok((profile.frames.intern(Frame { method, line }), FrameId::default()));
        };
        let call = profile.frames.intern(Frame { method, line: inlined.call_line });
        let Some((file, line)) = inlined.source else { return Ok((call, FrameId::default())) };
        let (class, source_file) = (file.class.clone(), file.name.clone());
        let method =
            profile.methods.intern(Method { class, name: INLINED.into(), source_file, ..Method::default() });
        Ok((call, profile.frames.intern(Frame { method, line })))
    }

    pub fn add_samples(&self, batch: &Batch, profile: &mut Profile) -> Result<()> {
        let Some(rows) = &batch.samples else { return Ok(()) };
        let narrow = [&rows.stack, &rows.class, &rows.thread, &rows.operation, &rows.count].map(Vec::len);
        let wide = [&rows.size, &rows.bytes, &rows.deviation].map(Vec::len);
        let even = narrow.iter().chain(&wide).all(|&length| length == rows.time_delta.len());
        ensure!(even, "the sample columns differ in length");
        let mut time = 0_u64;
        for (row, &delta) in rows.time_delta.iter().enumerate() {
            time = time.saturating_add_signed(delta);
            profile.samples.push(Sample {
                time: self.time(time),
                weight: rows.bytes[row],
                size: rows.size[row],
                deviation: rows.deviation[row] as f32,
                count: rows.count[row],
                stack: self.stacks.get(rows.stack[row])?,
                class: self.classes.get(rows.class[row])?,
                thread: self.threads.get(rows.thread[row])?,
                operation: self.operations.get(rows.operation[row])?,
                recording: self.recording as u32,
            });
        }
        Ok(())
    }
}
