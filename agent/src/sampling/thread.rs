//! What each thread keeps between callbacks, from its start to its end.

use std::cell::RefCell;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

use super::exit_hook::ExitHook;
use super::member::{Event, Member};
use super::{ACTIVE, Sampler};
use crate::guard::{guarded, lock};
use crate::host::Host;
use crate::jvm::{DEFAULT_INTERVAL, Jni, Object};
use crate::weights::Start;

/// A larger TLAB is left alone at launch, since using it up would touch that much memory.
const MAX_FILLER_BYTES: u64 = 16 << 20;
/// A native thread allocates its own Thread object before it starts.
const NEWBORN_BYTES: u64 = 4 << 10;

/// What threads drew their first gap with if we did not see them start: the JVM's default, or `-agentpath`'s.
static STARTING_INTERVAL: AtomicU64 = AtomicU64::new(DEFAULT_INTERVAL);

thread_local! {
    /// Of the platform thread, which for a virtual thread is its carrier, as is the JVM's own sampler.
    /// A destructor here would be registered under the dynamic loader's lock, which `dlopen` holds for as long as
    /// it runs. So `LEAVING` does that job.
    static STATE: ManuallyDrop<RefCell<State>> = const { ManuallyDrop::new(RefCell::new(State::NEW)) };
}

static LEAVING: ExitHook = ExitHook::new(forget_this_thread);

struct State {
    ignored: bool,
    /// The id of the sampler that was active when the thread started.
    born_under: u64,
    /// The interval in force then.
    born_with: Option<u64>,
    /// What it had allocated by then. The main thread's start is reported only after the JVM's.
    born_at: u64,
    joined: Option<Member>,
    is_exiting: bool,
}

impl State {
    const NEW: State =
        State { ignored: false, born_under: 0, born_with: None, born_at: 0, joined: None, is_exiting: false };

    #[inline]
    fn member(&mut self, jni: Jni<'_>) -> Option<&mut Member> {
        let active = ACTIVE.load(Acquire);
        if self.joined.as_ref().is_none_or(|member| member.sampler.id != active) {
            self.join(jni);
        }
        self.joined.as_mut().filter(|member| member.sampler.id == active)
    }

    /// Between recordings the last membership stays, since it knows the running gap.
    #[cold]
    fn join(&mut self, jni: Jni<'_>) {
        let Some(sampler) = Sampler::active().filter(|_| !self.ignored) else { return };
        let first_gap = (self.born_with.unwrap_or(STARTING_INTERVAL.load(Relaxed)), 0);
        let (interval, gap) = self.joined.take().map_or(first_gap, |member| member.scales.running_gap());
        let start = if self.born_under == sampler.id && self.born_at <= NEWBORN_BYTES {
            Start::Born
        } else {
            let thread = sampler.host.hotspot.current_thread(jni);
            let window = thread.and_then(|thread| lock(&sampler.head_starts).remove(&thread.address()));
            Start::Earlier { gap, window }
        };
        LEAVING.arm();
        self.joined = Some(Member::new(sampler, interval, start));
    }
}

/// Does nothing if the thread is in a callback already.
#[inline]
fn with_state(work: impl FnOnce(&mut State) -> Option<()>) {
    STATE.with(|state| work(&mut *state.try_borrow_mut().ok()?));
}

extern "C" fn forget_this_thread(_: *mut c_void) {
    let forget = |state: &mut State| {
        if std::mem::replace(&mut state.is_exiting, true) {
            (state.joined, state.born_under) = (None, 0);
        } else {
            // A native thread may yet detach from the JVM in a hook of its own, so ours waits for the next round.
            LEAVING.arm();
        }
        Some(())
    };
    guarded(|| with_state(forget));
}

/// For the agent's own threads.
pub fn ignore_this_thread() {
    STATE.with(|state| state.borrow_mut().ignored = true);
}

/// On the main thread, just before a recording that starts with the JVM. Before JDK 25 a thread is not sampled
/// until its TLAB runs out, which would hide the program's first megabytes, so we use the TLAB up.
pub fn on_launch(host: &Host, jni: Jni<'_>) {
    /// The largest that an array's header can be.
    const HEADER_BYTES: u64 = 24;
    STARTING_INTERVAL.store(host.jvmti.sampling_interval(), Relaxed);
    let unwatched = || host.hotspot.allocation.as_ref()?.unwatched_bytes(host.hotspot.current_thread(jni)?);
    if let Some(bytes @ HEADER_BYTES..=MAX_FILLER_BYTES) = unwatched() {
        jni.discard_new_bytes((bytes - HEADER_BYTES) as i32);
    }
}

pub fn on_thread_start(host: &Host, jni: Jni<'_>) {
    with_state(|state| {
        let born_with = Some(host.jvmti.sampling_interval());
        let born_at = host.allocated_bytes(jni).unwrap_or(0);
        *state = State {
            born_under: ACTIVE.load(Acquire),
            born_with,
            born_at,
            ignored: state.ignored,
            ..State::NEW
        };
        Some(())
    });
}

/// The JVM samples short-lived threads badly, so the capture gets their exact counts.
pub fn on_thread_end(jni: Jni<'_>, thread: Object<'_>) {
    with_state(|state| {
        state.member(jni);
        let born_under = std::mem::take(&mut state.born_under);
        let member = state.joined.take().filter(|member| member.sampler.id == born_under)?;
        member.leave(jni, thread, state.born_at)
    });
}

#[inline]
pub fn on_sample(event: Event<'_>) {
    with_state(|state| state.member(event.jni).map(|member| member.sample(event)));
}
