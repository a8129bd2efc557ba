//! A guard for recursive parsers.

use crate::{MAX_DEPTH, TextError, line_at};

/// Refuses JSON-like text whose `[`, `{` and `(` nest deeper than [`MAX_DEPTH`].
///
/// Brackets within double quotes do not count. Whether brackets match is left to the parser.
///
/// ```
/// assert!(pursuit_text::check_nesting("[[1], [2]]").is_ok());
/// assert!(pursuit_text::check_nesting("[".repeat(1000)).unwrap_err().is_limit());
/// ```
pub fn check_nesting(text: impl AsRef<[u8]>) -> Result<(), TextError> {
    let text = text.as_ref();
    let mut depth = 0_usize;
    let mut quoted = false;
    let mut bytes = text.iter().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match (quoted, byte) {
            (_, b'"') => quoted = !quoted,
            (true, b'\\') => drop(bytes.next()),
            (false, b'[' | b'{' | b'(') if depth == MAX_DEPTH => {
                return Err(TextError::too_deep(line_at(text, offset)));
            }
            (false, b'[' | b'{' | b'(') => depth += 1,
            (false, b']' | b'}' | b')') => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}
