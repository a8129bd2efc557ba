//! Phrases for people.

use std::fmt::{self, Display};

use cops_and_robbers::Variant;

/// `1 cop`, `2 cops`.
pub(crate) fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{count} {noun}{}", if count == 1.into() { "" } else { "s" }))
}

/// The rules as `--rules` takes them, and never empty.
pub(crate) fn rules_name(rules: Variant) -> String {
    if rules == Variant::CLASSIC { "classic".into() } else { rules.to_string() }
}
