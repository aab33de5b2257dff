//! libheapsip.so: the entry points that the JVM calls. docs/architecture.md follows a sample from here on.
//!
//! Imports run one way:
//! `events` -> `control` -> `lifecycle` -> `flush` -> `live` -> `encoder`, `sink`, `natives` -> `sampling` ->
//! `walk`, `admission`, `operations` -> `names`, `host` -> `hotspot` -> `jvm`, `weights`, `memory`, `guard`.

mod admission;
mod control;
mod encoder;
mod events;
mod flush;
mod guard;
mod host;
mod hotspot;
mod jvm;
mod lifecycle;
mod live;
mod memory;
mod names;
mod natives;
mod operations;
mod sampling;
mod sink;
mod walk;
mod weights;

use std::ffi::{CStr, c_char, c_void};

use heapsip_proto::options::{self, Action, Origin};

use guard::{guarded, warn};
use jvm::Vm;
use jvm::bindings::{JNI_ERR, JNI_OK, JavaVM, jint};

const OK: jint = JNI_OK as jint;

/// Called for `-agentpath`. Only a misspelt option keeps the JVM from starting.
///
/// # Safety
/// The arguments are those that the JVM passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn Agent_OnLoad(vm: *mut JavaVM, options: *const c_char, _: *mut c_void) -> jint {
    let load = || {
        // SAFETY: the caller's contract.
        let (vm, action) = unsafe { enter(vm, options, Origin::Launch) };
        let outcome = match action {
            Ok(Action::Start(options)) => events::load(vm, Some(options)),
            Ok(Action::Standby) => events::load(vm, None),
            Ok(Action::Stop | Action::Mark(_)) => {
                return refuse("stop and mark are for a JVM that is running");
            }
            Err(error) => return refuse(&error),
        };
        outcome.unwrap_or_else(|error| warn(&error));
        OK
    };
    guarded(load).unwrap_or(OK)
}

/// Called for each `JVMTI.agent_load`, always on the same statics.
///
/// # Safety
/// The arguments are those that the JVM passes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn Agent_OnAttach(vm: *mut JavaVM, options: *const c_char, _: *mut c_void) -> jint {
    let attach = || -> Result<(), String> {
        // SAFETY: the caller's contract.
        let (vm, action) = unsafe { enter(vm, options, Origin::Attach) };
        let action = action?;
        let agent = events::attach(vm)?;
        match action {
            Action::Start(options) => agent.start(options, None),
            Action::Stop => agent.stop(),
            Action::Mark(name) => agent.mark(name),
            Action::Standby => control::serve(agent),
        }
    };
    guarded(|| attach().map_or_else(|error| refuse(&error), |()| OK)).unwrap_or(JNI_ERR)
}

/// # Safety
/// `vm` is the process's JVM, and `options` is null or a C string.
unsafe fn enter(vm: *mut JavaVM, options: *const c_char, origin: Origin) -> (Vm, Result<Action, String>) {
    guard::install();
    // SAFETY: the caller's contract.
    let (vm, text) = unsafe { (Vm::new(vm), if options.is_null() { c"" } else { CStr::from_ptr(options) }) };
    let text = text.to_str().map_err(|_| "the options are not valid UTF-8".to_string());
    (vm, text.and_then(|text| options::parse(text, origin)))
}

fn refuse(error: &str) -> jint {
    warn(error);
    JNI_ERR
}
