//! Holds the source to the layers of docs/architecture.md, and keeps its imports free of circles.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

/// From the bottom up.
const LAYERS: [&str; 7] = [
    "error files interrupt rng settings text units verdict warning",
    "compare language process solvers spec statement",
    "compile infer problem roster",
    "event judge",
    "check doctor generate grade harden listen run solve stress verify",
    "report",
    "cli",
];

/// As in `spec::walk::Walker`, split at its colons.
type ItemPath = Vec<String>;
type Graph = BTreeMap<String, BTreeSet<String>>;

/// Each file's code, without its comments, visibilities and tests.
fn sources() -> BTreeMap<ItemPath, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let unread = Regex::new(r"//.*|pub\(in [^)]*\)").unwrap();
    let mut sources = BTreeMap::new();
    for entry in WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
        let Some(name) = name.strip_suffix(".rs") else {
            continue;
        };
        let module = Vec::from_iter(name.trim_end_matches("/mod").split('/').map(String::from));
        if !module
            .iter()
            .any(|it| ["tests", "lib", "main"].contains(&&**it))
        {
            let text = fs::read_to_string(entry.path()).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            sources.insert(module, unread.replace_all(code, "").into_owned());
        }
    }
    sources
}

/// `a::{b, c::{d, e}}` gives `a::b`, `a::c::d` and `a::c::e`.
fn expanded(tree: &str) -> Vec<String> {
    let Some((head, list)) = tree.split_once('{') else {
        return vec![tree.split(" as ").next().unwrap().trim().to_owned()];
    };
    let mut depth = 0;
    let items = list[..list.rfind('}').unwrap()].split(|it| {
        depth += i32::from(it == '{') - i32::from(it == '}');
        it == ',' && depth == 0
    });
    let items = items.map(str::trim).filter(|it| !it.is_empty());
    let trees = items.map(|it| format!("{}{it}", head.trim()));
    trees.flat_map(|it| expanded(&it)).collect()
}

/// What each file imports from this crate or names by its whole path.
fn imports() -> BTreeMap<ItemPath, Vec<ItemPath>> {
    let naming = Regex::new(r"(?-u)\buse ([\w\s:{},*]+);|\b(crate::\w+)").unwrap();
    let sources = sources();
    let absolute = |module: &ItemPath, path: String| {
        let mut whole = module.clone();
        for (at, part) in path.split("::").enumerate() {
            match part {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                "self" => {}
                _ => whole.push(part.to_owned()),
            }
            if at == 0 && whole.len() > module.len() && !sources.contains_key(&whole) {
                return None;
            }
        }
        Some(whole)
    };
    let of_file = |(module, code): (&ItemPath, &String)| {
        let trees = naming.captures_iter(code).map(|it| it.extract::<1>().1[0]);
        let paths = trees.flat_map(expanded);
        let paths = paths.filter_map(|it| absolute(module, it));
        (module.clone(), paths.collect())
    };
    sources.iter().map(of_file).collect()
}

/// The file that defines an item, which its folder's `mod.rs` may only re-export.
fn home(item: &[String], imports: &BTreeMap<ItemPath, Vec<ItemPath>>) -> String {
    let mut prefixes = (1..=item.len()).rev().map(|length| &item[..length]);
    let file = prefixes.find(|it| imports.contains_key(*it)).unwrap();
    let is_origin = |it: &&ItemPath| {
        it.len() > file.len() + 1 && it.starts_with(file) && it.last() == item.get(file.len())
    };
    let origin = imports[file].iter().find(is_origin);
    origin.map_or(file.join("/"), |it| home(it, imports))
}

fn graph(node: impl Fn(&[String]) -> String) -> Graph {
    let mut graph = Graph::new();
    for (file, items) in imports() {
        let used = items.iter().map(|it| node(it));
        let others = used.filter(|it| *it != node(&file));
        graph.entry(node(&file)).or_default().extend(others);
    }
    graph
}

/// What is left when all that uses nothing, or that nothing uses, has been taken away.
fn circles(mut left: Graph) -> Vec<String> {
    loop {
        let before = left.clone();
        left.retain(|node, used| {
            used.iter().any(|it| before.contains_key(it))
                && before.values().any(|it| it.contains(node))
        });
        if left.len() == before.len() {
            return left.into_keys().collect();
        }
    }
}

#[test]
fn no_import_points_upward() {
    let layer = |module: &str| {
        let holds = |layer: &&str| layer.split(' ').any(|it| it == module);
        (LAYERS.iter().position(holds)).unwrap_or_else(|| panic!("{module} is in no layer"))
    };
    let modules = graph(|it| it[0].clone());
    assert!(modules["cli"].contains("report"));
    for (module, used) in &modules {
        for other in used {
            assert!(
                layer(other) <= layer(module),
                "{module} uses {other}, which is above it"
            );
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    assert_eq!(circles(graph(|it| it[0].clone())), [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imports();
    let mut files = graph(|it| home(it, &imports));
    assert_eq!(circles(files.clone()), [""; 0]);

    // The search reaches the player only through a re-export.
    let player = files.get_mut("stress/player").unwrap();
    player.insert("stress/search".to_owned());
    assert!(circles(files).contains(&"stress/search".to_owned()));
}
