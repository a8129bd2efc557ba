use std::fmt;

use serde::de::{Error, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// A whole number of 32 bits, written as `2`, `2.0` or `"2"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whole(pub u32);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor)
    }
}

struct WholeVisitor;

impl Visitor<'_> for WholeVisitor {
    type Value = Whole;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from 0 to {}", u32::MAX)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Whole, E> {
        number.try_into().map(Whole).map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Whole, E> {
        let whole = Some(Whole(number as u32)).filter(|whole| f64::from(whole.0) == number);
        whole.ok_or_else(|| E::invalid_value(Unexpected::Float(number), &self))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Whole, E> {
        text.trim().parse().map(Whole).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }
}

/// The one of `names` that `key` spells, in any case and with any underscores.
pub(super) fn known_name(names: &[&'static str], key: &str) -> Option<&'static str> {
    let key = key.replace('_', "");
    names.iter().copied().find(|name| name.eq_ignore_ascii_case(&key))
}

/// Picks out an object's members that have these names, and refuses one that comes twice.
pub(super) struct KnownMembers(pub(super) &'static [&'static str]);

impl<'de> Visitor<'de> for KnownMembers {
    type Value = Vec<(&'static str, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members = Self::Value::new();
        while let Some((key, value)) = object.next_entry::<String, &RawValue>()? {
            match known_name(self.0, &key) {
                Some(name) if members.iter().any(|member| member.0 == name) => {
                    return Err(Error::duplicate_field(name));
                }
                name => members.extend(name.map(|name| (name, value))),
            }
        }
        Ok(members)
    }
}
