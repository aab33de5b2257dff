//! Names that both sides must spell alike.

/// The root frame of a stack deeper than `depth`.
pub const TRUNCATED: &str = "[truncated]";
/// Stands in for a stack, class or thread that a full table could not name.
pub const TABLE_FULL: &str = "[table full]";
/// The only frame of an allocation made outside any Java method.
pub const NO_JAVA_FRAMES: &str = "[no Java frames]";
/// The thread of samples from virtual threads that have no name.
pub const VIRTUAL_THREADS: &str = "[virtual threads]";

/// The name shared by the threads of a pool: each number becomes `#`.
pub fn thread_group(name: &str) -> String {
    let mut group = String::with_capacity(name.len());
    let mut in_number = false;
    for character in name.chars() {
        if !character.is_ascii_digit() {
            group.push(character);
        } else if !in_number {
            group.push('#');
        }
        in_number = character.is_ascii_digit();
    }
    group
}

/// Java's name for a class, the same from run to run.
///
/// Takes a descriptor (`[B`, `Ljava/lang/String;`) or a binary name with either separator.
pub fn class_name(name: &str) -> String {
    let element = name.trim_start_matches('[');
    let dimensions = name.len() - element.len();
    let element = match element {
        "Z" if dimensions > 0 => "boolean",
        "B" if dimensions > 0 => "byte",
        "C" if dimensions > 0 => "char",
        "S" if dimensions > 0 => "short",
        "I" if dimensions > 0 => "int",
        "J" if dimensions > 0 => "long",
        "F" if dimensions > 0 => "float",
        "D" if dimensions > 0 => "double",
        _ => element.strip_prefix('L').and_then(|rest| rest.strip_suffix(';')).unwrap_or(element),
    };
    without_serial_number(without_address(element).replace('/', ".")) + &"[]".repeat(dimensions)
}

/// A hidden class ends in its address or hash. No part of a declared name starts with a digit.
fn without_address(mut name: &str) -> &str {
    while let Some((rest, last)) = name.rsplit_once(['/', '.', '+'])
        && last.starts_with(|first: char| first.is_ascii_digit())
        && last.trim_start_matches("0x").bytes().all(|byte| byte.is_ascii_hexdigit())
    {
        name = rest;
    }
    name
}

/// Generators number their classes in order of use, or at random.
fn without_serial_number(mut name: String) -> String {
    const FOLLOWED_BY_SERIAL: [&str; 6] =
        ["$$Lambda", "CGLIB", "ByGuice", "$ByteBuddy", "$HibernateProxy", "$MockitoMock"];
    let unnumbered = name.trim_end_matches(|last: char| last.is_ascii_digit());
    if unnumbered.ends_with(".$Proxy") || unnumbered == "$Proxy" {
        let shared = name.starts_with("jdk.proxy") || name.starts_with("com.sun.proxy.");
        return if shared { "jdk.proxy.$Proxy" } else { unnumbered }.into();
    }
    if unnumbered.starts_with("jdk.internal.reflect.Generated") {
        return unnumbered.into();
    }
    let ends = FOLLOWED_BY_SERIAL.iter().filter_map(|marker| Some(name.find(marker)? + marker.len()));
    if let Some(end) = ends.filter(|&end| name[end..].starts_with('$')).min() {
        name.truncate(end);
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn class_names_are_javas_and_stable() {
        for (given, expected) in [
            ("[[B", "byte[][]"),
            ("[Ljava/util/Map$Entry;", "java.util.Map$Entry[]"),
            ("B", "B"),
            ("List", "List"),
            ("La/Outer$1;", "a.Outer$1"),
            ("La/X$$Lambda$1/1252585652;", "a.X$$Lambda"),
            ("La/X$$Lambda$1.0x00007fa59c000a08;", "a.X$$Lambda"),
            ("[La/X$$Lambda.0x0000000021040210;", "a.X$$Lambda[]"),
            ("a.X$$Lambda$14+0x0000000800c01234.1831932724", "a.X$$Lambda"),
            ("Ljava/lang/invoke/LambdaForm$MH.0x00007f01;", "java.lang.invoke.LambdaForm$MH"),
            ("Ljdk/proxy2/$Proxy17;", "jdk.proxy.$Proxy"),
            ("Lcom/sun/proxy/$Proxy3;", "jdk.proxy.$Proxy"),
            ("La/$Proxy3;", "a.$Proxy"),
            (
                "Ljdk/internal/reflect/GeneratedMethodAccessor12;",
                "jdk.internal.reflect.GeneratedMethodAccessor",
            ),
            ("La/Cart$$EnhancerBySpringCGLIB$$1f2e3d4c;", "a.Cart$$EnhancerBySpringCGLIB"),
            ("La/Cart$HibernateProxy$x7Yq01Ab;", "a.Cart$HibernateProxy"),
        ] {
            assert_eq!(class_name(given), expected);
        }
    }

    #[test]
    fn pools_share_a_group() {
        assert_eq!(thread_group("pool-12-thread-345"), "pool-#-thread-#");
        assert_eq!(thread_group("main"), "main");
    }
}
