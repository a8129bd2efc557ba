//! UTF-16 to UTF-8, as a stream.

use std::collections::VecDeque;
use std::io::{self, Read};

/// Makes a code unit of two bytes.
pub(crate) type ByteOrder = fn([u8; 2]) -> u16;

pub(crate) struct Utf16<R> {
    source: R,
    unit: ByteOrder,
    /// Bytes that are not yet a whole character, or that start with a broken one.
    undecoded: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<R: Read> Utf16<R> {
    pub(crate) fn new(source: R, unit: ByteOrder) -> Self {
        Self { source, unit, undecoded: Vec::new(), decoded: VecDeque::new() }
    }

    fn decode_whole_characters(&mut self) {
        let units = self.undecoded.as_chunks().0.iter().map(|&pair| (self.unit)(pair));
        let text: String = char::decode_utf16(units).map_while(Result::ok).collect();
        self.undecoded.drain(..2 * text.encode_utf16().count());
        self.decoded = text.into_bytes().into();
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const LONGEST_CHARACTER: usize = 4;
        while self.decoded.is_empty() {
            if self.undecoded.len() >= LONGEST_CHARACTER {
                return Err(io::Error::other("the text is not valid UTF-16"));
            }
            match self.source.read(buffer)? {
                0 if self.undecoded.is_empty() => return Ok(0),
                0 => return Err(io::Error::other("the UTF-16 text ends within a character")),
                count => self.undecoded.extend_from_slice(&buffer[..count]),
            }
            self.decode_whole_characters();
        }
        self.decoded.read(buffer)
    }
}
