use super::*;
use crate::error::ErrorKind;
use crate::files::fixture::{self, assert_mentions};

/// Unpacks a zip after `edit` has changed its bytes.
fn edited(items: &[&str], limits: Volume, edit: impl FnOnce(&mut [u8])) -> Result<Location> {
    let folder = fixture::folder(&[]);
    let path = fixture::zip(folder.path(), items);
    let mut bytes = fs::read(&path).unwrap();
    edit(&mut bytes);
    fs::write(&path, bytes).unwrap();
    let result = Unpacker::new(limits, false).unpack(&Location::shown_as(path, "x.zip"));
    result.inspect_err(|error| assert_eq!(error.kind, ErrorKind::Usage))
}

/// Overwrites a field of the first entry, at its offsets in the local and central headers.
fn set_field(bytes: &mut [u8], offsets: [usize; 2], value: &[u8]) {
    let central = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    for at in [offsets[0], central + offsets[1]] {
        bytes[at..at + value.len()].copy_from_slice(value);
    }
}

#[test]
fn litter_is_skipped_and_files_are_shown_under_the_zip() {
    let items = [
        "a\\1.in=7",
        "__MACOSX/a/._1.in",
        "a/.DS_Store",
        "./a/.timelimit",
    ];
    let root = edited(&items, LIMITS, |_| {}).unwrap();
    assert_eq!(root.join("a/1.in").read(9).unwrap(), b"7");
    assert_eq!(root.join("a/1.in").to_string(), "x.zip/a/1.in");
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    assert_eq!(fs::read_dir(root.path().join("a")).unwrap().count(), 2);
}

#[test]
fn gbk_names_are_decoded_even_when_a_byte_looks_like_a_backslash() {
    let gbk = |bytes: &mut [u8]| set_field(bytes, [30, 46], b"\xd5\xc5\x95\x5c");
    let root = edited(&["XXXX.c"], LIMITS, gbk).unwrap();
    assert!(root.path().join("张昞.c").is_file());
}

#[test]
fn dos_names_are_all_read_alike() {
    let dos = |bytes: &mut [u8]| {
        for byte in bytes.iter_mut().filter(|it| **it == b'~') {
            *byte = 0x81;
        }
    };
    let root = edited(&["Gr~nau/main.c", "Gr~nau/men~.c"], LIMITS, dos).unwrap();
    for name in ["Grünau/main.c", "Grünau/menü.c"] {
        assert!(root.path().join(name).is_file());
    }
}

#[test]
fn an_entry_that_points_outside_is_refused_by_name() {
    for name in [
        "../x",
        "a/../../x",
        "/x",
        "..\\x",
        "C:\\x",
        "__MACOSX/../../x",
    ] {
        let error = edited(&["1.in", name], LIMITS, |_| {}).unwrap_err();
        assert_mentions(error, &[&name.replace('\\', "/"), "outside"]);
    }
}

#[test]
fn a_symbolic_link_is_refused_by_name() {
    let folder = fixture::folder(&[]);
    let path = folder.path().join("links.zip");
    let mut zip = zip::ZipWriter::new(File::create(&path).unwrap());
    let options = zip::write::SimpleFileOptions::default();
    zip.add_symlink("1.out", "1.in", options).unwrap();
    zip.finish().unwrap();
    let error = unpack(&Location::new(path)).unwrap_err();
    assert_mentions(error, &["links.zip: ", "`1.out`", "symbolic link"]);
}

#[test]
fn a_dead_link_leads_nowhere_and_nothing_is_written_through_it() {
    let (folder, outside) = (fixture::folder(&[]), fixture::folder(&[]));
    let unpacked = |file: &str| {
        let path = folder.path().join("links.zip");
        let mut zip = zip::ZipWriter::new(File::create(&path).unwrap());
        let options = zip::write::SimpleFileOptions::default();
        let target = outside.path().to_str().unwrap();
        zip.add_symlink("a/link", target, options).unwrap();
        zip.start_file(file, options).unwrap();
        zip.finish().unwrap();
        Unpacker::with_dead_links().unpack(&Location::new(path))
    };
    let link = unpacked("a/b").unwrap().path().join("a/link");
    assert!(link.is_symlink() && !link.exists());
    assert_mentions(unpacked("a/link/b").unwrap_err(), &["clashes"]);
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 0);
}

