//! The JVMTI calls that the agent makes. Whatever the JVM allocates for an answer is freed here.

use std::ffi::{CStr, c_char, c_void};
use std::marker::PhantomData;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use heapsip_proto::{names, wire};

use super::bindings::*;
use super::{Jni, Object};

/// The sampling interval that a JVM starts with.
pub const DEFAULT_INTERVAL: u64 = 512 << 10;

/// JVMTI cannot be asked for it.
static INTERVAL: AtomicU64 = AtomicU64::new(DEFAULT_INTERVAL);

#[derive(Clone, Copy)]
pub struct Jvmti(*mut jvmtiEnv);

// SAFETY: a JVMTI environment works on every thread, and ours is never disposed of.
unsafe impl Send for Jvmti {}
// SAFETY: as above.
unsafe impl Sync for Jvmti {}

/// A method that has a frame on the current thread, which keeps its class loaded. Using an id at any other
/// time has crashed JVMs.
#[derive(Clone, Copy)]
pub struct MethodId<'a>(jmethodID, PhantomData<&'a ()>);

impl MethodId<'_> {
    /// # Safety
    /// `address` came from `address()`, and the method has a frame on this thread while the result is used.
    pub unsafe fn new(address: usize) -> Self {
        MethodId(address as jmethodID, PhantomData)
    }

    pub fn address(self) -> usize {
        self.0 as usize
    }
}

/// Has the layout of `jvmtiFrameInfo`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TracedFrame<'a> {
    pub method: MethodId<'a>,
    /// -1 in a native method.
    pub bytecode_index: jlocation,
}

/// Pairs of first bytecode index and line, in order of index. A class file holds both as 16 bits.
#[derive(Default, PartialEq)]
pub struct LineTable(Box<[(u16, u16)]>);

impl LineTable {
    /// 0 if unknown.
    #[inline]
    pub fn line(&self, bytecode_index: i64) -> u16 {
        let after = self.0.partition_point(|&(start, _)| i64::from(start) <= bytecode_index);
        after.checked_sub(1).map_or(0, |entry| self.0[entry].1)
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

fn succeeded(error: jvmtiError) -> Option<()> {
    (error == JVMTI_ERROR_NONE).then_some(())
}

impl Jvmti {
    /// Only one environment in a JVM can hold this capability.
    pub const SAMPLING: fn(&mut jvmtiCapabilities, u32) =
        jvmtiCapabilities::set_can_generate_sampled_object_alloc_events;

    /// # Safety
    /// `env` is a JVMTI environment.
    pub(super) unsafe fn new(env: *mut jvmtiEnv) -> Jvmti {
        Jvmti(env)
    }

    pub(super) fn raw(self) -> *mut jvmtiEnv {
        self.0
    }

    /// Some address in the JVM's code.
    pub(super) fn code_address(self) -> *const c_void {
        // SAFETY: an environment points to its function table.
        unsafe { (**self.0).GetVersionNumber.map_or(std::ptr::null(), |function| function as *const c_void) }
    }

    /// The feature release, such as 21.
    pub fn jdk_version(self) -> u32 {
        let mut version = 0;
        // SAFETY: it only writes the integer.
        unsafe { call!(self.0, GetVersionNumber, &mut version) };
        (version as u32 >> 16) & 0xfff
    }

    /// Asks for one capability on its own, so that a refusal costs no other.
    pub fn acquire(self, choose: fn(&mut jvmtiCapabilities, u32)) -> bool {
        // SAFETY: it only reads the set.
        unsafe { call!(self.0, AddCapabilities, &capability(choose)) == JVMTI_ERROR_NONE }
    }

    pub fn relinquish(self, choose: fn(&mut jvmtiCapabilities, u32)) {
        // SAFETY: it only reads the set.
        unsafe { call!(self.0, RelinquishCapabilities, &capability(choose)) };
    }

    pub fn set_callbacks(self, callbacks: &jvmtiEventCallbacks) -> Option<()> {
        // SAFETY: the JVM copies no more than the size given.
        succeeded(unsafe { call!(self.0, SetEventCallbacks, callbacks, size_of_val(callbacks) as jint) })
    }

    pub fn set_event(self, event: jvmtiEvent, enabled: bool) -> Option<()> {
        let mode = if enabled { JVMTI_ENABLE } else { JVMTI_DISABLE };
        // SAFETY: a null thread means all threads.
        succeeded(unsafe { call!(self.0, SetEventNotificationMode, mode, event, null_mut()) })
    }

    pub fn set_sampling_interval(self, bytes: u64) {
        // SAFETY: it takes a plain integer.
        let error = unsafe { call!(self.0, SetHeapSamplingInterval, bytes.try_into().unwrap_or(jint::MAX)) };
        if error == JVMTI_ERROR_NONE {
            INTERVAL.store(bytes, Relaxed);
        }
    }

    /// As we last set it.
    pub fn sampling_interval(self) -> u64 {
        INTERVAL.load(Relaxed)
    }

    pub fn property(self, name: &CStr) -> Option<String> {
        // SAFETY: it allocates one string.
        unsafe { self.text(|value| call!(self.0, GetSystemProperty, name.as_ptr(), value)) }
    }

    pub fn with_current_thread<T>(self, jni: Jni<'_>, work: impl FnOnce(Object<'_>) -> T) -> Option<T> {
        let mut thread = null_mut();
        // SAFETY: on success it writes a new local reference.
        unsafe {
            succeeded(call!(self.0, GetCurrentThread, &mut thread))?;
            jni.with_local(thread, work)
        }
    }

    /// At most `limit` frames of the current thread, leaf first. Naming that thread matters on JDK 21,
    /// where null would halt the mounting of every virtual thread.
    pub fn stack_trace<'a>(self, current: Object<'a>, limit: usize) -> Option<Vec<TracedFrame<'a>>> {
        let (mut frames, mut count) = (Vec::<TracedFrame<'a>>::new(), 0);
        frames.try_reserve_exact(limit).ok()?;
        // SAFETY: it writes `count` frames, at most `limit`, in TracedFrame's layout.
        unsafe {
            let room = frames.as_mut_ptr().cast();
            succeeded(call!(self.0, GetStackTrace, current.raw(), 0, limit as jint, room, &mut count))?;
            frames.set_len(count as usize);
        }
        Some(frames)
    }

