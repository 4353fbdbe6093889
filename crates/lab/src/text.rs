//! Numbers, lists and other people's names, as text.

use std::fmt::Display;

const LONGEST_LIST: usize = 12;

/// `text` with nothing in it that a terminal would act on, or that XML forbids.
pub(crate) fn plain(text: &str) -> String {
    let is_unsafe = |each: char| each.is_control() || matches!(each, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unsafe, "\u{fffd}")
}

/// A whole number with commas between the thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// A number that is not negative, to three significant digits or as a whole number.
pub(crate) fn rounded(number: f64) -> String {
    match number {
        0.0 => "0".to_owned(),
        ..9.995 => format!(
            "{number:.*}",
            (2.0 - (number * 1.0005).log10().floor()).clamp(2.0, 6.0) as usize
        ),
        ..99.95 => format!("{number:.1}"),
        _ => grouped(number.round() as u64),
    }
}

/// Seconds in the unit that suits them. Infinity stands for a time-out.
pub(crate) fn duration(seconds: f64) -> String {
    match seconds {
        f64::INFINITY => "timeout".to_owned(),
        ..999.5e-9 => format!("{:.0} ns", seconds * 1e9),
        ..999.5e-6 => format!("{} µs", rounded(seconds * 1e6)),
        ..0.9995 => format!("{} ms", rounded(seconds * 1e3)),
        _ => format!("{} s", rounded(seconds)),
    }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.*}%", usize::from(share.abs() < 0.0995), share * 100.0)
}

pub(crate) fn puzzles(count: usize) -> String {
    counted(count, "puzzle")
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "a, b and c", for `items` that number `count`. A long list ends with how many more there are.
pub(crate) fn list(items: impl Iterator<Item = impl Display>, count: usize) -> String {
    let mut words: Vec<_> = items.take(LONGEST_LIST).map(|item| item.to_string()).collect();
    if count > words.len() {
        words.push(format!("{} more", grouped(count - words.len())));
    }
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}

/// The first of each value, in order.
pub(crate) fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits_across_each_boundary() {
        assert_eq!(
            [7, 999, 1_000, 48_766, 1_234_567].map(grouped),
            ["7", "999", "1,000", "48,766", "1,234,567"]
        );
        assert_eq!(
            [0.01234, 1.0, 9.996, 99.96, 1234.5].map(rounded),
            ["0.0123", "1.00", "10.0", "100", "1,235"]
        );
        assert_eq!(
            [2.4e-7, 0.9996e-6, 1.5e-3, 12.0].map(duration),
            ["240 ns", "1.00 µs", "1.50 ms", "12.0 s"]
        );
    }

    #[test]
    fn a_long_list_is_cut_short() {
        assert_eq!(list(1..=1, 1), "1");
        assert_eq!(list(1..=3, 3), "1, 2 and 3");
        assert!(list(1.., 5_000).ends_with("11, 12 and 4,988 more"));
    }
}
