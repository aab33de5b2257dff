//! Takes a sample's stack: fast where that is sure to be right, else with `GetStackTrace`.

mod fast;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use heapsip_proto::options::Walker;
use heapsip_proto::wire::Effort;

use crate::guard::warn;
use crate::host::Host;
use crate::hotspot::CurrentThread;
use crate::jvm::{Jni, Object, TracedFrame};
use crate::names::{Frame, Names};
use fast::{Reach, Unknown};

/// The fast walker is checked on this many samples at first, and on one in `CHECK_PERIOD` after.
const FIRST_CHECKS: u32 = 64;
const CHECK_PERIOD: u32 = 4096;
/// A class may be redefined between the two walks. Only a difference that stays is a mismatch.
const ATTEMPTS: usize = 3;
/// The callers of a new method are often new too, but seldom more of them than this.
const NEW_CALLERS: usize = 16;

/// Passed so far, for each `Reach`.
static CHECKS: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];
static DISTRUSTED: AtomicBool = AtomicBool::new(false);

pub struct Walk<'a> {
    pub host: &'a Host,
    pub names: &'a Names,
    pub jni: Jni<'a>,
    pub thread: Object<'a>,
    pub native_thread: Option<CurrentThread<'a>>,
    pub is_virtual: bool,
    pub walker: Walker,
    pub depth: usize,
    /// Rises every tenth of a second.
    pub moment: u32,
}

#[derive(Default)]
pub struct Outcome {
    pub frames: usize,
    /// Whether `GetStackTrace` was called, if only for names or as a check.
    pub traced: bool,
    pub cut: bool,
    pub overflowed: bool,
}

impl Walk<'_> {
    /// Appends at least one frame to `stack`, leaf first. `random` decides whether to check the fast walker.
    #[inline]
    pub fn append_to(&self, stack: &mut Vec<Frame>, random: u32, effort: &mut Effort) -> Outcome {
        let start = stack.len();
        let mut outcome = Outcome::default();
        let trusted = self.walker != Walker::Jvmti && !DISTRUSTED.load(Relaxed);
        let mut walked = if trusted { self.refill(stack, start) } else { Err(Unknown::Frame) };
        outcome.traced = walked.is_err();
        if walked == Err(Unknown::Method) {
            // New methods lie near the leaf, and the JVM's price is by the frame.
            self.traced(stack, start, (stack.len() - start + NEW_CALLERS).min(self.limit()));
            walked = self.refill(stack, start);
        }
        if let Ok(reach) = walked
            && self.is_due_for_check(reach, random)
        {
            outcome.traced = true;
            walked = self.check(stack, start, reach, effort).map(|()| reach).ok_or(Unknown::Frame);
        }
        if walked.is_ok() {
            effort.fast_samples += 1;
        } else {
            effort.jvmti_samples += 1;
            self.traced(stack, start, self.limit());
            outcome.overflowed = stack[start..].contains(&Frame::TABLE_FULL);
        }
        if let Some(beyond) = stack.get_mut(start + self.depth) {
            *beyond = Frame::TRUNCATED;
            outcome.cut = true;
        } else if stack.len() == start {
            stack.push(Frame::NO_JAVA_FRAMES);
        }
        Outcome { frames: stack.len() - start, ..outcome }
    }

    #[inline]
    fn is_due_for_check(&self, reach: Reach, random: u32) -> bool {
        self.walker == Walker::Verify
            || CHECKS[reach as usize].load(Relaxed) < FIRST_CHECKS
            || random.is_multiple_of(CHECK_PERIOD)
    }

    /// Both walkers take one frame more than is kept, which shows whether the stack is cut.
    fn limit(&self) -> usize {
        self.depth + 1
    }

    #[inline]
    fn refill(&self, stack: &mut Vec<Frame>, start: usize) -> Result<Reach, Unknown> {
        stack.truncate(start);
        let reach = self.fast(stack, start + self.limit())?;
        stack.truncate(start + self.limit());
        Ok(reach)
    }

    fn trace(&self, limit: usize) -> Option<Vec<TracedFrame<'_>>> {
        self.host.jvmti.stack_trace(self.thread, limit)
    }

    /// Replaces `stack[start..]` with at most `limit` frames from `GetStackTrace`, and names their methods.
    #[cold]
    fn traced(&self, stack: &mut Vec<Frame>, start: usize, limit: usize) {
        let (jvm, layout) = ((self.host.jvmti, self.jni), self.host.hotspot.methods.as_ref());
        let trace = self.trace(limit).unwrap_or_default();
        stack.truncate(start);
        stack.extend(trace.iter().map(|frame| self.names.frame(jvm, layout, *frame, self.moment / 10)));
    }

    /// None unless the fast walk in `stack[start..]` is right.
    #[cold]
    fn check(&self, stack: &mut Vec<Frame>, start: usize, reach: Reach, effort: &mut Effort) -> Option<()> {
        let mut difference = None;
        for attempt in 0..ATTEMPTS {
            if attempt > 0 {
                self.refill(stack, start).ok()?;
            }
            difference = self.first_difference(&stack[start..], &self.trace(self.limit())?);
            if difference.is_none() {
                break;
            }
        }
        effort.checked_samples += 1;
        let Some(position) = difference else {
            let _ = CHECKS[reach as usize]
                .fetch_update(Relaxed, Relaxed, |checks| (checks < FIRST_CHECKS).then_some(checks + 1));
            return Some(());
        };
        effort.mismatches += 1;
        if !DISTRUSTED.swap(true, Relaxed) {
            let place = stack.get(start + position).map_or("the stack's end".into(), |&frame| {
                let method = &self.names.methods.name(frame).name;
                format!("{}.{}:{}", method.class, method.name, frame.line())
            });
            warn(&format!(
                "the fast stack walker differed from the JVM at {place}; GetStackTrace takes over"
            ));
        }
        None
    }

    /// Asks for each line table anew, so that a stale entry cannot agree with itself.
    fn first_difference(&self, fast: &[Frame], trace: &[TracedFrame<'_>]) -> Option<usize> {
        let differs = |(&frame, traced): (&Frame, &TracedFrame<'_>)| {
            !self.names.methods.is(frame, traced.method)
                || frame.line() != self.host.jvmti.line_table(traced.method).line(traced.bytecode_index)
        };
        let shorter = (fast.len() != trace.len()).then_some(fast.len().min(trace.len()));
        fast.iter().zip(trace).position(differs).or(shorter)
    }
}
