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
    pub has_semicolons: bool,
    has_byte_order_mark: bool,
    has_crlf: bool,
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
        let delimiter = [b'\t', b';', b',']
            .into_iter()
            .max_by_key(uses)
            .unwrap_or(b',');
        let mut reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut rows = Vec::<Vec<String>>::new();
        for record in reader.records() {
            let record = record.map_err(|cause| Error::usage(cause.to_string()))?;
            if record.iter().any(|it| !it.trim().is_empty()) {
                rows.push(record.iter().map(str::to_owned).collect());
            }
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        rows.iter_mut()
            .for_each(|it| it.resize(width, String::new()));
        Ok(Self {
            rows,
            has_semicolons: delimiter == b';',
            has_byte_order_mark: encoding_rs::Encoding::for_bom(&bytes).is_some(),
            has_crlf: text.split_once('\n').is_some_and(|it| it.0.ends_with('\r')),
        })
    }

    /// Tabs become commas, since Canvas takes no tabs.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.has_byte_order_mark {
            out.write_all(BYTE_ORDER_MARK.as_bytes())?;
        }
        let mut writer = WriterBuilder::new()
            .delimiter(if self.has_semicolons { b';' } else { b',' })
            .terminator(if self.has_crlf {
                Terminator::CRLF
            } else {
                Terminator::Any(b'\n')
            })
            .from_writer(out);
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
    let (whole, fraction) = cell
        .trim()
        .rsplit_once(['.', ','])
        .unwrap_or((cell.trim(), "0"));
    let digits = format!("{}.{fraction}", whole.replace(['.', ','], ""));
    let is_plain = digits.bytes().all(|it| it.is_ascii_digit() || it == b'.');
    (is_plain && !whole.is_empty() && fraction.len() != 3).then(|| digits.parse().ok())?
}
