//! What works on this system.

use std::path::Path;

use super::layout::{header, indented, table};
use super::style::{green, red, yellow};
use crate::compile::{CACHE_LIMIT, Compiler};
use crate::doctor::{Checkup, Health};
use crate::text::printable_line;
use crate::units::show_size;

pub fn examined(checkups: &[Checkup], compiler: &Compiler, config: Option<&Path>) -> String {
    let mut rows = vec![header(&["language", "self-test", "version", "path"])];
    for checkup in checkups {
        let colour = match checkup.health {
            Health::Works => green,
            Health::Broken => red,
            Health::Untested | Health::Missing => yellow,
        };
        let (path, version) = checkup.tool.clone().unwrap_or_default();
        let texts = [&checkup.language, &version, &path];
        let [language, version, path] = texts.map(|it| printable_line(it));
        rows.push(vec![language, colour(checkup.health.word()), version, path]);
    }
    let mut text = table(&rows, &[]) + "\n";
    for checkup in checkups.iter().filter(|it| !it.message.is_empty()) {
        let language = printable_line(&checkup.language);
        text += &format!("{language}:\n{}\n", indented(2, &checkup.message));
    }
    let layer = |is_present| match is_present {
        true => green("in force"),
        false => red("unavailable"),
    };
    let sandbox = compiler.sandbox.map_or(red("off"), |it| {
        let landlock = layer(it.landlock);
        let seccomp = layer(it.seccomp);
        let hiding = match it.hiding {
            true => green("tests hidden"),
            false => yellow("no user namespaces, so a program can learn the sizes of tests"),
        };
        format!("Landlock {landlock}, seccomp {seccomp}, {hiding}")
    });
    let cache = &compiler.cache;
    let state = match cache.check_usable() {
        Ok(()) => format!("{} of {}", show_size(cache.size()), show_size(CACHE_LIMIT)),
        Err(cause) => format!("not usable: {cause}; set MINIJUDGE_CACHE_DIR"),
    };
    let cache = format!("{} ({state})", cache.root.display());
    let config = match config {
        Some(path) if path.exists() => path.display().to_string(),
        Some(path) => format!("{} (not there; it is optional)", path.display()),
        None => "none".to_owned(),
    };
    let cache = printable_line(&cache);
    let config = printable_line(&config);
    text + &format!("sandbox  {sandbox}\ncache    {cache}\nconfig   {config}\n")
}
