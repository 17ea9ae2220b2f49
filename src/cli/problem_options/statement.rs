//! `--statement`: a problem as its page describes it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::Args;

use crate::cli::options::THE_PROBLEM;
use crate::error::{Error, Result};
use crate::files::{Location, scratch};
use crate::report::console;
use crate::statement::LARGEST_FILE;

const PASTED: &str = "the pasted statement";

/// Stdin can be read only once, and a command may open several problems, or one twice.
static PASTE: OnceLock<Result<Location>> = OnceLock::new();

#[derive(Args)]
pub struct StatementOption {
    /// The problem's page or text, for its samples, limits and bounds; - reads a paste from stdin
    #[arg(long, value_name = "FILE", help_heading = THE_PROBLEM)]
    pub statement: Option<PathBuf>,
}

impl StatementOption {
    pub fn file(&self) -> Result<Option<Location>> {
        self.statement.as_deref().map(statement_file).transpose()
    }
}

pub fn statement_file(path: &Path) -> Result<Location> {
    match path == "-" {
        true => PASTE.get_or_init(read_paste).clone(),
        false => Location::existing(path),
    }
}

/// The copy of the statement that was read from stdin, if one was.
pub fn pasted_statement() -> Option<&'static Location> {
    PASTE.get()?.as_ref().ok()
}

fn read_paste() -> Result<Location> {
    if io::stdin().is_terminal() {
        console::say("Paste the statement, and then press Enter and Ctrl-D");
    }
    let save = || {
        let path = scratch::folder()?.keep().join("statement.txt");
        let mut paste = io::stdin().take(LARGEST_FILE + 1);
        io::copy(&mut paste, &mut File::create(&path)?)?;
        Ok(Location::shown_as(path, PASTED))
    };
    save().map_err(|cause: io::Error| Error::unreadable(PASTED, &cause))
}
