//! The problems that are embedded in the binary.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::error::{Error, Result};
use crate::files::{Location, scratch};
use crate::{settings, text};

static PROBLEMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");
static SOLUTIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/solutions");

pub fn names() -> Vec<&'static str> {
    let names = PROBLEMS.dirs().filter_map(|it| it.path().to_str());
    Vec::from_iter(BTreeSet::from_iter(names))
}

/// Its name, and its aliases.
fn spellings(name: &str) -> Vec<String> {
    let aliases = || {
        let file = PROBLEMS.get_file(format!("{name}/problem.toml"))?;
        let root = settings::parse_toml(&Location::new(file.path()), file.contents_utf8()?).ok()?;
        root.get("aliases")?.strings().ok()
    };
    [vec![name.to_owned()], aliases().unwrap_or_default()].concat()
}

/// The bundled name for a name or an alias, in any letter case.
pub fn find(typed: &str) -> Option<&'static str> {
    let is_typed = |word: &String| word.eq_ignore_ascii_case(typed);
    (names().into_iter()).find(|name| spellings(name).iter().any(is_typed))
}

pub fn unknown(typed: &str, what: &str) -> Error {
    let known = Vec::from_iter(names().into_iter().flat_map(spellings));
    let advice = match text::nearest(typed, known.iter().map(String::as_str)) {
        Some(near) => format!("did you mean {near}? The bundled problems are"),
        None => "check the path, or choose one of".to_owned(),
    };
    let names = names().join(", ");
    Error::usage(format!("{what} is called {typed:?}; {advice} {names}"))
}

/// Writes one problem and its solutions to a work folder, and gives the problem's folder.
pub fn unpack(name: &str) -> Result<Location> {
    let root = scratch::folder()?.keep();
    for (embedded, top) in [(&PROBLEMS, "problems"), (&SOLUTIONS, "solutions")] {
        if let Some(folder) = embedded.get_dir(name) {
            fs::create_dir_all(root.join(top).join(name))?;
            folder.extract(root.join(top))?;
        }
    }
    let shown = Path::new("problems").join(name);
    Ok(Location::shown_as(root.join(&shown), shown))
}
