//! The supervisor's view of the work folder.

use std::fs::{self, File};
use std::io;
use std::time::SystemTime;

use crate::units::KB;

/// What an empty file counts as, so that there cannot be millions of them.
pub const FILE_OVERHEAD: u64 = 4 * KB;

/// Listing even an empty folder costs a good part of a tiny run. So an empty one is dated 1970,
/// and is not listed again until a change renews that date.
pub struct WorkFolder(File);

impl WorkFolder {
    pub fn open() -> io::Result<Self> {
        File::open(".").map(Self)
    }

    /// The size of its files, or `None` if it has none.
    pub fn usage(&self) -> Option<u64> {
        (!self.is_known_empty()).then(measure).flatten()
    }

    /// Like `usage`, for when no program is running.
    pub fn usage_at_rest(&self) -> u64 {
        let usage = (!self.is_known_empty()).then(measure);
        if usage == Some(None) {
            let _ = self.0.set_modified(SystemTime::UNIX_EPOCH);
        }
        usage.flatten().unwrap_or(0)
    }

    fn is_known_empty(&self) -> bool {
        let modified = self.0.metadata().and_then(|it| it.modified());
        modified.is_ok_and(|date| date == SystemTime::UNIX_EPOCH)
    }
}

fn measure() -> Option<u64> {
    let entries = fs::read_dir(".").ok()?.flatten();
    let sizes = entries.map(|entry| FILE_OVERHEAD + entry.metadata().map_or(0, |it| it.len()));
    sizes.reduce(u64::saturating_add)
}
