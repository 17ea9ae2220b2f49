//! Names each student's page or folder so that it is allowed, and their own, on Windows and on a Mac too.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use crate::grade::Student;
use crate::text::printable_line;

/// In bytes, of a name and again of an id.
const LONGEST: usize = 110;

/// `NAME`, or `NAME_ID`.
pub fn file_stems(students: &[Student]) -> Vec<(&Student, String)> {
    // Not by rank, or a regrade could give a page's name to someone else.
    let mut students = Vec::from_iter(students);
    students.sort_by_key(|it| (&it.person.name, it.id()));
    let mut taken = HashSet::new();
    let mut name_for = |student: &Student| {
        let mut stem = harmless(&student.person.name);
        if let Some(id) = student.id_worth_showing() {
            stem = format!("{stem}_{}", harmless(id));
        }
        let mut name = stem.clone();
        let mut copies = 1;
        while !taken.insert(name.nfc().collect::<String>().to_lowercase()) {
            copies += 1;
            name = format!("{stem} ({copies})");
        }
        name
    };
    students.into_iter().map(|it| (it, name_for(it))).collect()
}

pub fn harmless(name: &str) -> String {
    let name = printable_line(name).replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_");
    let name = &name[..name.floor_char_boundary(LONGEST)];
    match name.is_empty() || name.starts_with(['.', '-']) || is_windows_device(name) {
        true => format!("_{name}"),
        false => name.to_owned(),
    }
}

/// Windows keeps these names for itself, whatever follows a dot.
fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_lowercase();
    let port = stem.strip_suffix(|it| matches!(it, '1'..='9'));
    matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_windows_or_a_shell_would_misread_is_changed() {
        let names = ["Con", "com1.b", "Conor", "-rf", "a/b"].map(harmless);
        assert_eq!(names, ["_Con", "_com1.b", "Conor", "_-rf", "a_b"]);
    }
}
