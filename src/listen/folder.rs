//! Gives a problem a folder of its own. The folder is filled under a hidden name and opened as a
//! problem, and only then takes a name that nothing else has.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::refusal;
use super::task::Task;
use crate::error::{Error, Result};
use crate::files::{Location, draft};
use crate::problem::{self, Problem};
use crate::text::excerpt;
use crate::units::MB;

/// In characters, which at four bytes each still make a legal name.
const LONGEST_NAME: usize = 50;

pub struct Arrival {
    pub folder: PathBuf,
    /// `None` if it was here already.
    pub problem: Option<Box<Problem>>,
    pub warnings: Vec<&'static str>,
}

pub fn store(task: Task) -> Result<Arrival> {
    let name = folder_name(&task.name);
    let (mut folder, mut number) = (PathBuf::from(&name), 1);
    while folder.symlink_metadata().is_ok() {
        let settings = Location::new(folder.join("problem.toml")).read_text(MB);
        if settings.is_ok_and(|text| text.starts_with(&task.heading())) {
            return Ok(Arrival {
                folder,
                problem: None,
                warnings: Vec::new(),
            });
        }
        number += 1;
        folder = format!("{name}-{number}").into();
    }
    let unwritable = |cause: io::Error| Error::unwritable(folder.display(), &cause);
    let (draft, _lock) = draft::folder_in(Path::new(".")).map_err(unwritable)?;
    fill(draft.path(), &task).map_err(unwritable)?;
    let problem = problem::open(draft.path(), None).map_err(|error| {
        let name = excerpt(&task.name, 1, 60);
        refusal(format!("{name:?} cannot be set up: {}", error.message))
    })?;
    // Making the folder claims its name, and a rename replaces only an empty folder.
    fs::create_dir(&folder)
        .and_then(|()| fs::rename(&draft, &folder))
        .map_err(unwritable)?;
    Ok(Arrival {
        folder,
        problem: Some(Box::new(problem)),
        warnings: task.warnings(),
    })
}

fn fill(folder: &Path, task: &Task) -> io::Result<()> {
    fs::create_dir(folder.join("tests"))?;
    (task.files().into_iter()).try_for_each(|(path, text)| fs::write(folder.join(path), text))
}

/// Letters and digits of any script, with hyphens for all else.
fn folder_name(title: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words = title
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty());
    let name: String = Vec::from_iter(words)
        .join("-")
        .chars()
        .take(LONGEST_NAME)
        .collect();
    match name.trim_end_matches('-') {
        "" => "problem".to_owned(),
        name => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_plain_name() {
        for (title, name) in [
            ("G. Castle Defense", "g-castle-defense"),
            ("B - Vasya's Array (Easy)", "b-vasyas-array-easy"),
            ("../x", "x"),
            ("/etc/passwd", "etc-passwd"),
            ("--help $(id)\n\0", "help-id"),
            ("P1001 回文数", "p1001-回文数"),
            ("..", "problem"),
        ] {
            assert_eq!(folder_name(title), name);
        }
        assert_eq!(folder_name(&"𠀀".repeat(1000)).len(), 200);
    }
}
