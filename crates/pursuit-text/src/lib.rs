//! Text decoding for pursuit's readers: gzip, byte-order marks, UTF-16 and line numbers.
