//! JSON to [`Value`]s.

use std::cell::Cell;
use std::{fmt, io, iter};

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Shape, Value};
use crate::ReadError;

pub(super) fn parse(text: &str) -> Result<Vec<Value>, ReadError> {
    let line = Cell::new(1);
    let mut json = serde_json::Deserializer::from_reader(Counted { rest: text.as_bytes(), line: &line });
    let values = iter::from_fn(|| json.end().is_err().then(|| Located(&line).deserialize(&mut json)));
    values.collect::<Result<_, _>>().map_err(|error| {
        let place = format!(" at line {} column", error.line());
        let cause = error.to_string().replace(&place, " at column");
        ReadError::invalid(error.line() as u64, format!("bad JSON: {cause}"))
    })
}

/// serde gives a visitor no position. But the parser takes a byte at a time, so its source knows.
struct Counted<'a> {
    rest: &'a [u8],
    line: &'a Cell<u64>,
}

impl io::Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(slot), Some((&byte, rest))) = (buffer.first_mut(), self.rest.split_first()) else {
            return Ok(0);
        };
        (*slot, self.rest) = (byte, rest);
        self.line.update(|line| line + u64::from(byte == b'\n'));
        Ok(1)
    }
}

/// Reads any value, and notes the line on which it starts.
#[derive(Clone, Copy)]
struct Located<'a>(&'a Cell<u64>);

impl<'de> DeserializeSeed<'de> for Located<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl Located<'_> {
    fn scalar<E>(self, text: impl ToString) -> Result<Value, E> {
        Ok(Value { line: self.0.get(), shape: Shape::Scalar(text.to_string()) })
    }
}

impl<'de> Visitor<'de> for Located<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value { line: self.0.get(), shape: Shape::Null })
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        self.scalar(truth)
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        self.scalar(number)
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        self.scalar(number)
    }

    /// Integers past 64 bits arrive here rounded, so that two vertices could merge. The error
    /// hands the text over to the Python parser, which keeps numbers as they are written.
    fn visit_f64<E: serde::de::Error>(self, number: f64) -> Result<Value, E> {
        if number.abs() >= i64::MAX as f64 {
            return Err(E::custom("a number is too large"));
        }
        self.scalar(format!("{number:?}").trim_end_matches(".0"))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        self.scalar(text)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let line = self.0.get();
        let items = iter::from_fn(|| list.next_element_seed(self).transpose());
        Ok(Value { line, shape: Shape::List(items.collect::<Result<_, _>>()?) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let line = self.0.get();
        let entries = iter::from_fn(|| map.next_entry_seed(self, self).transpose());
        Ok(Value { line, shape: Shape::Map(entries.collect::<Result<_, _>>()?) })
    }
}
