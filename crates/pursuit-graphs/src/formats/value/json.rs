//! JSON to [`Value`]s.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Value, Values};
use crate::ReadError;
use crate::formats::LineCounter;

pub(super) fn parse(text: &str) -> Result<Values, ReadError> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter();
    let mut lines = LineCounter::new(text);
    let mut values = Vec::new();
    loop {
        let line = lines.line_at(text.len() - text[stream.byte_offset()..].trim_start().len());
        match stream.next() {
            None => return Ok(values),
            Some(Ok(value)) => values.push((line, value)),
            Some(Err(error)) => {
                let place = format!(" at line {} column", error.line());
                let cause = error.to_string().replace(&place, " at column");
                return Err(ReadError::invalid(error.line() as u64, format!("bad JSON: {cause}")));
            }
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::Scalar(truth.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Scalar(number.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Scalar(number.to_string()))
    }

    /// Integers past 64 bits arrive here rounded, so that two vertices could merge. The error
    /// hands the text over to the Python parser, which keeps numbers as they are written.
    fn visit_f64<E: serde::de::Error>(self, number: f64) -> Result<Value, E> {
        if number.abs() >= i64::MAX as f64 {
            return Err(E::custom("a number is too large"));
        }
        Ok(Value::Scalar(format!("{number:?}").trim_end_matches(".0").into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Scalar(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Value::Map)
    }
}
