//! The build cache saves time, and never changes a verdict.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use crate::confinement::judge_refused;
use crate::languages::CONFIG;
use crate::support::{Desk, Ran};
use crate::verdicts::table::{Row, c, doubling_desk, expect_through};
use crate::verdicts::users::User;

/// With the desk's own cache, which starts empty.
fn check(desk: &Desk, options: &[&str]) -> Command {
    User::Current.judge(desk, &[&["check"], options].concat())
}

/// Whether `a.c`, which must get `verdict`, was found in the cache.
#[track_caller]
fn is_cached(desk: &Desk, options: &[&str], verdict: &str) -> bool {
    let ran = Ran::of(check(desk, &[&["a.c", "--verbose"], options].concat()), "");
    let ran = ran.says(&format!("a.c  {verdict}"));
    ran.stderr.contains("cached a.c")
}

fn cached_files(desk: &Desk, name: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(desk.path("cache")).into_iter().flatten();
    let named = entries.filter(|entry| entry.file_name() == name);
    named.map(|entry| entry.path().to_owned()).collect()
}

/// Makes a script that runs `prelude` and then gcc the compiler of C.
pub fn wrap_compiler(desk: &Desk, prelude: &str, flag: &str) {
    let script = format!("#!/bin/sh\n{prelude}\nexec gcc \"$@\"\n");
    desk.write_script("tools/bin/cc", &script);
    let words = format!(
        r#"{:?}, "{flag}", "{{sources}}", "-o", "{{binary}}""#,
        desk.path("tools/bin/cc")
    );
    desk.write(CONFIG, format!("[languages.c]\ncompile = [{words}]\n"));
}

#[test]
fn a_build_is_reused_until_anything_that_went_into_it_changes() {
    let desk = doubling_desk();
    let source = c("#include \"lib/outer.h\"", r#"printf("%d", N); exit(0);"#);
    desk.write("a.c", source);
    desk.write("lib/outer.h", "#include \"../inner.h\"\n");
    desk.write("inner.h", "#define N 42\n");
    assert!(!is_cached(&desk, &[], "AC"));
    assert!(is_cached(&desk, &[], "AC"));
    assert!(!is_cached(&desk, &["--sandbox", "off"], "AC"));

    desk.write("inner.h", "#define N 41\n");
    assert!(!is_cached(&desk, &[], "WA"));

    desk.write("inner.h", "");
    wrap_compiler(&desk, "", "-DN=42");
    assert!(!is_cached(&desk, &[], "AC"));
    let config = desk.read(CONFIG);
    desk.write(CONFIG, config.replace("N=42", "N=41"));
    assert!(!is_cached(&desk, &[], "WA"));
    wrap_compiler(&desk, "set -- \"$@\" -UN -DN=40", "-DN=42");
    assert!(!is_cached(&desk, &[], "WA"));
}

#[test]
fn a_failed_build_is_not_kept() {
    let desk = doubling_desk();
    desk.write("a.c", "int main() { return }");
    assert!(!is_cached(&desk, &[], "CE"));
    assert!(!is_cached(&desk, &[], "CE"));
}

#[test]
fn a_damaged_entry_is_rebuilt() {
    let desk = doubling_desk();
    desk.write("a.c", c("", ""));
    assert!(!is_cached(&desk, &[], "AC"));
    let [program] = &cached_files(&desk, "program")[..] else {
        panic!("one source makes one entry");
    };
    let entry = program.ancestors().nth(2).unwrap();
    let damages: [&dyn Fn() -> std::io::Result<()>; 6] = [
        &|| {
            File::options()
                .write(true)
                .open(program)?
                .write_all_at(&[0; 4096], 4096)
        },
        &|| fs::remove_file(program),
        &|| fs::set_permissions(program, Permissions::from_mode(0o600)),
        &|| fs::write(entry.join("manifest.json"), "{"),
        &|| fs::remove_file(entry.join("manifest.json")),
        &|| fs::remove_dir_all(entry).and_then(|()| fs::write(entry, "")),
    ];
    for damage in damages {
        damage().unwrap();
        assert!(!is_cached(&desk, &[], "AC"));
        assert!(is_cached(&desk, &[], "AC"));
    }
}

#[test]
fn judges_that_start_together_share_the_cache() {
    let desk = doubling_desk();
    desk.write("a.c", c("", ""))
        .write("b.c", c("", "usleep(1);"));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let ran = Ran::of(check(&desk, &["a.c", "b.c"]), "").exits(0);
                assert_eq!(ran.stderr, "");
            });
        }
    });
    assert_eq!(cached_files(&desk, "program").len(), 2);
}

#[test]
fn a_read_only_or_full_cache_gets_one_warning_and_the_same_verdicts() {
    let desk = doubling_desk();
    desk.write("a.c", c("", ""))
        .write("b.c", c("", "usleep(1);"));
    let mut full = judge_refused(
        &desk,
        libc::ENOSPC,
        [libc::SYS_linkat, libc::SYS_copy_file_range],
    );
    full.env("MINIJUDGE_CACHE_DIR", desk.path("full"));
    fs::create_dir(desk.path("cache")).unwrap();
    fs::set_permissions(desk.path("cache"), Permissions::from_mode(0o500)).unwrap();
    let read_only = User::ordinary().judge(&desk, &[]);
    for (mut judge, cause) in [(read_only, "Permission denied"), (full, "No space left")] {
        judge.args(["check", "a.c", "b.c"]);
        let ran = Ran::of(judge, "").exits(0).says(cause);
        assert_eq!(ran.stderr.matches("MINIJUDGE_CACHE_DIR").count(), 1);
    }
}

