//! Turns the ids of one segment of a capture into those of a profile.

use anyhow::{Context, Result, ensure};
use heapsip_proto::wire::Batch;

use crate::profile::{
    ClassId, Frame, FrameId, Method, MethodId, OperationId, Profile, Sample, SourceMapId, StackId, Thread,
    ThreadId,
};

#[derive(Default)]
pub struct Segment {
    /// Index into `Profile::recordings`.
    pub recording: usize,
    /// The Unix microseconds that the segment's times count from.
    pub origin: u64,
    source_maps: Ids<SourceMapId>,
    methods: Ids<MethodId>,
    frames: Ids<FrameId>,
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
        self.0.get(index as usize).copied().context("a name is used before it is defined")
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
        self.source_maps.0.extend(batch.source_maps.drain(..).map(|map| profile.source_maps.intern(map)));
        self.classes.0.extend(batch.classes.drain(..).map(|name| profile.classes.intern(name)));
        self.operations.0.extend(batch.operations.drain(..).map(|name| profile.operations.intern(name)));
        for thread in batch.threads.drain(..) {
            self.threads
                .0
                .push(profile.threads.intern(Thread { name: thread.name, is_virtual: thread.r#virtual }));
        }
        for method in batch.methods.drain(..) {
            self.methods.0.push(profile.methods.intern(Method {
                class: method.class,
                name: method.name,
                descriptor: method.descriptor,
                source_file: method.source_file,
                source_map: self.source_maps.get(method.source_map)?,
                native: method.native,
            }));
        }
        let frames = batch.frames.take().unwrap_or_default();
        ensure!(frames.method.len() == frames.line.len(), "the frame columns differ in length");
        for (method, line) in frames.method.into_iter().zip(frames.line) {
            self.frames.0.push(profile.frames.intern(Frame { method: self.methods.get(method)?, line }));
        }
        let stacks = batch.stacks.take().unwrap_or_default();
        ensure!(stacks.parent.len() == stacks.length.len(), "the stack columns differ in length");
        let mut rest = stacks.frames.as_slice();
        for (parent, length) in stacks.parent.into_iter().zip(stacks.length) {
            let mut stack = self.stacks.get(parent)?;
            for &frame in rest.split_off(..length as usize).context("a stack runs past its frames")? {
                stack = profile.stacks.child(stack, self.frames.get(frame)?);
                self.stacks.0.push(stack);
            }
        }
        Ok(())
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
