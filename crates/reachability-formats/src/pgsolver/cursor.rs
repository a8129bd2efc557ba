//! The tokens of a PGSolver file.

/// A place in a text that ends in a line end.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) rest: &'a [u8],
    pub(super) line: u64,
}

impl Cursor<'_> {
    /// Skips white space, and gives the byte after it.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Option<u8> {
        loop {
            match self.rest {
                [byte @ b'!'..=b'~', ..] => return Some(*byte),
                [b' ' | b'\t' | b'\x0C', rest @ ..] | [0xC2, 0xA0, rest @ ..] => self.rest = rest,
                [b'\n', rest @ ..] => (self.rest, self.line) = (rest, self.line + 1),
                other => return other.first().copied(),
            }
        }
    }

    /// Takes `token` if it comes next.
    #[inline(always)]
    pub(super) fn take(&mut self, token: &[u8]) -> bool {
        self.peek();
        self.take_adjacent(token)
    }

    /// Takes `token` if it comes next with no space before it.
    #[inline(always)]
    pub(super) fn take_adjacent(&mut self, token: &[u8]) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    /// Takes a number if one comes next. One that is too large for 64 bits saturates.
    #[inline(always)]
    pub(super) fn number(&mut self) -> Option<u64> {
        if let Some((value, digits)) = self.rest.first_chunk().and_then(|&bytes| short_number(bytes)) {
            self.rest = &self.rest[digits..];
            return Some(value);
        }
        let value;
        (value, *self) = self.any_number();
        value
    }

    /// As [`number`](Self::number), and quicker for a single digit with a space on each side.
    #[inline(always)]
    pub(super) fn small_number(&mut self) -> Option<u64> {
        if let [b' ', digit @ b'0'..=b'9', b' ', ..] = self.rest {
            self.rest = &self.rest[2..];
            return Some(u64::from(digit - b'0'));
        }
        self.peek();
        self.number()
    }

    /// By value, so that the caller's cursor can stay in registers.
    #[cold]
    fn any_number(mut self) -> (Option<u64>, Self) {
        self.peek();
        let digits;
        (digits, self.rest) =
            self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let append =
            |value: u64, digit: &u8| value.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
        ((!digits.is_empty()).then(|| digits.iter().fold(0, append)), self)
    }
}

/// The value and length of the one to eight digits that `bytes` begin with, without a branch for each.
#[inline(always)]
fn short_number([bytes @ .., ninth]: [u8; 9]) -> Option<(u64, usize)> {
    const EACH: u64 = u64::MAX / 0xFF;
    let values = u64::from_le_bytes(bytes) ^ (EACH * 0x30);
    // A byte above 9 gets its top bit set. A carry out of it can only disturb later bytes.
    let not_digits = (values.wrapping_add(EACH * 0x76) | values) & (EACH * 0x80);
    let digits = not_digits.trailing_zeros() as usize / 8;
    if digits == 0 || digits == 8 && ninth.is_ascii_digit() {
        return None;
    }
    // With the digits shifted to the end, neighbours are merged into pairs, then fours, then the eight.
    let singles = values << (64 - 8 * digits);
    let pairs = (singles.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32, digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_numbers_are_read_as_the_standard_library_reads_them() {
        let numbers = (0..40).map(|power| 3_u64.pow(power)).chain((0..19).map(|power| 10_u64.pow(power) - 1));
        for digits in numbers.flat_map(|number| [format!("{number}"), format!("00{number}")]) {
            for after in (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit()) {
                let text = [digits.as_bytes(), &[after], b"12345678"].concat();
                let mut cursor = Cursor { rest: &text, line: 1 };
                assert_eq!((cursor.number(), cursor.rest.len()), (digits.parse().ok(), 9));
            }
        }
    }
}
