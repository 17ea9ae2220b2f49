//! The files of an export, written as a zip or a folder, whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::compare::Comparison;
use crate::error::{Error, Result};
use crate::files::{Content, Location, write_whole};
use crate::problem::model::{Problem, Test};
use crate::problem::new_folder;
use crate::spec::{Form, Spec};
use crate::{interrupt, text};

#[derive(Default)]
pub struct Bundle<'a>(Vec<(String, BundleEntry<'a>)>);

pub enum BundleEntry<'a> {
    Text(String),
    Copy(Location),
    /// With plain line ends and no byte order mark.
    CleanCopy(Location),
    /// Clean, and with the spec's own white space, as programs get it here.
    Input(Location, &'a Spec),
}

pub fn exportable_tests(problem: &Problem) -> Result<&[Test]> {
    let advice = "there are no tests to export; make some with `minijudge gen --out tests`";
    let tests = Some(problem.checked_tests()?).filter(|it| !it.is_empty());
    tests.ok_or_else(|| Error::usage(advice))
}

impl<'a> Bundle<'a> {
    pub fn add(&mut self, path: impl Into<String>, entry: BundleEntry<'a>) {
        self.0.push((path.into(), entry));
    }

    pub fn add_test(
        &mut self,
        problem: &'a Problem,
        test: &Test,
        [input, answer]: [String; 2],
        needs_answer: bool,
    ) -> Result<()> {
        let is_exact = test.comparison.unwrap_or(problem.checking.comparison) == Comparison::Exact;
        let copy = if is_exact {
            BundleEntry::Copy
        } else {
            BundleEntry::CleanCopy
        };
        match problem.inputs.spec.as_ref().filter(|_| !is_exact) {
            Some(spec) => self.add(input, BundleEntry::Input(test.input.clone(), spec)),
            None => self.add(input, copy(test.input.clone())),
        }
        if needs_answer && test.answer.is_none() {
            let message = "this input has no answer; make it with `minijudge solve --write`";
            return Err(Error::usage(message).in_file(&test.input));
        }
        self.add(
            answer,
            (test.answer.clone()).map_or(BundleEntry::Text(String::new()), copy),
        );
        Ok(())
    }

    pub fn write_zip(&self, out: &Path) -> Result<()> {
        write_whole(out, |file| {
            // Dropped after a failure, the writer would try to finish, and complain on stderr.
            let mut zip = ManuallyDrop::new(ZipWriter::new(file));
            for (path, entry) in &self.0 {
                zip.start_file(
                    path,
                    SimpleFileOptions::default().unix_permissions(mode(path)),
                )?;
                entry.write(&mut *zip)?;
            }
            ManuallyDrop::into_inner(zip).finish()?;
            Ok(())
        })
    }

    pub fn write_folder(&self, out: &Path) -> Result<()> {
        new_folder::write(out, |draft| {
            for (path, entry) in &self.0 {
                let (mode, path) = (mode(path), draft.join(path));
                fs::create_dir_all(path.parent().unwrap_or(&path))?;
                let file = File::options()
                    .write(true)
                    .create_new(true)
                    .mode(mode)
                    .open(path);
                let mut file = BufWriter::new(file?);
                entry.write(&mut file)?;
                file.flush()?;
            }
            Ok(())
        })
    }
}

/// A program's scripts must be executable.
fn mode(path: &str) -> u32 {
    let is_script = path.ends_with("/build") || path.ends_with("/run");
    if is_script { 0o755 } else { 0o644 }
}

impl BundleEntry<'_> {
    fn write(&self, target: &mut impl Write) -> io::Result<()> {
        let load = |file| {
            (interrupt::check().and_then(|()| Content::load(file))).map_err(io::Error::other)
        };
        match self {
            Self::Text(text) => target.write_all(text.as_bytes()),
            Self::Copy(file) => load(file)?.copy_to(target),
            Self::CleanCopy(file) => text::copy_clean(load(file)?.reader(), target),
            Self::Input(file, spec) => {
                let input = load(file)?.cleaned().map_err(io::Error::other)?;
                match spec.validate(&mut input.reader()) {
                    Ok(Form::Spaced) => {
                        (spec.respace(&mut input.reader(), target)).map_err(io::Error::other)
                    }
                    _ => input.copy_to(target),
                }
            }
        }
    }
}
