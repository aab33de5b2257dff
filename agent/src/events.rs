//! The JVMTI callbacks.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use heapsip_proto::options::Options;

use crate::control;
use crate::guard::{guarded, lock, warn};
use crate::jvm::bindings::*;
use crate::jvm::{Jni, Jvmti, Object, Vm};
use crate::lifecycle::Agent;
use crate::sampling::{self, Event, pauses};

/// One for the life of the process, however often the library is loaded.
static ENVIRONMENT: OnceLock<Option<(Vm, Jvmti)>> = OnceLock::new();
/// What `-agentpath` asked for, until the JVM is live.
static PENDING: Mutex<Option<Options>> = Mutex::new(None);
/// A forked child inherits our exit handler, but not our threads.
static JVM_PID: AtomicU32 = AtomicU32::new(0);

/// Before the JVM is live.
pub fn load(vm: Vm, options: Option<Options>) -> Result<(), String> {
    let jvmti = environment(vm)?;
    jvmti.set_event(JVMTI_EVENT_VM_INIT, true);
    let (Some(options), mut pending) = (options, lock(&PENDING)) else { return Ok(()) };
    if pending.is_some() {
        return Err("the agent is given twice; the second one's options are ignored".into());
    }
    // A thread draws its first gap when it is made, and the first threads are made before VMInit.
    if jvmti.acquire(Jvmti::SAMPLING) {
        jvmti.set_sampling_interval(options.interval);
    }
    *pending = Some(options);
    Ok(())
}

/// In a live JVM.
pub fn attach(vm: Vm) -> Result<&'static Agent, String> {
    let jvmti = environment(vm)?;
    let agent = vm.with_jni(|jni| Agent::get_or_init(vm, jvmti, jni));
    let agent = agent.ok_or("the attaching thread has no JNI environment")??;
    // A recording works without the socket, as in a container whose /tmp is read-only.
    let _ = control::serve(agent);
    Ok(agent)
}

fn environment(vm: Vm) -> Result<Jvmti, String> {
    let create = || {
        let jvmti = vm.jvmti()?;
        jvmti.set_callbacks(&jvmtiEventCallbacks {
            VMInit: Some(vm_init),
            VMDeath: Some(vm_death),
            ThreadStart: Some(thread_start),
            ThreadEnd: Some(thread_end),
            GarbageCollectionStart: Some(collection_start),
            GarbageCollectionFinish: Some(collection_finish),
            SampledObjectAlloc: Some(sampled_object_alloc),
            ..jvmtiEventCallbacks::default()
        })?;
        jvmti.set_event(JVMTI_EVENT_VM_DEATH, true);
        // Between recordings too: a thread draws its first gap with the interval in force at its start.
        jvmti.set_event(JVMTI_EVENT_THREAD_START, true);
        JVM_PID.store(std::process::id(), Relaxed);
        // SAFETY: the library is never unloaded.
        unsafe { libc::atexit(process_exit) };
        // Each is optional: without it, frames only have less detail.
        jvmti.acquire(jvmtiCapabilities::set_can_get_line_numbers);
        jvmti.acquire(jvmtiCapabilities::set_can_get_source_file_name);
        jvmti.acquire(jvmtiCapabilities::set_can_get_source_debug_extension);
        jvmti.acquire(jvmtiCapabilities::set_can_generate_garbage_collection_events);
        Some((vm, jvmti))
    };
    let environment = ENVIRONMENT.get_or_init(create).map(|(_, jvmti)| jvmti);
    environment.ok_or_else(|| "this JVM is too old to sample allocations; it takes JDK 11 or later".into())
}

unsafe extern "C" fn vm_init(_: *mut jvmtiEnv, _: *mut JNIEnv, _: jthread) {
    guarded(|| {
        let (vm, _) = (*ENVIRONMENT.get()?)?;
        let options = lock(&PENDING).take();
        let outcome = attach(vm).and_then(|agent| {
            let Some(options) = options else { return Ok(()) };
            vm.with_jni(|jni| sampling::on_launch(&agent.host, jni));
            agent.start(options, None)
        });
        outcome.map_err(|error| warn(&error)).ok()
    });
}

unsafe extern "C" fn vm_death(_: *mut jvmtiEnv, _: *mut JNIEnv) {
    guarded(shut_down);
}

/// A JVM whose heap is still full when `main` dies exits without VMDeath.
extern "C" fn process_exit() {
    if std::process::id() == JVM_PID.load(Relaxed) {
        guarded(shut_down);
    }
}

fn shut_down() {
    if let Some(agent) = Agent::get() {
        agent.shut_down();
        control::close();
    }
}

unsafe extern "C" fn thread_start(_: *mut jvmtiEnv, jni: *mut JNIEnv, _: jthread) {
    // SAFETY: the JVM passes this thread's environment, valid until we return.
    let jni = unsafe { Jni::new(jni) };
    guarded(|| Agent::get().map(|agent| sampling::on_thread_start(&agent.host, jni)));
}

unsafe extern "C" fn thread_end(_: *mut jvmtiEnv, jni: *mut JNIEnv, thread: jthread) {
    if !thread.is_null() {
        // SAFETY: the JVM passes this thread's environment and a local reference, valid until we return.
        let (jni, thread) = unsafe { (Jni::new(jni), Object::new(thread)) };
        guarded(|| sampling::on_thread_end(jni, thread));
    }
}

unsafe extern "C" fn collection_start(_: *mut jvmtiEnv) {
    guarded(pauses::start);
}

unsafe extern "C" fn collection_finish(_: *mut jvmtiEnv) {
    guarded(pauses::finish);
}

unsafe extern "C" fn sampled_object_alloc(
    _: *mut jvmtiEnv,
    jni: *mut JNIEnv,
    thread: jthread,
    object: jobject,
    class: jclass,
    size: jlong,
) {
    // A native thread that is attaching allocates before it has a Thread object.
    if thread.is_null() || object.is_null() || class.is_null() {
        return;
    }
    // SAFETY: the JVM passes this thread's environment and local references, valid until we return.
    let (jni, [thread, object, class]) =
        unsafe { (Jni::new(jni), [thread, object, class].map(|raw| Object::new(raw))) };
    guarded(|| sampling::on_sample(Event { jni, thread, object, class, size: size as u64 }));
}
