//! Keeps users' labels from acting on what shows them.

use std::borrow::Cow;

/// Spells out the characters that would steer a terminal or reorder a line. Tabs and line ends stay.
pub(super) fn controls(text: &str) -> Cow<'_, str> {
    let steers = |c: char| match c {
        '\n' | '\t' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => c.is_control(),
    };
    let is_plain_ascii = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n'));
    if is_plain_ascii || !text.contains(steers) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if steers(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    escaped.into()
}

/// Marks as text, with an apostrophe, what a spreadsheet would run as a formula.
pub(super) fn formula(cell: String) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']);
    if is_formula && !cell.parse().is_ok_and(f64::is_finite) { format!("'{cell}") } else { cell }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_spelled_out() {
        assert_eq!(controls("a\x1b[2J\r\u{9b}\u{202e}\té\n"), "a\\u{1b}[2J\\r\\u{9b}\\u{202e}\té\n");
    }

    #[test]
    fn formulas_become_text_and_numbers_stay() {
        let cells = ["=1+1", " @x", "-2+3", "-inf", "-2", "a=b"].map(|cell| formula(cell.into()));
        assert_eq!(cells, ["'=1+1", "' @x", "'-2+3", "'-inf", "-2", "a=b"]);
    }
}
