//! Reads the current thread's stack straight from HotSpot's frames.

use super::Walk;
use crate::hotspot::{CodeLayout, Cursor, FrameKind, MethodLayout};
use crate::names::{Frame, ReturnSite, Run};

/// What stopped a walk.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unknown {
    /// One that `GetStackTrace` has yet to name.
    Method,
    /// The rest of the stack is in the heap.
    FrozenCaller,
    Frame,
}

/// Where a walk found its frames.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    Stack,
    Heap,
}

impl Walk<'_> {
    /// Appends the frames that `GetStackTrace` would give, leaf first, stopping once `stack` reaches `end`.
    pub(super) fn fast(&self, stack: &mut Vec<Frame>, end: usize) -> Result<Reach, Unknown> {
        let hotspot = &self.host.hotspot;
        let (Some((frames, code)), Some(methods), Some(thread)) =
            (&hotspot.stacks, &hotspot.methods, self.native_thread)
        else {
            return Err(Unknown::Frame);
        };
        let Some(top) = frames.top(thread).ok_or(Unknown::Frame)? else {
            return expect(!self.is_virtual).map(|()| Reach::Stack);
        };
        match self.follow(code, methods, top, stack, end) {
            Err(Unknown::FrozenCaller) if self.is_virtual => {
                let frozen =
                    hotspot.frozen_frames(self.host.jvmti, self.jni, self.thread).ok_or(Unknown::Frame)?;
                self.follow(code, methods, frozen, stack, end).map(|()| Reach::Heap)
            }
            outcome => outcome.map(|()| Reach::Stack),
        }
    }

    #[inline]
    fn follow(
        &self,
        code: &CodeLayout,
        methods: &MethodLayout,
        mut frame: impl Cursor,
        stack: &mut Vec<Frame>,
        end: usize,
    ) -> Result<(), Unknown> {
        while stack.len() < end {
            let ends_virtual_stack = match frame.kind() {
                FrameKind::Code => match self.names.return_sites.get(frame.pc()) {
                    Some(site)
                        if code.is_current(site.code) && (frame.is_anchor() || !site.frames.is_empty()) =>
                    {
                        site.frames.append_to(stack);
                        frame.leave_code(site.frame_bytes).ok_or(Unknown::Frame)?;
                        site.ends_virtual_stack
                    }
                    _ => self.decode(code, methods, &mut frame, stack)?,
                },
                FrameKind::Interpreted => self.interpreted(methods, &mut frame, stack)?,
                FrameKind::Entry if frame.leave_entry().ok_or(Unknown::Frame)? => false,
                FrameKind::Entry => return expect(!self.is_virtual),
            };
            if ends_virtual_stack {
                // The carrier's frames follow. Other continuations, which JVMTI walks through, are left to it.
                return expect(self.is_virtual && self.is_thread_entry(stack));
            }
        }
        Ok(())
    }

    /// Whether the continuation in which `stack` ends runs a virtual thread, and is not one nested inside it.
    fn is_thread_entry(&self, stack: &[Frame]) -> bool {
        // Its task is called from `enter0`, and that from `enter`.
        let task = stack.iter().nth_back(2).map(|&frame| &self.names.methods.name(frame).name);
        task.is_some_and(|method| method.class.starts_with("java.lang.VirtualThread$"))
    }

    /// This and `decode` step over one frame, and return whether it is a virtual thread's last.
    #[inline]
    fn interpreted(
        &self,
        methods: &MethodLayout,
        frame: &mut impl Cursor,
        stack: &mut Vec<Frame>,
    ) -> Result<bool, Unknown> {
        let (address, bytecode) = frame.interpreted().ok_or(Unknown::Frame)?;
        let method = self.names.methods.at(self.host.jvmti, methods, address).ok_or(Unknown::Method)?;
        let is_native = method.bytecodes.is_empty();
        expect(is_native || method.bytecodes.contains(&bytecode))?;
        stack.push(method.frame(if is_native { -1 } else { (bytecode - method.bytecodes.start) as i64 }));
        frame.leave_interpreted().ok_or(Unknown::Frame)?;
        Ok(method.ends_virtual_stack)
    }

    /// A return address not met before.
    #[cold]
    fn decode(
        &self,
        code: &CodeLayout,
        methods: &MethodLayout,
        frame: &mut impl Cursor,
        stack: &mut Vec<Frame>,
    ) -> Result<bool, Unknown> {
        let blob =
            code.blob(frame).filter(|blob| frame.is_anchor() || !blob.is_stub()).ok_or(Unknown::Frame)?;
        if blob.is_return_barrier() {
            return Err(Unknown::FrozenCaller);
        }
        let frame_bytes = blob.frame_bytes().ok_or(Unknown::Frame)?;
        let (start, mut ends_virtual_stack, mut obstacle) = (stack.len(), false, Unknown::Frame);
        let repeatable = blob.methods(frame, |address, bytecode_index| {
            let Some(method) = self.names.methods.at(self.host.jvmti, methods, address) else {
                obstacle = Unknown::Method;
                return None;
            };
            stack.push(method.frame(bytecode_index));
            ends_virtual_stack = method.ends_virtual_stack;
            Some(())
        });
        if repeatable.ok_or(obstacle)?
            && let Some(code) = blob.compilation()
        {
            let (pc, frames) = (frame.pc(), Run::new(&stack[start..]));
            let site = ReturnSite { pc, code, frame_bytes, ends_virtual_stack, frames };
            self.names.return_sites.add(site, &self.names.budget);
        }
        frame.leave_code(frame_bytes).ok_or(Unknown::Frame)?;
        Ok(ends_virtual_stack)
    }
}

#[inline]
fn expect(holds: bool) -> Result<(), Unknown> {
    holds.then_some(()).ok_or(Unknown::Frame)
}
