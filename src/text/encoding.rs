//! Turns bytes into text. Nothing is guessed: a file is UTF-8, or what its byte order mark says,
//! or what the user says.

use std::str::FromStr;

use encoding_rs::UTF_8;

/// What the user's files are in, where they are not in UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// To state it is to say that bytes which are not UTF-8 are meant as they are.
    pub const UTF_8: Self = Self(&encoding_rs::UTF_8_INIT);
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let found = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let advice = "expected an encoding, as in gbk, windows-1252, big5 or utf-8";
        found.map(Self).ok_or(advice)
    }
}

/// With LF line ends. Bytes that are no text become U+FFFD.
pub fn decode_as(bytes: &[u8], stated: Option<Encoding>) -> String {
    let encoding = stated.filter(|_| !is_utf8(bytes)).map_or(UTF_8, |it| it.0);
    let (text, ..) = encoding.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub fn decode(bytes: &[u8]) -> String {
    decode_as(bytes, None)
}

/// No text has a zero byte, and UTF-16 has many.
pub fn is_utf8(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() && !bytes.contains(&0)
}

/// Whether text was decoded in an encoding that it is not in.
pub fn is_garbled(text: &str) -> bool {
    text.contains([char::REPLACEMENT_CHARACTER, '\0'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stated_encoding_is_for_the_files_that_do_not_tell_their_own() {
        let table: [(&[u8], &str, &str); 6] = [
            (b"\xc4\xe3\xba\xc3\r\n", "gbk", "你好\n"),
            (b"M\xe9dia", "gbk", "M閐ia"),
            (b"M\xe9dia", "windows-1252", "Média"),
            ("Média".as_bytes(), "gbk", "Média"),
            (b"\xff\xfe\xe9\0", "gbk", "é"),
            (b"1\0\r\0\n\0", "utf-16le", "1\n"),
        ];
        for (bytes, label, text) in table {
            assert_eq!(decode_as(bytes, label.parse().ok()), text);
        }
        assert_eq!(decode(b"M\xe9dia"), "M\u{fffd}dia");
    }
}