#[test]
fn past_2_gb_what_was_used_least_recently_goes() {
    let desk = doubling_desk();
    let version = |number: u64| desk.write("a.c", c("", &format!("usleep({number});")));
    // Three entries, each a day younger than the last, and each made to look 800 MB large.
    let mut entries: Vec<PathBuf> = Vec::new();
    for number in 0..3 {
        version(number);
        assert!(!is_cached(&desk, &[], "AC"));
        let manifests = cached_files(&desk, "manifest.json");
        entries.extend(manifests.into_iter().find(|it| !entries.contains(it)));
    }
    for (manifest, days) in entries.iter().zip([3, 2, 1]) {
        let then = SystemTime::now() - Duration::from_secs(days * 86_400);
        File::open(manifest).unwrap().set_modified(then).unwrap();
        let ballast = File::create(manifest.with_file_name("ballast")).unwrap();
        ballast.set_len(800 << 20).unwrap();
    }
    let last_trim = File::open(desk.path("cache/builds/minijudge-trimmed")).unwrap();
    last_trim.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    version(0);
    assert!(is_cached(&desk, &[], "AC"));
    version(3);
    assert!(!is_cached(&desk, &[], "AC"));
    let left: Vec<bool> = entries.iter().map(|it| it.exists()).collect();
    assert_eq!(left, [true, false, true]);
}

#[test]
fn without_static_libraries_programs_are_linked_dynamically() {
    let desk = doubling_desk();
    let no_static = r#"case "$*" in *-static*) set -- "$@" -lonly-shared-here;; esac"#;
    wrap_compiler(&desk, no_static, "-static");
    let is_dynamic = c(
        "#include <sys/auxv.h>",
        "if (!getauxval(AT_BASE)) return 1;",
    );
    let rows = [
        ("a.c", is_dynamic, "AC"),
        ("b.c", c("", "touch(malloc(72 * MB), 72 * MB);"), "MLE"),
        ("c.c", c("void nowhere(void);", "nowhere();"), "CE"),
    ];
    // The second time, from the cache.
    for _ in 0..2 {
        expect_through(&desk, check(&desk, &[]), &rows);
    }
}

#[test]
fn the_precompiled_header_changes_no_verdict_and_no_message_even_when_damaged() {
    let desk = doubling_desk();
    // A small stand-in for the header, which remembers the file that it was compiled with.
    let header =
        "#pragma once\n#include <cstdio>\n#include <vector>\nconst char base[] = __BASE_FILE__;\n";
    desk.write("system/bits/stdc++.h", header);
    let system = desk.path("system");
    let words = format!(r#""g++", "-isystem", {system:?}, "{{sources}}", "-o", "{{binary}}""#);
    desk.write(
        CONFIG,
        format!("[languages.cpp]\ncompile = [{words}]\nreadable = [{system:?}]"),
    );
    let include = "#include <bits/stdc++.h>\n";
    let main =
        "int main() { std::puts(base[sizeof base - 2] == 'h' ? \"42\" : \"not precompiled\"); }\n";
    let error = "int main() { std::vector<int> v; return v.lenght(); }\n";
    let typo = [("a.cpp", format!("{include}{error}"), "CE")];
    expect_through(&desk, check(&desk, &[]), &typo);
    assert!(
        cached_files(&desk, "stdc++.h.gch").is_empty(),
        "an error does not wait for it"
    );
    let first = [("first.cpp", format!("{include}{main}// first"), "WA")];
    expect_through(&desk, check(&desk, &[]), &first);
    // Anything before the header rules its precompiled form out.
    let rows: [Row; 3] = [
        ("twice.cpp", format!("{include}{include}{main}"), "AC"),
        ("a.cpp", format!("\n{include}{error}"), "CE"),
        ("b.cpp", format!("#define PLAIN\n{include}{error}"), "CE"),
    ];
    let judged = expect_through(&desk, check(&desk, &[]), &rows);
    let message = |index: usize| judged[index]["compile_output"].as_str().unwrap();
    assert_eq!(message(1), message(2).replace("b.cpp", "a.cpp"));

    let [header] = &cached_files(&desk, "stdc++.h.gch")[..] else {
        panic!("the header is precompiled once");
    };
    // Damage that leaves the size and the time as they were.
    let file = File::options().write(true).open(header).unwrap();
    let before = file.metadata().unwrap();
    let noise = vec![0x55; before.len() as usize / 2];
    file.write_all_at(&noise, before.len() / 4).unwrap();
    file.set_modified(before.modified().unwrap()).unwrap();
    let rows = [("after.cpp", format!("{include}{main}"), "AC")];
    expect_through(&desk, check(&desk, &[]), &rows);
}

#[test]
fn the_users_own_folders_in_the_cache_are_left_alone() {
    let desk = doubling_desk();
    desk.write("a.c", c("", ""))
        .write("cache/builds/mine/notes", "keep");
    let last_week = SystemTime::now() - Duration::from_secs(7 * 86_400);
    File::open(desk.path("cache/builds/mine"))
        .unwrap()
        .set_modified(last_week)
        .unwrap();
    assert!(!is_cached(&desk, &[], "AC"));
    assert_eq!(cached_files(&desk, "manifest.json").len(), 1);
    assert_eq!(desk.read("cache/builds/mine/notes"), "keep");
}

#[test]
fn a_toolchain_that_breaks_later_is_not_the_contestants_fault() {
    let desk = doubling_desk();
    wrap_compiler(&desk, r#"[ -e "$0.broken" ] && exit 1"#, "-static");
    desk.write("a.c", "not C");
    Ran::of(check(&desk, &["a.c", "--sandbox=off"]), "").exits(1);
    desk.write("tools/bin/cc.broken", "");
    Ran::of(check(&desk, &["a.c", "--sandbox=off"]), "")
        .exits(3)
        .says("cannot build even a trivial program");
}
