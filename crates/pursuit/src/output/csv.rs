//! A row's JSON object as a CSV record, so that both have the same keys and values.

use std::borrow::Cow;
use std::io;

use indexmap::IndexMap;
use serde_json::value::RawValue;

use super::escape;

/// CSV records, and the header that goes with them.
#[derive(Debug)]
pub(super) struct Records {
    header: Vec<u8>,
    writer: csv::Writer<Vec<u8>>,
}

impl Records {
    pub(super) fn new() -> Self {
        Self { header: Vec::new(), writer: csv::Writer::from_writer(Vec::new()) }
    }

    pub(super) fn push(&mut self, json: &str) -> io::Result<()> {
        let object: IndexMap<&str, &RawValue> = serde_json::from_str(json)?;
        if self.header.is_empty() {
            self.header = (object.keys().copied().collect::<Vec<_>>().join(",") + "\n").into();
        }
        for value in object.values() {
            self.writer.write_field(cell(value.get())?.as_bytes())?;
        }
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    /// The header and the records.
    pub(super) fn finish(self) -> io::Result<(Vec<u8>, Vec<u8>)> {
        Ok((self.header, self.writer.into_inner().map_err(csv::IntoInnerError::into_error)?))
    }
}

/// A list stays JSON, the one spelling in which no label can be taken for a separator.
fn cell(json: &str) -> io::Result<Cow<'_, str>> {
    Ok(match json {
        "null" => "".into(),
        _ if json.starts_with('"') => escape::formula(serde_json::from_str(json)?).into(),
        _ => json.into(),
    })
}
