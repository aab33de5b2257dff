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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pools_share_a_group() {
        assert_eq!(thread_group("pool-12-thread-345"), "pool-#-thread-#");
        assert_eq!(thread_group("main"), "main");
    }
}
