//! The cells of a CSV file, which may have been through a spreadsheet.

use std::io::{self, Write};

use csv::{ReaderBuilder, Terminator, WriterBuilder};

use crate::error::{Error, Result};
use crate::files::Location;
use crate::units::MB;

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Table {
    /// The headings first. All are as long as that.
    pub rows: Vec<Vec<String>>,
    /// A tab becomes a comma, since Canvas takes no tabs.
    pub delimiter: u8,
    terminator: Terminator,
    has_byte_order_mark: bool,
}

impl Table {
    pub fn read(file: &Location) -> Result<Self> {
        let bytes = file.read(64 * MB)?;
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        if is_garbled || text.contains('\0') {
            return Err(Error::usage(
                "this is not a CSV file in UTF-8; give the sheet as it was downloaded, or save it as CSV UTF-8",
            ));
        }
        let headings = text.lines().find(|it| it.contains(char::is_alphabetic));
        let uses = |delimiter: &u8| headings.map(|it| it.matches(char::from(*delimiter)).count());
        let commonest = b"\t;,".iter().copied().max_by_key(uses);
        let delimiter = commonest.unwrap_or(b',');
        let mut format = ReaderBuilder::new();
        format.has_headers(false).flexible(true);
        let mut reader = format.delimiter(delimiter).from_reader(text.as_bytes());
        let mut rows = Vec::<Vec<String>>::new();
        for record in reader.records() {
            let record = record.map_err(|cause| Error::usage(cause.to_string()))?;
            if record.iter().any(|it| !it.trim().is_empty()) {
                rows.push(record.iter().map(str::to_owned).collect());
            }
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        (rows.iter_mut()).for_each(|it| it.resize(width, String::new()));
        Ok(Self {
            rows,
            delimiter: if delimiter == b';' { b';' } else { b',' },
            terminator: match text.split_once('\n') {
                Some((line, _)) if line.ends_with('\r') => Terminator::CRLF,
                _ => Terminator::Any(b'\n'),
            },
            has_byte_order_mark: encoding_rs::Encoding::for_bom(&bytes).is_some(),
        })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.has_byte_order_mark {
            out.write_all(BYTE_ORDER_MARK.as_bytes())?;
        }
        let mut format = WriterBuilder::new();
        format.delimiter(self.delimiter).terminator(self.terminator);
        let mut writer = format.from_writer(out);
        (self.rows.iter()).try_for_each(|row| writer.write_record(row))?;
        writer.flush()
    }

    /// The position of the column with this heading, in any letter case.
    pub fn column(&self, heading: &str) -> Option<usize> {
        (self.rows[0].iter()).position(|it| is_same(it, heading))
    }
}

pub fn is_same(cell: &str, text: &str) -> bool {
    cell.trim().to_lowercase() == text.trim().to_lowercase()
}

/// A number with a decimal point or comma. `1,000` could be one or a thousand, and so is none.
pub fn number(cell: &str) -> Option<f64> {
    let cell = cell.trim();
    let (whole, fraction) = cell.rsplit_once(['.', ',']).unwrap_or((cell, "0"));
    let digits = format!("{}.{fraction}", whole.replace(['.', ','], ""));
    let is_plain = digits.bytes().all(|it| it.is_ascii_digit() || it == b'.');
    (is_plain && !whole.is_empty() && fraction.len() != 3).then(|| digits.parse().ok())?
}