#[test]
fn encryption_other_compression_and_damage_are_explained() {
    let cases = [
        ([6, 8], 1, "encrypted"),
        ([8, 10], 14, "Deflate"),
        ([14, 16], 0, "damaged"),
    ];
    for (offsets, value, cause) in cases {
        let error = edited(&["1.in"], LIMITS, |it| set_field(it, offsets, &[value, 0]));
        assert_mentions(error.unwrap_err(), &["`1.in`", cause]);
    }
    assert_mentions(
        edited(&["1.in"], LIMITS, |it| it.fill(0)).unwrap_err(),
        &["not a zip"],
    );
}

#[test]
fn entries_that_share_a_path_are_refused() {
    for items in [["a", "./a"], ["a", "a/b"], ["a/b", "a"]] {
        assert_mentions(edited(&items, LIMITS, |_| {}).unwrap_err(), &["clashes"]);
    }
    let twice = edited(&["a", "b"], LIMITS, |it| set_field(it, [30, 46], b"b"));
    assert_mentions(twice.unwrap_err(), &["two entries"]);
}

#[test]
fn the_limits_hold_even_when_the_declared_size_lies() {
    let limits = Volume {
        entries: 2,
        bytes: 100,
    };
    let file = |size| format!("1.in={}", "0".repeat(size));
    assert!(edited(&[&file(99), "b"], limits, |_| {}).is_ok());
    assert_mentions(
        edited(&["a", "b", "c"], limits, |_| {}).unwrap_err(),
        &["limit of 2"],
    );
    assert_mentions(
        edited(&[&file(101)], limits, |_| {}).unwrap_err(),
        &["limit of 100 B"],
    );
    let lie = |bytes: &mut [u8]| set_field(bytes, [22, 24], &[1, 0, 0, 0]);
    assert!(edited(&[&file(5000)], limits, lie).is_err());
}

#[test]
fn an_entry_for_the_zips_own_folder_is_passed_over() {
    let root = edited(&["/=", "./=", "1.in=7"], LIMITS, |_| {}).unwrap();
    assert_eq!(root.join("1.in").read(9).unwrap(), b"7");
}

#[test]
fn an_entry_past_the_size_limit_is_never_unpacked() {
    let folder = fixture::folder(&[]);
    let path = fixture::zip(folder.path(), &["1.in", "2.in=7"]);
    let mut bytes = fs::read(&path).unwrap();
    // Unpacking would find this entry damaged.
    set_field(&mut bytes, [22, 24], &(2 * GB as u32).to_le_bytes());
    set_field(&mut bytes, [14, 16], &[0; 4]);
    fs::write(&path, bytes).unwrap();
    let zip = Location::new(path);
    assert_mentions(
        unpack(&zip).unwrap_err(),
        &["`1.in` is 2 GB", "limit of 1 GB"],
    );
    let root = Unpacker::with_dead_links().unpack(&zip).unwrap();
    assert_mentions(root.join("1.in").read(GB).unwrap_err(), &["is 2 GB"]);
    assert_eq!(root.join("2.in").read(9).unwrap(), b"7");
}

#[test]
fn zips_that_share_an_unpacker_share_its_limits() {
    let folder = fixture::folder(&[]);
    let zip = Location::new(fixture::zip(folder.path(), &["a=12345", "b=12345"]));
    let few_entries = Volume {
        entries: 5,
        ..LIMITS
    };
    let few_bytes = Volume {
        bytes: 25,
        ..LIMITS
    };
    for (limits, cause) in [(few_entries, "limit of 5"), (few_bytes, "limit of 25 B")] {
        let mut unpacker = Unpacker::new(limits, true);
        assert!(unpacker.unpack(&zip).is_ok() && unpacker.unpack(&zip).is_ok());
        assert_mentions(unpacker.unpack(&zip).unwrap_err(), &[cause]);
    }
}
