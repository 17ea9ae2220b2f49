//! The files of one build, as the compiler gets them.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::files::{Content, Location};
use crate::language::Family;
use crate::text::{self, Encoding};
use crate::units::MB;

pub const LARGEST_SOURCE: u64 = 4 * MB;
/// A script that is started in place of the first file, if it is there.
pub const LAUNCHER: &str = "_minijudge.py";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    /// Named in the compile command.
    Compiled,
    /// The source of a header, to be compiled only if the linker misses something.
    Spare,
    /// Only there to be included or imported.
    #[default]
    Offered,
}

#[derive(Clone, Default)]
pub struct SourceFile {
    /// Its path in the build's folder.
    pub name: String,
    pub origin: Location,
    /// The origin with no link in its path.
    pub real: Option<PathBuf>,
    pub text: String,
    /// Set for data, which is copied as it is.
    pub bytes: Option<Vec<u8>>,
    pub purpose: Purpose,
    /// The bytes that each U+FFFD in `text` stands for, if its encoding is not known.
    undecoded: Vec<Vec<u8>>,
}

impl SourceFile {
    pub fn read(origin: &Location, name: String, stated: Option<Encoding>) -> Result<Self> {
        let bytes = origin.read(LARGEST_SOURCE)?;
        let invalid = bytes.utf8_chunks().map(|it| it.invalid().to_vec());
        Ok(Self {
            undecoded: invalid.filter(|it| !it.is_empty()).collect(),
            name,
            origin: origin.clone(),
            real: origin.path().canonicalize().ok(),
            text: text::decode_as(&bytes, stated),
            ..Self::default()
        })
    }

    /// It has no text, so nothing in it is followed or repaired.
    pub fn generated(origin: &Location, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.to_owned(),
            origin: origin.clone(),
            bytes: Some(bytes.into()),
            ..Self::default()
        }
    }

    /// The text with those bytes put back, as a real judge's compiler would get them.
    fn as_bytes(&self) -> Vec<u8> {
        let pieces = Vec::from_iter(self.text.split(char::REPLACEMENT_CHARACTER));
        if pieces.len() != self.undecoded.len() + 1 {
            return self.text.clone().into_bytes();
        }
        let rest = self.undecoded.iter().zip(&pieces[1..]);
        let rest = rest.flat_map(|(bytes, piece)| bytes.iter().copied().chain(piece.bytes()));
        pieces[0].bytes().chain(rest).collect()
    }

    pub fn stem(&self) -> &str {
        let stem = Path::new(&self.name).file_stem();
        stem.and_then(|it| it.to_str()).unwrap_or_default()
    }

    pub fn is_compiled(&self) -> bool {
        self.purpose == Purpose::Compiled
    }

    /// The path of `name` in the build's folder, were it beside this file.
    pub fn beside(&self, name: &str) -> String {
        match self.name.rsplit_once('/') {
            Some((folder, _)) => format!("{folder}/{name}"),
            None => name.to_owned(),
        }
    }

    /// The relative path by which this file reaches another of the build.
    pub fn way_to(&self, name: &str) -> String {
        "../".repeat(self.name.matches('/').count()) + name
    }
}

#[derive(Clone, Default)]
pub struct SourceSet {
    /// The first is the author's main file.
    pub files: Vec<SourceFile>,
    /// The text of the file that was named, before its includes were pointed at their copies.
    pub as_written: String,
    /// How many, at the end, are there only because they have a name that the program uses.
    pub neighbours: usize,
    /// Java's entry point.
    pub main_class: String,
    pub family: Family,
    /// The position of the teacher's `main`, which then starts the program.
    pub driver: Option<usize>,
    /// Put in the folder where the program runs.
    pub data: Vec<(String, Content)>,
    /// Data that the program names, and that lies beside its source.
    pub left_behind: Option<Location>,
    /// A header's source that the program may not have.
    pub withheld: Option<Location>,
    /// Why the program may lack something through no fault of its own.
    pub doubt: Option<String>,
}

impl SourceSet {
    pub fn named(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| file.name == name)
    }

    pub fn main(&self) -> &SourceFile {
        &self.files[0]
    }

    pub fn compiled(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().filter(|file| file.is_compiled())
    }

    /// The name and the bytes of each file, for the compiler.
    pub fn contents(&self) -> Vec<(String, Vec<u8>)> {
        // Other languages take only Unicode.
        let has_byte_literals = matches!(self.family, Family::C | Family::Cpp | Family::Other);
        let content = |file: &SourceFile| match &file.bytes {
            Some(bytes) => bytes.clone(),
            None if has_byte_literals => file.as_bytes(),
            None => file.text.clone().into_bytes(),
        };
        let named = |file: &SourceFile| (file.name.clone(), content(file));
        self.files.iter().map(named).collect()
    }

    /// Puts the names of the user's files, in place of their copies', in a compiler's or a
    /// runtime's message.
    pub fn restore_names(&self, message: &str) -> String {
        let ends_path = |c: char| !c.is_alphanumeric() && !"/._-+$".contains(c);
        let restore = |piece: &str| {
            let path = piece.trim_end_matches(ends_path);
            let users = self.files.iter().filter(|it| it.name != LAUNCHER);
            let fitting = users.filter(|it| Path::new(path).ends_with(&it.name));
            match fitting.max_by_key(|it| it.name.len()) {
                Some(file) => format!("{}{}", file.origin, &piece[path.len()..]),
                None => piece.to_owned(),
            }
        };
        message.split_inclusive(ends_path).map(restore).collect()
    }
}
