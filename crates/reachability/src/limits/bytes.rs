use std::fmt;
use std::ops::{Add, Mul};
use std::str::FromStr;

const PREFIXES: [char; 6] = ['K', 'M', 'G', 'T', 'P', 'E'];

/// An amount of memory. Sums and products saturate, so an estimate cannot overflow.
///
/// It parses from `500M`, `8G`, `1.5 GiB` or a number of bytes; every unit is a power of 1024.
///
/// ```
/// use reachability::Bytes;
///
/// assert_eq!("1.5K".parse(), Ok(Bytes(1536)));
/// assert_eq!(Bytes::of::<u32>(384).to_string(), "1.5 KiB");
/// assert_eq!(Bytes::of::<u32>(u64::MAX), Bytes::MAX);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes(pub u64);

impl Bytes {
    /// Where arithmetic saturates. No budget grants it.
    pub const MAX: Self = Self(u64::MAX);

    /// The size of `count` values of type `T`.
    pub const fn of<T>(count: u64) -> Self {
        Self(count.saturating_mul(size_of::<T>() as u64))
    }
}

impl Add for Bytes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Mul<u64> for Bytes {
    type Output = Self;

    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.checked_ilog(1024).unwrap_or(0) {
            0 => write!(f, "{} bytes", self.0),
            power => {
                let amount = self.0 as f64 / 1024_f64.powi(power as i32);
                write!(f, "{amount:.1} {}iB", PREFIXES[power as usize - 1])
            }
        }
    }
}

/// Text that is no amount of memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an amount of memory such as 500M or 8G")]
pub struct ParseBytesError(String);

impl FromStr for Bytes {
    type Err = ParseBytesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let error = || ParseBytesError(text.to_owned());
        let upper = text.trim().to_ascii_uppercase();
        let digits = upper.find(|c: char| !c.is_ascii_digit() && c != '.');
        let (number, unit) = upper.split_at(digits.unwrap_or(upper.len()));
        let power = match unit.trim_start() {
            "" | "B" => 0,
            unit => {
                let has_prefix = |&prefix| matches!(unit.strip_prefix(prefix), Some("" | "B" | "IB"));
                1 + PREFIXES.iter().position(has_prefix).ok_or_else(error)?
            }
        };
        let number: f64 = number.parse().map_err(|_| error())?;
        Ok(Self((number * 1024_f64.powi(power as i32)) as u64))
    }
}
