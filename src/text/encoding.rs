//! Turns bytes into text, and back.
//!
//! encoding_rs does the work. A file with no byte order mark is read in the first encoding that it
//! fits. Stored sources and zips depend on that order, so it must not change.

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads a source, a settings file or a file name, and gives it LF line ends.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_of(bytes).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let fits = |it: &&'static Encoding| !it.decode_without_bom_handling(bytes).1;
    (Encoding::for_bom(bytes).map(|(marked, _)| marked))
        .or_else(|| unmarked_utf16(bytes))
        .or_else(|| [UTF_8, GB18030].into_iter().find(fits))
        .unwrap_or(WINDOWS_1252)
}

/// UTF-16 without a BOM shows itself by starting with ASCII text in every other byte.
pub(super) fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let ascii_at = |offset: usize| {
        let mut pairs = bytes.chunks_exact(2).take(8);
        bytes.len() >= 4 && pairs.all(|pair| is_text(pair[offset]) && pair[1 - offset] == 0)
    };
    (ascii_at(0).then_some(UTF_16LE)).or(ascii_at(1).then_some(UTF_16BE))
}

/// GBK or Windows-1252.
#[derive(Clone, Copy)]
pub struct LegacyEncoding(&'static Encoding);

impl LegacyEncoding {
    pub const ALL: [Self; 2] = [Self(GB18030), Self(WINDOWS_1252)];

    /// The one that `decode` takes these bytes to be in, if any.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let encoding = encoding_of(bytes);
        Self::ALL.into_iter().find(|it| it.0 == encoding)
    }

    /// As Java and Python know it.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Puts what is UTF-8 into this encoding, and leaves other bytes as they are.
    pub fn recode(self, bytes: &[u8]) -> Vec<u8> {
        let chunks = bytes.utf8_chunks();
        let recoded = chunks.flat_map(|it| [&self.0.encode(it.valid()).0, it.invalid()].concat());
        recoded.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gbk_and_latin_text_decode() {
        let table: [(&[u8], &str); 6] = [
            (b"\xc4\xe3\xba\xc3\r\n", "你好\n"),
            (b"a\xc4\xe3", "a你"),
            (b"a\xe9\x67", "a間"),
            (b"\x95\x72\xe9\x67.cpp", "時間.cpp"),
            (b"caf\xe9\n", "café\n"),
            (b"\xab%s\xbb ", "«%s» "),
        ];
        for (bytes, text) in table {
            assert_eq!(decode(bytes), text);
            assert!(LegacyEncoding::of(bytes).is_some());
        }
        for unicode in ["café".as_bytes(), b"\xff\xfe\xe9\0"] {
            assert!(LegacyEncoding::of(unicode).is_none());
        }
    }
}
