//! Every judge whose settings are known by name, and how they are read if they are.

use super::{cms, hydro, kattis, native, polygon};
use crate::error::Result;
use crate::files::Location;
use crate::problem::Problem;

/// Whether a folder is of the format. A name such as `config.yaml` is not proof enough.
type Recognise = fn(&Location) -> Result<bool>;
type Load = fn(&mut Problem, &Location) -> Result<()>;
type Reader = (Recognise, Load);

const NATIVE: Reader = (|folder| Ok(folder.has(native::FILE)), native::load);
const KATTIS: Reader = (kattis::recognises, kattis::load);
const POLYGON: Reader = (polygon::recognises, polygon::load);
const CMS: Reader = (cms::recognises, cms::load);
const HYDRO: Reader = (hydro::recognises, hydro::load);

/// Whose it is, the files that mark it, and its reader.
type Format = (&'static str, &'static [&'static str], Option<Reader>);

/// The first reader that recognises a folder loads it.
const FORMATS: [Format; 16] = [
    (OURS, &[native::FILE], Some(NATIVE)),
    ("Kattis's or Hydro's", &[kattis::FILE], Some(KATTIS)),
    ("Polygon's", &[polygon::FILE], Some(POLYGON)),
    ("CMS's", &[cms::FILE], Some(CMS)),
    ("Hydro's", &hydro::FILES, Some(HYDRO)),
    ("Luogu's or SIO2's", &["config.yml"], None),
    ("DOMjudge's", &["domjudge-problem.ini", ".timelimit"], None),
    ("DMOJ's", &["init.yml"], None),
    ("Library Checker's", &["info.toml"], None),
    ("UOJ's", &["problem.conf"], None),
    ("SYZOJ's", &["data.yml"], None),
    ("Vijos's", &["config.ini", "Config.ini"], None),
    ("HUSTOJ's", &["input.name", "output.name"], None),
    ("Themis's", &["Settings.cfg"], None),
    ("task-maker's", &["task.toml"], None),
    ("another judge's", &["problem.json", "problem.yml"], None),
];
pub const OURS: &str = "minijudge's";

/// The name of each file that marks a problem, and whose it is.
pub fn settings_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    (FORMATS.iter()).flat_map(|(whose, files, _)| files.iter().map(|file| (*file, *whose)))
}

/// Whether the folder has settings that are read. A file that does not parse may be anything.
pub fn has_settings(folder: &Location) -> bool {
    let mut readers = FORMATS.iter().filter_map(|(_, _, reader)| *reader);
    readers.any(|(recognises, _)| matches!(recognises(folder), Ok(true)))
}

/// False, with the problem untouched, if the folder has no settings that are read.
pub fn load(problem: &mut Problem, folder: &Location) -> Result<bool> {
    for (whose, _, reader) in FORMATS {
        if let Some((recognises, load)) = reader
            && recognises(folder)?
        {
            load(problem, folder)?;
            problem.limits.no_allowances = whose != OURS;
            problem.storage.shows_only_samples = whose != OURS;
            return Ok(true);
        }
    }
    Ok(false)
}
