//! Figures as people read them.

use crate::profile::Event;

/// `24.3 kB`, in powers of 1,000.
pub fn bytes(bytes: f64) -> String {
    if bytes.abs() < 1000.0 && bytes.fract() == 0.0 {
        return format!("{bytes} B");
    }
    scaled(bytes, &["B", "kB", "MB", "GB", "TB", "PB", "EB"])
}

/// `512 KiB`, exactly, for settings and object sizes. A size that is no whole number of a unit is in bytes.
pub fn size(bytes: u64) -> String {
    let units = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")];
    match units.into_iter().find(|&(shift, _)| bytes > 0 && bytes.trailing_zeros() >= shift) {
        Some((shift, unit)) => format!("{} {unit}", count(bytes >> shift)),
        None => format!("{} B", count(bytes)),
    }
}

/// `1,234,567`
pub fn count(count: u64) -> String {
    let mut digits = count.to_string();
    for position in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(position, ',');
    }
    digits
}

/// `1 sample`, `1,200 samples`
pub fn plural(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `1.23 M`, for counts that are estimates.
pub fn rough_count(count: f64) -> String {
    if count < 999.5 { format!("{count:.0}") } else { scaled(count, &["", "k", "M", "G", "T", "P", "E"]) }
}

/// `12.5%`; of a whole of zero, `-`.
pub fn share(part: f64, whole: f64) -> String {
    match 100.0 * part / whole {
        percent if !percent.is_finite() => "-".into(),
        percent if percent > 0.0 && percent < 0.05 => "<0.1%".into(),
        percent if percent.abs() >= 99.95 => format!("{percent:.0}%"),
        percent => format!("{percent:.1}%"),
    }
}

/// `250 ms`, `12.5 s`, `3.20 h`
pub fn duration(seconds: f64) -> String {
    match seconds.abs() {
        0.0 => "0 s".into(),
        ..0.9995 => scaled(seconds * 1e9, &["ns", "µs", "ms"]),
        ..600.0 => format!("{} s", three_digits(seconds)),
        ..7200.0 => format!("{} min", three_digits(seconds / 60.0)),
        _ => format!("{} h", three_digits(seconds / 3600.0)),
    }
}

/// A weight, in its event's unit.
pub fn weight(event: Event, weight: f64) -> String {
    if event == Event::Alloc { bytes(weight) } else { duration(weight / 1e9) }
}

fn scaled(mut value: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value.abs() >= 999.5 && unit + 1 < units.len() {
        value /= 1000.0;
        unit += 1;
    }
    format!("{} {}", three_digits(value), units[unit])
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value.abs() < 99.95) + usize::from(value.abs() < 9.995);
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_three_digits_across_a_change_of_unit() {
        assert_eq!([0.0, 24.0, 0.25, 999_600.0].map(bytes), ["0 B", "24 B", "0.25 B", "1.00 MB"]);
        assert_eq!([0, 512 << 10, (2 << 20) + 16].map(size), ["0 B", "512 KiB", "2,097,168 B"]);
        assert_eq!([999, 1000, 123_456].map(count), ["999", "1,000", "123,456"]);
        assert_eq!([0.25, 12.54, 11_520.0].map(duration), ["250 ms", "12.5 s", "3.20 h"]);
        assert_eq!([share(1.0, 8.0), share(1.0, 1e6), share(0.0, 0.0)], ["12.5%", "<0.1%", "-"]);
    }
}
