//! Sizes, durations and shares as people type them. An error is a phrase that shows the right form.

use std::time::Duration;

/// `k`, `m`, `g` and `KiB` are powers of 1,024, as in JVM flags; `kB`, `MB` and `GB` are powers of 1,000.
pub fn bytes(text: &str) -> Result<u64, String> {
    let wrong = || format!("{text:?} is not a size; write one like 512k, 32m or 20kB");
    let (number, unit) = split(text).ok_or_else(wrong)?;
    let scale = match unit.as_str() {
        "" | "b" | "byte" | "bytes" => 1,
        "k" | "ki" | "kib" => 1 << 10,
        "m" | "mi" | "mib" => 1 << 20,
        "g" | "gi" | "gib" => 1 << 30,
        "t" | "ti" | "tib" => 1 << 40,
        "kb" => 1_000,
        "mb" => 1_000_000,
        "gb" => 1_000_000_000,
        "tb" => 1_000_000_000_000_u64,
        _ => return Err(wrong()),
    };
    let bytes = (number * scale as f64).round();
    if bytes < i64::MAX as f64 { Ok(bytes as u64) } else { Err(format!("{text:?} is too large")) }
}

pub fn duration(text: &str) -> Result<Duration, String> {
    const LONGEST: Duration = Duration::from_secs(10 * 366 * 24 * 3600);
    if let Some((number, unit)) = split(text)
        && unit.is_empty()
        && number > 0.0
    {
        return Err(format!("{text:?} has no unit; write {number}s for seconds or {number}m for minutes"));
    }
    // Lower case, because humantime reads "M" as months.
    match humantime::parse_duration(&text.trim().to_lowercase()) {
        Ok(duration) if duration <= LONGEST => Ok(duration),
        Ok(_) => Err(format!("{text:?} is longer than ten years")),
        Err(_) => Err(format!("{text:?} is not a duration; write one like 500ms, 30s or 5m")),
    }
}

/// A percentage, as a fraction. The sign is required: a bare 1 could mean 1% or all.
pub fn share(text: &str) -> Result<f64, String> {
    match split(text) {
        Some((number, unit)) if unit == "%" => Ok(number / 100.0),
        _ => Err(format!("{text:?} is not a percentage; write one like 1% or 0.5%")),
    }
}

fn split(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let end = text.find(|c: char| !(c.is_ascii_digit() || c == '.' || c == '_')).unwrap_or(text.len());
    let number = text[..end].replace('_', "").parse().ok().filter(|number: &f64| number.is_finite())?;
    Some((number, text[end..].trim().to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_the_usual_spellings() {
        for text in ["512k", "512K", " 512 KiB ", "0.5m", "524288", "524_288 B"] {
            assert_eq!(bytes(text), Ok(512 << 10), "{text}");
        }
        assert_eq!(bytes("20.1 kB"), Ok(20_100));
        for text in ["", "k", "-1k", "1,5m", "12 parsecs", "99999999999t"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn durations_and_shares_need_their_unit() {
        for text in ["90s", "1M 30S", "1.5m", "90 seconds"] {
            assert_eq!(duration(text), Ok(Duration::from_secs(90)), "{text}");
        }
        assert_eq!(duration("0"), Ok(Duration::ZERO));
        assert!(duration("30").unwrap_err().contains("30s"));
        assert_eq!(share("0.5 %"), Ok(0.005));
        assert!(share("1").is_err());
    }
}
