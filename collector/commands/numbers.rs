//! Whole numbers as people type them. An error is a phrase that shows the right form.

/// What may stand between the thousands of a number.
const SEPARATORS: [char; 3] = [',', '_', ' '];

/// `40000`, `40,000` or `40_000`.
pub fn whole<N: TryFrom<u64>>(text: &str) -> Result<N, String> {
    let text = text.trim();
    let digits = if is_grouped(text) { text.replace(SEPARATORS, "") } else { text.into() };
    if !is_digits(&digits) {
        return Err(format!("{text:?} is not a whole number; write one like 20 or 40000"));
    }
    let number = digits.parse::<u64>().ok().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| format!("{text:?} is too large"))
}

pub fn operations(text: &str) -> Result<u64, String> {
    match whole(text)? {
        0 => Err("bytes cannot be divided by 0 operations; give how many were done".into()),
        count => Ok(count),
    }
}

/// One count of operations, or one for each run.
#[derive(Clone)]
pub struct Counts(pub Vec<u64>);

/// Commas part the counts, except in a number such as `40,000`, since no count starts with a zero.
pub fn counts(text: &str) -> Result<Counts, String> {
    let parts: Vec<&str> = text.trim().split(',').collect();
    let has_thousands = parts[1..].iter().any(|part| part.len() == 3 && part.starts_with('0'));
    match (parts.len() > 1 && is_grouped(text.trim()), has_thousands) {
        (true, true) => Ok(Counts(vec![operations(text)?])),
        (true, false) => Err(format!(
            "{text:?} could be one count or {}; write {} for one, or repeat the option for each run",
            parts.len(),
            parts.concat()
        )),
        (false, true) => {
            Err("commas part the runs' counts, so write each without separators: 40000,50000".into())
        }
        (false, false) => parts.into_iter().map(operations).collect::<Result<_, _>>().map(Counts),
    }
}

pub fn pid(text: &str) -> Result<u32, String> {
    text.trim().parse().map_err(|_| format!("{text:?} is not a process id; `heapsip ps` lists those of JVMs"))
}

/// Whether it is up to three digits, and then groups of three.
fn is_grouped(text: &str) -> bool {
    let mut groups = text.split(SEPARATORS);
    groups.next().is_some_and(|first| is_digits(first) && first.len() <= 3)
        && groups.all(|group| is_digits(group) && group.len() == 3)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_count_only_between_thousands() {
        for text in ["1234567", "1,234,567", "1_234_567", " 1 234 567 "] {
            assert_eq!(operations(text), Ok(1_234_567), "{text}");
        }
        for text in ["", "-5", "1,5", "40.000", "40k", "4e4", "1234,567"] {
            assert!(operations(text).unwrap_err().contains("not a whole number"), "{text}");
        }
        assert!(operations(&"9".repeat(30)).unwrap_err().contains("too large"));
    }

    #[test]
    fn a_list_is_never_guessed_from_a_grouped_number() {
        let read = |text| counts(text).map(|counts| counts.0);
        assert_eq!(read("40,000"), Ok(vec![40_000]));
        assert_eq!(read("49210, 50_113,7"), Ok(vec![49_210, 50_113, 7]));
        assert!(read("40,500").unwrap_err().contains("write 40500 for one"));
        assert!(read("40,000,50,000").unwrap_err().contains("without separators"));
        assert!(read("5,0").unwrap_err().contains("0 operations"));
    }
}
