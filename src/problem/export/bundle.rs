//! The files of an export, written as a zip or a folder, whole or not at all.

use std::fs::{self, File};
use std::io;
use std::mem::ManuallyDrop;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::compare::Comparison;
use crate::error::Result;
use crate::files::{self, Content, Spool, listing, unwritable, write_whole};
use crate::interrupt;
use crate::problem::{Problem, Test};
use crate::spec::Form;

/// Stores some bytes at a path, with a mode.
type Store<'a> = &'a mut dyn FnMut(&str, u32, Content) -> io::Result<()>;

pub struct Bundle<'a> {
    out: &'a Path,
    store: Store<'a>,
}

pub fn write_zip(out: &Path, fill: impl FnOnce(Bundle) -> Result<()>) -> Result<()> {
    write_whole(out, |file| {
        // Dropped after a failure, the writer would try to finish, and complain on stderr.
        let mut zip = ManuallyDrop::new(ZipWriter::new(file));
        let store: Store = &mut |path, mode, content| {
            zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
            content.copy_to(&mut *zip)
        };
        fill(Bundle { out, store }).map_err(io::Error::other)?;
        Ok(ManuallyDrop::into_inner(zip).finish().map(drop)?)
    })
}

pub fn write_folder(out: &Path, fill: impl FnOnce(Bundle) -> Result<()>) -> Result<()> {
    files::write_folder(out, |draft| {
        let store: Store = &mut |path, mode, content| {
            let path = draft.join(path);
            let mut options = File::options();
            fs::create_dir_all(listing::folder_of(&path))?;
            content.copy_to(&mut options.write(true).create_new(true).mode(mode).open(path)?)
        };
        fill(Bundle { out, store }).map_err(io::Error::other)
    })
}

impl Bundle<'_> {
    pub fn add(&mut self, path: &str, content: Content) -> Result<()> {
        interrupt::check()?;
        let is_script = path.ends_with("/build") || path.ends_with("/run");
        let mode = if is_script { 0o755 } else { 0o644 };
        (self.store)(path, mode, content).map_err(|cause| unwritable(self.out, cause))
    }

    /// As programs get it here: unless the comparison is exact, with plain line ends, no byte order
    /// mark, and the spec's own white space. `path` is the answer's, and the input goes beside it.
    pub fn add_test(&mut self, problem: &Problem, test: &Test, path: &str) -> Result<()> {
        let is_exact = test.comparison.unwrap_or(problem.checking.comparison) == Comparison::Exact;
        let load = |file| match is_exact {
            true => Content::load(file),
            false => Content::load(file)?.cleaned(),
        };
        let mut input = load(&test.input)?;
        if let Some(spec) = problem.inputs.spec.as_ref().filter(|_| !is_exact)
            && matches!(spec.validate(&mut input.reader()), Ok(Form::Spaced))
        {
            let mut respaced = Spool::default();
            spec.respace(&mut input.reader(), &mut respaced)?;
            input = respaced.finish()?;
        }
        let answer = test.answer.as_ref().map_or(Ok(Content::default()), load)?;
        self.add(&format!("{}.in", listing::split_extension(path).0), input)?;
        self.add(path, answer)
    }
}
