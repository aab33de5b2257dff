//! Reads the current thread's stack straight from HotSpot's frames.

use super::Walk;
use crate::hotspot::{CodeLayout, Cursor, FrameKind, MethodLayout};
use crate::names::{Frame, ReturnSite, Run};

impl Walk<'_> {
    /// Appends the frames that `GetStackTrace` would give, leaf first, stopping once `stack` reaches `end`.
    /// None if it meets anything that it does not recognise, which includes any method not yet named.
    pub(super) fn fast(&self, stack: &mut Vec<Frame>, end: usize) -> Option<()> {
        let hotspot = &self.agent.hotspot;
        let ((frames, code), methods) = (hotspot.stacks.as_ref()?, hotspot.methods.as_ref()?);
        let Some(mut frame) = frames.top(self.native_thread?)? else {
            return (!self.is_virtual).then_some(());
        };
        while stack.len() < end {
            let ends_virtual_stack = match frame.kind() {
                FrameKind::Code => match self.names.return_sites.get(frame.pc) {
                    Some(site)
                        if code.is_current(site.code) && (frame.is_anchor || !site.frames.is_empty()) =>
                    {
                        site.frames.append_to(stack);
                        frame.leave_code(site.frame_bytes)?;
                        site.ends_virtual_stack
                    }
                    _ => self.decode(code, methods, &mut frame, stack)?,
                },
                FrameKind::Interpreted => self.interpreted(methods, &mut frame, stack)?,
                FrameKind::Entry if frame.leave_entry()? => false,
                FrameKind::Entry => return (!self.is_virtual).then_some(()),
            };
            if ends_virtual_stack {
                // The carrier's frames follow. Other continuations, which JVMTI walks through, are left to it.
                return self.is_virtual.then_some(());
            }
        }
        Some(())
    }

    #[inline]
    fn interpreted(
        &self,
        methods: &MethodLayout,
        frame: &mut Cursor<'_>,
        stack: &mut Vec<Frame>,
    ) -> Option<bool> {
        let (address, bytecode) = frame.interpreted()?;
        let method = self.names.methods.at(self.agent.jvmti, methods, address)?;
        let is_native = method.bytecodes.is_empty();
        (is_native || method.bytecodes.contains(&bytecode)).then_some(())?;
        stack.push(method.frame(if is_native { -1 } else { (bytecode - method.bytecodes.start) as i64 }));
        frame.leave_interpreted()?;
        Some(method.ends_virtual_stack)
    }

    /// A return address not met before.
    #[cold]
    fn decode(
        &self,
        code: &CodeLayout,
        methods: &MethodLayout,
        frame: &mut Cursor<'_>,
        stack: &mut Vec<Frame>,
    ) -> Option<bool> {
        let blob = code.blob(frame).filter(|blob| frame.is_anchor || !blob.is_stub())?;
        let (start, mut ends_virtual_stack) = (stack.len(), false);
        let repeatable = blob.methods(frame, |address, bytecode_index| {
            let method = self.names.methods.at(self.agent.jvmti, methods, address)?;
            stack.push(method.frame(bytecode_index));
            ends_virtual_stack = method.ends_virtual_stack;
            Some(())
        })?;
        if let Some(code) = blob.compilation().filter(|_| repeatable) {
            let (pc, frame_bytes, frames) = (frame.pc, blob.frame_bytes, Run::new(&stack[start..]));
            let site = ReturnSite { pc, code, frame_bytes, ends_virtual_stack, frames };
            self.names.return_sites.add(site, &self.names.budget);
        }
        frame.leave_code(blob.frame_bytes)?;
        Some(ends_virtual_stack)
    }
}
