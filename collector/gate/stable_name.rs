//! Names without the numbers that compilers and JVMs hand out afresh in every build or run.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::Regex;

/// A pattern and its replacement, applied in this order.
const RULES: [(&str, &str); 5] = [
    // Hidden classes: Cart$$Lambda$14/0x0000000800c03000, LambdaForm$MH.0x000000007f00c400
    (r"[/.]0x[0-9a-f]+|/\d+", ""),
    (r"\$\$Lambda\$\d+", "$$$$Lambda"),
    // Generated subclasses with a random suffix.
    (r"(CGLIB\$\$|\$(?:HibernateProxy|MockitoMock|ByteBuddy)\$)\w+", "${1}#"),
    // Proxies, reflection accessors, Kotlin's lambda-3, Clojure's fn__123 and Groovy's _closure2.
    (r"(\$Proxy|\bjdk\.proxy|Generated\w+Accessor|\$lambda-|\bfn__|_closure)\d+", "${1}#"),
    // lambda$total$3, $anonfun$total$1, anonymous classes and access$000.
    (r"\$\d+", "$$#"),
];

/// Takes the name of a class or of a method, with or without its class.
pub fn stable_name(name: &str) -> String {
    static PATTERNS: LazyLock<[Regex; RULES.len()]> =
        LazyLock::new(|| RULES.map(|(pattern, _)| Regex::new(pattern).expect("the rules are valid")));
    let mut name = name.to_owned();
    if name.contains(|c: char| c.is_ascii_digit()) || name.contains('$') {
        for (pattern, (_, replacement)) in PATTERNS.iter().zip(RULES) {
            if let Cow::Owned(replaced) = pattern.replace_all(&name, replacement) {
                name = replaced;
            }
        }
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn renumbered_names_agree() {
        for (one, other) in [
            ("a.Cart.lambda$total$0", "a.Cart.lambda$total$12"),
            ("a.Cart$1.run", "a.Cart$2.run"),
            ("a.Cart$$Lambda$1/1252585652.get", "a.Cart$$Lambda.0x0000000021040210.get"),
            ("a.Cart$$Lambda$7.0x00007fa59c000a08", "a.Cart$$Lambda"),
            ("jdk.proxy2.$Proxy41.find", "jdk.proxy3.$Proxy7.find"),
            ("a.Cart$$EnhancerBySpringCGLIB$$1f2e.total", "a.Cart$$EnhancerBySpringCGLIB$$ab.total"),
            ("a.CartKt.total$lambda-1", "a.CartKt.total$lambda-3"),
            (
                "jdk.internal.reflect.GeneratedMethodAccessor9",
                "jdk.internal.reflect.GeneratedMethodAccessor31",
            ),
        ] {
            assert_eq!(stable_name(one), stable_name(other));
        }
    }

    #[test]
    fn numbers_that_people_chose_stay() {
        for name in ["a.Sha256.update2", "a.v2.Cart$Line3.total", "byte[]"] {
            assert_eq!(stable_name(name), name);
        }
        assert_ne!(stable_name("a.Cart.lambda$total$0"), stable_name("a.Cart.lambda$price$0"));
    }
}
