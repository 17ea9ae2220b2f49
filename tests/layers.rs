//! Holds the source to the layers of docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// From the bottom up.
const LAYERS: [&[&str]; 7] = [
    &[
        "error",
        "files",
        "interrupt",
        "rng",
        "settings",
        "text",
        "units",
        "verdict",
        "warning",
    ],
    &[
        "compare",
        "language",
        "process",
        "solvers",
        "spec",
        "statement",
    ],
    &["compile", "infer", "problem", "roster"],
    &["event", "judge"],
    &[
        "check", "doctor", "generate", "grade", "harden", "listen", "run", "solve", "stress",
        "verify",
    ],
    &["report"],
    &["cli"],
];

/// Each top-level module, with the others that it names.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
    for entry in WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let path = entry
            .path()
            .strip_prefix(&source)
            .unwrap()
            .to_string_lossy()
            .into_owned();
        let Some(module) = path.strip_suffix(".rs").and_then(|it| it.split('/').next()) else {
            continue;
        };
        let text = fs::read_to_string(entry.path()).unwrap();
        let named = text.split("crate::").skip(1).flat_map(|rest| {
            let list = rest
                .strip_prefix('{')
                .map_or(rest.split(',').next(), |list| list.split('}').next());
            list.unwrap().split(',').map(|item| {
                item.trim()
                    .chars()
                    .take_while(char::is_ascii_lowercase)
                    .collect::<String>()
            })
        });
        imports
            .entry(module.to_owned())
            .or_default()
            .extend(named.filter(|it| it != module && !it.is_empty()));
    }
    imports.retain(|module, _| module != "lib" && module != "main");
    imports
}

#[test]
fn no_import_points_upward() {
    let layer = |module: &str| {
        LAYERS
            .iter()
            .position(|it| it.contains(&module))
            .unwrap_or_else(|| panic!("{module} is in no layer"))
    };
    let imports = imports();
    assert!(imports["cli"].contains("report"));
    for (module, used) in &imports {
        for other in used {
            assert!(
                layer(other) <= layer(module),
                "{module} uses {other}, which is above it"
            );
        }
    }
}

#[test]
fn no_imports_form_a_cycle() {
    let mut left = imports();
    while let Some(leaf) = left
        .keys()
        .find(|it| left[*it].iter().all(|used| !left.contains_key(used)))
        .cloned()
    {
        left.remove(&leaf);
    }
    assert!(left.is_empty(), "a cycle is among {left:?}");
}
