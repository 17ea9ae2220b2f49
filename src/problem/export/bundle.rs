//! The files of an export, written as a zip or a folder, whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::error::Result;
use crate::files::{Content, Location, write_whole};
use crate::problem::new_folder;
use crate::{interrupt, text};

#[derive(Default)]
pub struct Bundle(Vec<(String, BundleEntry)>);

pub enum BundleEntry {
    Text(String),
    Copy(Location),
    /// With plain line ends and no byte order mark.
    CleanCopy(Location),
}

impl Bundle {
    pub fn add(&mut self, path: impl Into<String>, entry: BundleEntry) {
        self.0.push((path.into(), entry));
    }

    pub fn write_zip(&self, out: &Path) -> Result<()> {
        write_whole(out, |file| {
            // Dropped after a failure, the writer would try to finish, and complain on stderr.
            let mut zip = ManuallyDrop::new(ZipWriter::new(file));
            for (path, entry) in &self.0 {
                zip.start_file(path, SimpleFileOptions::default())?;
                entry.write(&mut *zip)?;
            }
            ManuallyDrop::into_inner(zip).finish()?;
            Ok(())
        })
    }

    pub fn write_folder(&self, out: &Path) -> Result<()> {
        new_folder::write(out, |draft| {
            for (path, entry) in &self.0 {
                let path = draft.join(path);
                fs::create_dir_all(path.parent().unwrap_or(&path))?;
                let mut file = BufWriter::new(File::create_new(path)?);
                entry.write(&mut file)?;
                file.flush()?;
            }
            Ok(())
        })
    }
}

impl BundleEntry {
    fn write(&self, target: &mut impl Write) -> io::Result<()> {
        let load = |file| {
            (interrupt::check().and_then(|()| Content::load(file))).map_err(io::Error::other)
        };
        match self {
            Self::Text(text) => target.write_all(text.as_bytes()),
            Self::Copy(file) => load(file)?.copy_to(target),
            Self::CleanCopy(file) => text::copy_clean(load(file)?.reader(), target),
        }
    }
}
