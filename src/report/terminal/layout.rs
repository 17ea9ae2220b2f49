//! Tables and labelled blocks.

use unicode_width::UnicodeWidthStr;

use super::style::{green, red};
use crate::files::Content;
use crate::text::printable;
use crate::units::counted;

const LABEL_WIDTH: usize = 11;

/// Lines up cells that are already safe to print. The columns in `numeric` go to the right.
pub fn table(rows: &[Vec<String>], numeric: &[usize]) -> String {
    let width = |cell: &String| anstream::adapter::strip_str(cell).to_string().width();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (at, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths[at] = width(cell).max(widths[at]);
    }
    let padded = |(at, cell): (usize, &String)| {
        let padding = " ".repeat(widths[at] - width(cell));
        match numeric.contains(&at) {
            true => format!("{padding}{cell}  "),
            false => format!("{cell}{padding}  "),
        }
    };
    let lines = rows.iter().map(|row| row.iter().enumerate().map(padded));
    lines.map(|cells| ended(cells.collect())).collect()
}

/// Without the spaces at its end, and with a line end.
pub fn ended(line: String) -> String {
    line.trim_end().to_owned() + "\n"
}

pub fn header(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|&title| title.to_owned()).collect()
}

/// Untrusted text, with every line moved in by `depth` spaces.
pub fn indented(depth: usize, text: &str) -> String {
    let indent = |line| ended(format!("{:depth$}{line}", ""));
    printable(text).lines().map(indent).collect()
}

/// Untrusted text with a label beside its first line. Empty text gives nothing.
pub fn labelled(depth: usize, label: &str, text: &str) -> String {
    let body = printable(text);
    let lines = body.lines().enumerate().map(|(at, line)| {
        let line = match (label, line.get(..2)) {
            ("diff", Some("- ")) => green(line),
            ("diff", Some("+ ")) => red(line),
            _ => line.to_owned(),
        };
        let label = if at == 0 { label } else { "" };
        ended(format!("{:depth$}{label:LABEL_WIDTH$}{line}", ""))
    });
    lines.collect()
}

/// The start of an input or an output, never empty.
pub fn glimpse(content: &Content) -> String {
    content.glimpse(24, 100)
}

/// The first `most` of the blocks, or all with `--verbose`.
pub fn at_most(most: usize, verbose: bool, blocks: impl Iterator<Item = String>) -> String {
    let mut blocks = blocks.fuse();
    let text = String::from_iter((&mut blocks).take(if verbose { usize::MAX } else { most }));
    match blocks.count() {
        0 => text,
        more => format!("{text}and {more} more; --verbose lists them\n"),
    }
}

/// Each count that is not 0, with its noun.
pub fn counts(counts: &[(usize, &str)]) -> Vec<String> {
    let found = counts.iter().filter(|(count, _)| *count > 0);
    found.map(|&(count, noun)| counted(count, noun)).collect()
}
