//! Which files `gen --all` wrote, so that it can tell a stale test from one that the user wrote.

use std::collections::BTreeMap;
use std::io::Write;

use crate::error::Result;
use crate::files::{Content, LARGEST_TEST, Location, listing, write_whole};

/// Beside `problem.toml`. Each line is a digest and a file's name.
const FILE: &str = ".planned";

pub struct Ledger {
    file: Location,
    digests: BTreeMap<String, String>,
}

impl Ledger {
    pub fn of(problem_folder: &Location) -> Result<Self> {
        let file = problem_folder.join(FILE);
        let text = match file.path().exists() {
            true => file.read_text(LARGEST_TEST)?,
            false => String::new(),
        };
        let lines = text.lines().filter_map(|it| it.split_once("  "));
        let digests = (lines.map(|(digest, name)| (name.into(), digest.into()))).collect();
        Ok(Self { file, digests })
    }

    /// Notes that `target` is to become a copy of `made`, and says whether that would lose nothing
    /// of the user's.
    pub fn enter(&mut self, target: &Location, made: &Location) -> Result<bool> {
        let new = clean_digest(made)?;
        let name = listing::file_name(target.path()).into();
        let old = self.digests.insert(name, new.clone());
        if target.path().symlink_metadata().is_err() {
            return Ok(true);
        }
        let present = clean_digest(target)?;
        Ok(present == new || Some(present) == old)
    }

    pub fn save(&self) -> Result<()> {
        let mut lines = self.digests.iter();
        write_whole(self.file.path(), |out| {
            lines.try_for_each(|(name, digest)| writeln!(out, "{digest}  {name}"))
        })
    }
}

/// Line ends that git or an editor changed make no difference.
pub fn clean_digest(file: &Location) -> Result<String> {
    let digest = Content::load(file)?.cleaned()?.digest()?;
    Ok(digest.map(|byte| format!("{byte:02x}")).concat())
}
