//! Tells compression and encoding from the first bytes.

use std::io::{self, Cursor, ErrorKind, Read};

use flate2::read::MultiGzDecoder;

use crate::utf16::{ByteOrder, Utf16};
use crate::{TextError, line_at};

pub(crate) type Source<'a> = Box<dyn Read + Send + 'a>;

const GZIP: &[u8] = b"\x1F\x8B";
const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";
const UNSUPPORTED: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save it as CSV"),
    (b"\xD0\xCF\x11\xE0", "an Office document; save it as CSV"),
    (b"\xFD7zXZ", "compressed with xz; pipe it through `xz -dc`"),
    (b"\x28\xB5\x2F\xFD", "compressed with zstd; pipe it through `zstd -dc`"),
    (b"BZh91AY&SY", "compressed with bzip2; pipe it through `bzip2 -dc`"),
    (b"\xFF\xFE\0\0", "UTF-32; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "UTF-32; save it as UTF-8"),
];

/// Wraps `source` so that it yields uncompressed 8-bit text without a byte-order mark.
pub(crate) fn decode(mut source: Source<'_>) -> io::Result<Source<'_>> {
    let mut head = read_head(&mut source)?;
    // A download is sometimes compressed a second time on its way.
    for _ in 0..2 {
        if head.starts_with(GZIP) {
            source = Box::new(Gzip(MultiGzDecoder::new(Cursor::new(head).chain(source))));
            head = read_head(&mut source)?;
        }
    }
    if let Some((_, what)) = UNSUPPORTED.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(io::Error::other(format!("the input is {what}")));
    }
    let (mark, unit): (usize, Option<ByteOrder>) = match head[..] {
        [0xFF, 0xFE, ..] => (2, Some(u16::from_le_bytes)),
        [0xFE, 0xFF, ..] => (2, Some(u16::from_be_bytes)),
        _ if head.starts_with(UTF8_MARK) => (UTF8_MARK.len(), None),
        _ if zeros_mark_utf16(&head, 1) => (0, Some(u16::from_le_bytes)),
        _ if zeros_mark_utf16(&head, 0) => (0, Some(u16::from_be_bytes)),
        _ => (0, None),
    };
    let text = Cursor::new(head.split_off(mark)).chain(source);
    Ok(match unit {
        Some(unit) => Box::new(Utf16::new(text, unit)),
        None => Box::new(text),
    })
}

/// Reads enough to tell the encoding, and never waits for more: a pipe may be slow.
fn read_head(source: &mut Source<'_>) -> io::Result<Vec<u8>> {
    let magics = UNSUPPORTED.iter().map(|&(magic, _)| magic).chain([UTF8_MARK]);
    let mut head = Vec::new();
    let mut block = [0; 512];
    while head.len() < 2 || magics.clone().any(|m| m.len() > head.len() && m.starts_with(&head)) {
        match read_some(source, &mut block)? {
            0 => break,
            count => head.extend_from_slice(&block[..count]),
        }
    }
    Ok(head)
}

/// One read, which a signal does not end.
pub(crate) fn read_some(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Digits, separators and line ends in UTF-16 all have their zero byte on one `side`.
fn zeros_mark_utf16(head: &[u8], side: usize) -> bool {
    let (units, _) = head.as_chunks::<2>();
    let zeros = |side: usize| units.iter().filter(|unit| unit[side] == 0).count();
    zeros(side) > units.len() / 4 && zeros(side) > 4 * zeros(1 - side)
}

/// Words the decompressor's errors for users.
struct Gzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => io::Error::other("the gzip data is cut short"),
            ErrorKind::InvalidInput | ErrorKind::InvalidData => {
                io::Error::other(format!("the gzip data is damaged ({error})"))
            }
            _ => error,
        })
    }
}

/// Reads UTF-8, or else Windows-1252, in which spreadsheets still save CSV.
///
/// A mixture is refused, since one name could then be spelt in two ways.
pub(crate) fn into_string(bytes: Vec<u8>) -> Result<String, TextError> {
    String::from_utf8(bytes).or_else(|error| {
        let bytes = error.as_bytes();
        if bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()) {
            return Ok(bytes.iter().map(|&byte| windows_1252(byte)).collect());
        }
        let line = line_at(bytes, error.utf8_error().valid_up_to());
        Err(TextError::invalid(line, "the text is not valid UTF-8; save it as UTF-8"))
    })
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    let special = byte.checked_sub(0x80).and_then(|at| FROM_0X80.chars().nth(at.into()));
    special.unwrap_or(byte.into())
}
