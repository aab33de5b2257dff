//! The one agent of this process, and the start and stop of its recordings.

use std::fs::File;
use std::sync::{Mutex, OnceLock};

use heapsip_proto::options::{self, Options};
use heapsip_proto::wire::{End, Status};

use crate::flush::Recording;
use crate::guard::{self, lock};
use crate::host::Host;
use crate::jvm::{Jni, Jvmti, Vm};

static AGENT: OnceLock<Option<Agent>> = OnceLock::new();

/// Never freed: samples still arrive while the JVM dies.
pub struct Agent {
    pub host: Host,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The current one, or else the last.
    recording: Option<Recording>,
    jvm_is_exiting: bool,
}

impl Agent {
    pub fn get() -> Option<&'static Agent> {
        AGENT.get()?.as_ref()
    }

    /// The JVM must be live.
    pub fn get_or_init(vm: Vm, jvmti: Jvmti, jni: Jni<'_>) -> Result<&'static Agent, String> {
        let create = || Host::inspect(vm, jvmti, jni).map(|host| Agent { host, state: Mutex::default() });
        let agent = AGENT.get_or_init(create).as_ref();
        agent.ok_or_else(|| "this JVM's java.lang.Thread is not one that heapsip knows".into())
    }

    /// `file`, if given, takes the place of the destination in `options`.
    pub fn start(&'static self, options: Options, file: Option<File>) -> Result<(), String> {
        let mut state = lock(&self.state);
        if state.jvm_is_exiting {
            return Err("the JVM is exiting".into());
        }
        if guard::panicked() {
            return Err("the agent has stopped for good after an internal error".into());
        }
        if let Some(running) = state.recording.as_ref().filter(|recording| recording.is_running()) {
            return Err(format!(
                "a capture to {} is running already; stop it first",
                running.status().destination
            ));
        }
        state.recording = Some(Recording::start(&self.host, options, file)?);
        Ok(())
    }

    pub fn stop(&self) -> Result<(), String> {
        self.with_running(|recording| recording.stop(End::Stopped))
    }

    pub fn mark(&self, name: String) -> Result<(), String> {
        options::check_mark(&name)?;
        self.with_running(|recording| recording.mark(name))
    }

    pub fn status(&self) -> Status {
        let status = lock(&self.state).recording.as_ref().map(Recording::status).unwrap_or_default();
        Status { agent_version: env!("CARGO_PKG_VERSION").into(), ..status }
    }

    pub fn shut_down(&self) {
        if std::mem::replace(&mut lock(&self.state).jvm_is_exiting, true) {
            return;
        }
        let _ = self.with_running(|recording| recording.stop(End::JvmExit));
    }

    fn with_running(&self, work: impl FnOnce(&Recording) -> Result<(), String>) -> Result<(), String> {
        let state = lock(&self.state);
        work(
            state
                .recording
                .as_ref()
                .filter(|recording| recording.is_running())
                .ok_or("no capture is running")?,
        )
    }
}
