//! The heap objects in which a virtual thread keeps its frozen frames.

use super::bindings::jfieldID;
use super::local::Local;
use super::{Global, Jni, Jvmti, Object};

/// The ids of the fields that lead from a virtual thread to its chunks.
pub struct ChunkFields {
    thread_class: Global,
    own_continuation: jfieldID,
    carrier: jfieldID,
    running_continuation: jfieldID,
    newest: jfieldID,
    older: jfieldID,
    /// `sp`, `bottom` and `size`, in words.
    bounds: [jfieldID; 3],
}

// SAFETY: field ids of classes that are never unloaded are valid on every thread for ever.
unsafe impl Send for ChunkFields {}
// SAFETY: as above.
unsafe impl Sync for ChunkFields {}

/// A `jdk.internal.vm.StackChunk`. Its frames fill the words from `top` up to `bottom`, of `size` in all.
pub struct Chunk<'a> {
    pub object: Local<'a>,
    pub top: usize,
    pub bottom: usize,
    pub size: usize,
}

impl ChunkFields {
    /// Takes the classes from a virtual thread that has a chunk. Looking them up by name would initialise them,
    /// which fixes the scheduler's settings before the application has made its own.
    pub fn find(jvmti: Jvmti, jni: Jni<'_>, thread: Object<'_>) -> Option<ChunkFields> {
        const CONTINUATION: &str = "Ljdk/internal/vm/Continuation;";
        const CHUNK: &str = "Ljdk/internal/vm/StackChunk;";
        let field =
            |object: Object<'_>, name, signature| Local::class_of(jni, object)?.field(jvmti, name, signature);
        let follow = |object: Object<'_>, name, signature| {
            let id = field(object, name, signature)?;
            // SAFETY: the field is of this object's class, and each signature given is a reference's.
            Some((id, unsafe { Local::in_field(jni, object, id) }?))
        };
        let (own_continuation, continuation) = follow(thread, "cont", CONTINUATION)?;
        let (carrier, platform_thread) = follow(thread, "carrierThread", "Ljava/lang/Thread;")?;
        let (newest, chunk) = follow(continuation.object, "tail", CHUNK)?;
        let [top, bottom, size] = ["sp", "bottom", "size"].map(|name| field(chunk.object, name, "I"));
        Some(ChunkFields {
            own_continuation,
            carrier,
            running_continuation: field(platform_thread.object, "cont", CONTINUATION)?,
            newest,
            older: field(chunk.object, "parent", CHUNK)?,
            bounds: [top?, bottom?, size?],
            thread_class: Global::new(jni, Local::class_of(jni, thread)?.object)?,
        })
    }

    /// None if there is no chunk, or if the thread is inside a further continuation, whose chunks these are not.
    pub fn newest<'a>(&self, jni: Jni<'a>, thread: Object<'_>) -> Option<Chunk<'a>> {
        // SAFETY: by the thread's class and the fields' types, each object has the field that is read.
        unsafe {
            (call!(jni.raw(), IsInstanceOf, thread.raw(), self.thread_class.0) != 0).then_some(())?;
            let own = Local::in_field(jni, thread, self.own_continuation)?;
            let carrier = Local::in_field(jni, thread, self.carrier)?;
            let running = Local::in_field(jni, carrier.object, self.running_continuation)?;
            (call!(jni.raw(), IsSameObject, own.object.raw(), running.object.raw()) != 0).then_some(())?;
            self.chunk_in(&own, self.newest)
        }
    }

    pub fn older<'a>(&self, chunk: &Chunk<'a>) -> Option<Chunk<'a>> {
        // SAFETY: a chunk has that field.
        unsafe { self.chunk_in(&chunk.object, self.older) }
    }

    /// # Safety
    /// `field` is a field of `holder` whose type is `StackChunk`.
    unsafe fn chunk_in<'a>(&self, holder: &Local<'a>, field: jfieldID) -> Option<Chunk<'a>> {
        let jni = holder.jni;
        // SAFETY: the caller's contract; the bounds are ints of that class.
        unsafe {
            let object = Local::in_field(jni, holder.object, field)?;
            let bound =
                |field| usize::try_from(call!(jni.raw(), GetIntField, object.object.raw(), field)).ok();
            let [top, bottom, size] = self.bounds.map(bound);
            Some(Chunk { object, top: top?, bottom: bottom?, size: size? })
        }
    }
}
