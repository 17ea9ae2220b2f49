//! Keeps the supervisor's resident size small, since no child's peak can read lower than it.

use std::fs;
use std::ops::Range;

/// The most that one page fault may then bring in.
const PIECE: usize = 32 * 1024;

/// Newer kernels map megabytes of a file on one fault, but never past the end of a mapping.
/// So the code and constants are cut into small mappings and let go, and the peak is reset.
/// If any of this fails, small programs only read a few megabytes too high.
pub fn shed() {
    let piece = PIECE.max(rustix::param::page_size());
    for mapping in clean_mappings(&fs::read_to_string("/proc/self/smaps").unwrap_or_default()) {
        let advise = |range: Range<usize>, advice| {
            // SAFETY: these pages are read-only and the same as their file's, so whatever is
            // dropped is read again unchanged.
            unsafe { libc::madvise(range.start as *mut _, range.len(), advice) };
        };
        for start in mapping.clone().step_by(2 * piece) {
            advise(start..mapping.end.min(start + piece), libc::MADV_RANDOM);
        }
        advise(mapping, libc::MADV_DONTNEED);
    }
    let _ = fs::write("/proc/self/clear_refs", "5");
}

/// Read-only mappings of files, none of whose pages the loader has changed.
fn clean_mappings(smaps: &str) -> Vec<Range<usize>> {
    let address = |hex| usize::from_str_radix(hex, 16).ok();
    let mut clean = Vec::new();
    let mut current = None;
    for line in smaps.lines() {
        let mut words = line.split_whitespace();
        match (words.next(), words.next()) {
            (Some("Anonymous:"), size) => {
                clean.extend(current.take().filter(|_| size == Some("0")))
            }
            (Some(range), Some("r--p" | "r-xp")) if line.contains(" /") => {
                let ends = range.split_once('-');
                current = ends.and_then(|(start, end)| Some(address(start)?..address(end)?));
            }
            (Some(key), _) if !key.ends_with(':') => current = None,
            _ => {}
        }
    }
    clean
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relocated_and_writable_pages_are_never_dropped() {
        let smaps = "\
1000-3000 r-xp 0 fe:00 7 /bin/x\nRss: 8 kB\nAnonymous: 0 kB
3000-4000 r--p 0 fe:00 7 /bin/x\nAnonymous: 4 kB
4000-5000 rw-p 0 fe:00 7 /bin/x\nAnonymous: 0 kB
5000-6000 r-xp 0 00:00 0 [vdso]\nAnonymous: 0 kB";
        assert_eq!(
            clean_mappings(smaps),
            [Range {
                start: 0x1000,
                end: 0x3000
            }]
        );
    }
}
