//! Patterns of avoidable allocation that a stack gives away.

use crate::profile::{Id, Method, Profile};

/// Each with the methods that show it. A name that ends in `*` is a prefix.
#[rustfmt::skip]
const HINTS: &[(&str, &[&str])] = &[
    ("a list is growing; presize it", &[
        "java.util.ArrayList.grow", "java.util.Vector.grow", "java.util.ArrayDeque.grow", "java.util.PriorityQueue.grow",
    ]),
    ("a map or set is growing; presize it", &[
        "java.util.HashMap.resize", "java.util.Hashtable.rehash", "java.util.IdentityHashMap.resize",
        "java.util.concurrent.ConcurrentHashMap.transfer",
    ]),
    ("a builder is growing; presize it", &[
        "java.lang.AbstractStringBuilder.ensureCapacity*", "java.lang.AbstractStringBuilder.inflate*",
    ]),
    ("a buffer is growing; presize it", &[
        "java.io.ByteArrayOutputStream.grow", "java.io.ByteArrayOutputStream.ensureCapacity",
    ]),
    ("boxing; keep the value primitive", &[
        "java.lang.Integer.valueOf", "java.lang.Long.valueOf", "java.lang.Double.valueOf", "java.lang.Float.valueOf",
        "java.lang.Short.valueOf", "java.lang.Character.valueOf", "kotlin.coroutines.jvm.internal.Boxing.box*",
    ]),
    ("String.format; concatenate instead", &[
        "java.lang.String.format", "java.lang.String.formatted",
    ]),
    ("a regex compiled per call; reuse it", &[
        "java.util.regex.Pattern.compile",
    ]),
    ("an exception is filling in its trace", &[
        "java.lang.Throwable.fillInStackTrace",
    ]),
    ("each add copies the whole list", &[
        "java.util.concurrent.CopyOnWriteArrayList.add",
    ]),
];

/// A hint's place in the list, from 1; 0 is none.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hint(u8);

impl Hint {
    pub fn text(self) -> Option<&'static str> {
        Some(HINTS[usize::from(self.0).checked_sub(1)?].0)
    }

    fn shown_by(method: &Method) -> Hint {
        let name = method.full_name();
        let matches =
            |known: &&str| known.strip_suffix('*').map_or(name == *known, |it| name.starts_with(it));
        Hint(HINTS.iter().position(|(_, methods)| methods.iter().any(matches)).map_or(0, |at| at as u8 + 1))
    }
}

/// For each stack, the outermost pattern among the JDK's frames at its leaf: a builder that grows inside
/// `String.format` is not the caller's to size.
pub fn of_stacks(profile: &Profile) -> Vec<Hint> {
    /// Passed down from a static initialiser, which runs only once.
    const ONCE: Hint = Hint(u8::MAX);
    let of_method = |method: &Method| match (method.name == "<clinit>", method.is_platform()) {
        (true, _) => (false, ONCE),
        (false, true) => (true, Hint::shown_by(method)),
        (false, false) => (false, Hint::default()),
    };
    let methods: Vec<(bool, Hint)> = profile.methods.iter().map(|(_, method)| of_method(method)).collect();
    let frames: Vec<(bool, Hint)> = profile.frames.iter().map(|(_, it)| methods[it.method.index()]).collect();
    let mut hints = profile.stacks.inherit(|outer: Hint, frame| match frames[frame.index()] {
        (true, _) if outer != Hint::default() => outer,
        (_, own) => own,
    });
    hints.iter_mut().filter(|hint| **hint == ONCE).for_each(|hint| *hint = Hint::default());
    hints
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::builder::Builder;

    #[test]
    fn the_outermost_pattern_under_the_caller_gives_the_hint() {
        let growing = "java.lang.AbstractStringBuilder.ensureCapacityInternal;java.util.Arrays.copyOf";
        for (frames, expected) in [
            (format!("A.b;{growing}"), "a builder"),
            (format!("A.b;java.lang.String.format;{growing}"), "String.format"),
            (format!("A.b;java.lang.String.format;A.toString;{growing}"), "a builder"),
            ("A.b;java.lang.String.split;java.util.regex.Pattern.compile".into(), "a regex"),
            ("A.<clinit>;java.util.regex.Pattern.compile".into(), "none"),
            ("A.b;java.util.Arrays.copyOf".into(), "none"),
        ] {
            let mut builder = Builder::default();
            let stack = builder.stack(&frames);
            let hint = of_stacks(&builder.profile)[stack.index()].text().unwrap_or("none");
            assert!(hint.starts_with(expected), "{frames}: {hint}");
        }
    }
}
