//! Profiles whose every figure is known. The benchmark shares this file.

use heapsip::profile::{Frame, Method, Profile, Recording, Sample, Span, StackId, Thread};
use heapsip_proto::wire::End;

pub const SECOND: u64 = 1_000_000;
pub const MEGABYTE: u64 = 1_000_000;
/// The most that `depth` allows.
pub const DEEPEST: usize = 16_384;

/// One complete recording, without samples.
pub fn window(seconds: u64) -> Profile {
    let spans = vec![Span { end: seconds * SECOND, interval_bytes: MEGABYTE, ..Span::default() }];
    let recordings = vec![Recording { spans, end: Some(End::JvmExit), ..Recording::default() }];
    Profile { recordings, ..Profile::default() }
}

/// `site` is like `shop.Cart.total:88`.
pub fn call(profile: &mut Profile, caller: StackId, site: &str) -> StackId {
    let ((class, name), line) =
        site.rsplit_once(':').map(|(it, line)| (it.rsplit_once('.').unwrap(), line)).unwrap();
    let method =
        profile.methods.intern(Method { class: class.into(), name: name.into(), ..Method::default() });
    let frame = profile.frames.intern(Frame { method, line: line.parse().unwrap() });
    profile.stacks.child(caller, frame)
}

/// Adds 100-byte objects on thread `main` at time 0, as one sample per megabyte.
pub fn allocate<'a>(profile: &'a mut Profile, stack: StackId, class: &str, megabytes: u64) -> &'a mut Sample {
    let class = profile.classes.intern(class.into());
    let thread = profile.threads.intern(Thread { name: "main".into(), is_virtual: false });
    let (weight, count, deviation) =
        (megabytes * MEGABYTE, megabytes as u32, (megabytes as f32).sqrt() * 1e6);
    profile.samples.push(Sample {
        weight,
        size: 100,
        count,
        deviation,
        stack,
        class,
        thread,
        ..Sample::default()
    });
    profile.samples.last_mut().unwrap()
}

/// So many distinct stacks, each with a dozen frames of its own, beside a heavy recursion as deep as can be.
pub fn huge(stacks: u64) -> Profile {
    let (mut profile, mut random) = (window(60), fastrand::Rng::with_seed(1));
    let sites: Vec<_> = (0..20_000)
        .map(|index| {
            let site = format!("com.acme.Service{}.step{}:{}", index / 40, index / 4 % 10, index % 4 + 1);
            let stack = call(&mut profile, StackId::EMPTY, &site);
            profile.stacks.leaf(stack)
        })
        .collect();
    for index in 0..stacks {
        let mut stack = StackId::EMPTY;
        for depth in 0..60 {
            // Forks grow more likely towards the leaves, as in real programs.
            let choices = [1 + usize::from(depth % 4 == 3), sites.len()][usize::from(depth >= 48)];
            stack = profile.stacks.child(stack, sites[(depth * 97 + random.usize(..choices)) % sites.len()]);
        }
        allocate(&mut profile, stack, &format!("com.acme.Item{}", index % 500), 1).time =
            index * 60 * SECOND / stacks;
    }
    let deep = (0..DEEPEST).fold(StackId::EMPTY, |stack, _| call(&mut profile, stack, "Deep.descend:1"));
    allocate(&mut profile, deep, "int[]", stacks + 1);
    profile
}
