//! Small profiles for unit tests.

use super::{Frame, Method, Profile, Recording, Sample, Span, StackId, Thread};

pub const SECOND: u64 = 1_000_000;
pub const INTERVAL: u64 = 1000;

/// One complete recording that starts at time 0.
pub struct Builder {
    pub profile: Profile,
}

impl Default for Builder {
    fn default() -> Self {
        let end = Some(heapsip_proto::wire::End::JvmExit);
        let recordings = vec![Recording { end, ..Recording::default() }];
        Builder { profile: Profile { recordings, ..Profile::default() } }
    }
}

impl Builder {
    /// From frames such as `Main.main:3;com.acme.Cart.total:88`, root first.
    pub fn stack(&mut self, frames: &str) -> StackId {
        frames.split(';').fold(StackId::EMPTY, |parent, site| {
            let (name, line) = site.split_once(':').unwrap_or((site, "0"));
            let (class, name) = name.rsplit_once('.').unwrap_or(("", name));
            let method = Method { class: class.into(), name: name.into(), ..Method::default() };
            let frame = Frame { method: self.profile.methods.intern(method), line: line.parse().unwrap() };
            self.profile.stacks.child(parent, self.profile.frames.intern(frame))
        })
    }

    /// Adds `bytes` of 100-byte objects on thread `main` at time 0, as one sample per `INTERVAL`.
    pub fn sample(&mut self, frames: &str, class: &str, bytes: u64) -> &mut Sample {
        self.sample_on("main", frames, class, bytes)
    }

    pub fn sample_on(&mut self, thread: &str, frames: &str, class: &str, bytes: u64) -> &mut Sample {
        let count = bytes.div_ceil(INTERVAL).max(1) as u32;
        let sample = Sample {
            weight: bytes,
            size: 100,
            count,
            deviation: bytes as f32 / (count as f32).sqrt(),
            stack: self.stack(frames),
            class: self.profile.classes.intern(class.into()),
            thread: self.profile.threads.intern(Thread { name: thread.into(), is_virtual: false }),
            ..Sample::default()
        };
        self.profile.samples.push(sample);
        self.profile.samples.last_mut().unwrap()
    }

    /// Adds the window's next second.
    pub fn second(&mut self, counter_bytes: Option<u64>) -> &mut Span {
        let spans = &mut self.profile.recordings[0].spans;
        let start = spans.last().map_or(0, |span| span.end);
        let end = start + SECOND;
        spans.push(Span { start, end, counter_bytes, interval_bytes: INTERVAL, ..Span::default() });
        spans.last_mut().unwrap()
    }
}
