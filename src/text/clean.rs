//! Undoes what editors and shells do to a text file: byte order marks, UTF-16, CR.

use std::io::{self, BufRead, BufReader, Read, Write};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

const BLOCK: usize = 64 * 1024;

/// Copies a test file with LF line ends, a final newline and no BOM, UTF-16 becoming UTF-8.
/// Every other byte stays: a test need not be UTF-8.
pub fn copy_clean(source: impl Read, target: &mut impl Write) -> io::Result<()> {
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    let mut decoded = BufReader::with_capacity(BLOCK, decoded);
    let mut cleaned = Vec::new();
    let mut previous = b'\n';
    // A run of CRs waits for the next byte: with an LF it is one line end, converted once or more.
    let mut returns = 0;
    while let block @ [_, ..] = decoded.fill_buf()? {
        cleaned.clear();
        for &byte in block {
            match byte {
                b'\r' => returns += 1,
                _ if returns == 0 || byte == b'\n' => {
                    returns = 0;
                    cleaned.push(byte);
                }
                _ => {
                    target.write_all(&cleaned)?;
                    write_newlines(std::mem::take(&mut returns), target)?;
                    cleaned.clear();
                    cleaned.push(byte);
                }
            }
            previous = byte;
        }
        target.write_all(&cleaned)?;
        let length = block.len();
        decoded.consume(length);
    }
    write_newlines(returns.max((previous != b'\n').into()), target)
}

fn write_newlines(count: u64, target: &mut impl Write) -> io::Result<()> {
    (0..count).try_for_each(|_| target.write_all(b"\n"))
}

/// Whether `copy_clean` would change nothing.
pub fn is_clean(mut source: impl BufRead) -> io::Result<bool> {
    if Encoding::for_bom(source.fill_buf()?).is_some() {
        return Ok(false);
    }
    let mut last = b'\n';
    while let block @ &[.., end] = source.fill_buf()? {
        if block.contains(&b'\r') {
            return Ok(false);
        }
        last = end;
        let length = block.len();
        source.consume(length);
    }
    Ok(last == b'\n')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cleaned(bytes: &[u8]) -> Vec<u8> {
        let mut target = Vec::new();
        copy_clean(bytes, &mut target).unwrap();
        assert_eq!(is_clean(bytes).unwrap(), target == bytes, "{bytes:?}");
        target
    }

    #[test]
    fn every_way_to_save_a_test_gives_the_same_bytes() {
        let forms: [&[u8]; 8] = [
            b"1\r\r\nw\r\r\n",
            b"1\nw\n",
            b"1\nw",
            b"1\r\nw\r\n",
            b"1\rw\r",
            b"\xef\xbb\xbf1\nw\n",
            b"\xff\xfe1\0\r\0\n\0w\0",
            b"\xfe\xff\x001\0\n\0w",
        ];
        for form in forms {
            assert_eq!(cleaned(form), b"1\nw\n", "{form:?}");
        }
    }

    #[test]
    fn spaces_blank_lines_and_other_bytes_are_data() {
        for form in [&b""[..], b"0 \n\n", b"\xc4\xe3\n"] {
            assert_eq!(cleaned(form), form);
        }
        assert_eq!(cleaned(b"0\r\r1\r\n\r\n2\r\r"), b"0\n\n1\n\n2\n\n");
    }
}
