//! How much memory an executable asks for before its first instruction.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

/// The kind of a segment that is loaded.
const PT_LOAD: u64 = 1;

/// The sum of the loaded segments of a 64-bit little-endian ELF file; 0 for any other file.
pub fn loaded_size(executable: &Path) -> u64 {
    let Ok(file) = File::open(executable) else {
        return 0;
    };
    let field = |offset: u64, width: usize| {
        let mut bytes = [0; 8];
        file.read_exact_at(&mut bytes[..width], offset)
            .map_or(0, |()| u64::from_le_bytes(bytes))
    };
    if field(0, 6).to_le_bytes() != *b"\x7fELF\x02\x01\0\0" {
        return 0;
    }
    let table = field(32, 8);
    let entry_size = field(54, 2);
    let entries = field(56, 2);
    (0..entries)
        .map(|index| table.saturating_add(index * entry_size))
        .filter(|&entry| field(entry, 4) == PT_LOAD)
        .fold(0, |total, entry| total.saturating_add(field(entry + 40, 8)))
}