    pub fn class_name(self, class: Object<'_>) -> Option<String> {
        // SAFETY: it allocates one string, as the generic signature is not asked for.
        let signature =
            unsafe { self.text(|out| call!(self.0, GetClassSignature, class.raw(), out, null_mut())) };
        signature.map(|signature| names::class_name(&signature))
    }

    pub(super) fn declared_field(self, class: Object<'_>, name: &str, signature: &str) -> Option<jfieldID> {
        let (env, class, mut count, mut fields) = (self.0, class.raw(), 0, null_mut());
        // SAFETY: on success the JVM allocates `count` ids for us to free, and each `text` call one string.
        unsafe {
            succeeded(call!(env, GetClassFields, class, &mut count, &mut fields))?;
            let found = (0..count as usize).map(|index| *fields.add(index)).find(|&id| {
                let own_name =
                    self.text(|out| call!(env, GetFieldName, class, id, out, null_mut(), null_mut()));
                let own_signature =
                    self.text(|out| call!(env, GetFieldName, class, id, null_mut(), out, null_mut()));
                own_name.as_deref() == Some(name) && own_signature.as_deref() == Some(signature)
            });
            call!(env, Deallocate, fields.cast());
            found
        }
    }

    /// The method's names, and its class's SourceDebugExtension.
    pub fn describe(self, jni: Jni<'_>, method: MethodId<'_>) -> Option<(wire::Method, Option<String>)> {
        let (env, id, mut class, mut native) = (self.0, method.0, null_mut(), 0);
        // SAFETY: the id and the class are pinned by a frame, and each `text` call allocates one string.
        unsafe {
            let name = self.text(|out| call!(env, GetMethodName, id, out, null_mut(), null_mut()))?;
            let descriptor = self.text(|out| call!(env, GetMethodName, id, null_mut(), out, null_mut()))?;
            succeeded(call!(env, IsMethodNative, id, &mut native))?;
            succeeded(call!(env, GetMethodDeclaringClass, id, &mut class))?;
            jni.with_local(class, |holder| {
                let source_file =
                    self.text(|out| call!(env, GetSourceFileName, class, out)).unwrap_or_default();
                let source_map = self.text(|out| call!(env, GetSourceDebugExtension, class, out));
                let (class, native) = (self.class_name(holder)?, native != 0);
                Some((
                    wire::Method { class, name, descriptor, source_file, source_map: 0, native },
                    source_map,
                ))
            })?
        }
    }

    /// Empty for a native method, or one compiled without line numbers.
    pub fn line_table(self, method: MethodId<'_>) -> LineTable {
        let (mut count, mut table) = (0, null_mut());
        // SAFETY: the id is pinned by a frame. On success the JVM allocates `count` entries for us to free.
        let mut lines: Box<[(u16, u16)]> = unsafe {
            if call!(self.0, GetLineNumberTable, method.0, &mut count, &mut table) != JVMTI_ERROR_NONE {
                return LineTable::default();
            }
            let entries = (0..count as usize).map(|index| *table.add(index));
            let lines =
                entries.map(|entry| (entry.start_location as u16, entry.line_number as u16)).collect();
            call!(self.0, Deallocate, table.cast());
            lines
        };
        lines.sort_by_key(|&(start, _)| start);
        LineTable(lines)
    }

    /// # Safety
    /// On success `get` writes one string that the JVM allocated.
    unsafe fn text(self, get: impl FnOnce(*mut *mut c_char) -> jvmtiError) -> Option<String> {
        let mut string = null_mut();
        succeeded(get(&mut string)).filter(|()| !string.is_null())?;
        // SAFETY: the caller's contract; the string is copied before it is freed.
        unsafe {
            let bytes = CStr::from_ptr(string).to_bytes();
            // Half a surrogate pair is legal in a class file.
            let text =
                cesu8::from_java_cesu8(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes)).into_owned();
            call!(self.0, Deallocate, string.cast());
            Some(text)
        }
    }
}

fn capability(choose: fn(&mut jvmtiCapabilities, u32)) -> jvmtiCapabilities {
    let mut capabilities = jvmtiCapabilities::default();
    choose(&mut capabilities, 1);
    capabilities
}
