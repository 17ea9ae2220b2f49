//! `doctor`: says what works on this system.

use super::context::{Context, Exit, Sandbox};
use crate::doctor::{Health, examine};
use crate::error::{Error, Result};
use crate::language::config_path;
use crate::report::{json, terminal};

pub fn execute(context: &Context) -> Result<Exit> {
    let machine = context.machine(Sandbox::Auto)?;
    let checkups = examine(&machine)?;
    let broken = checkups.iter().filter(|it| it.health == Health::Broken);
    let failures = broken.map(|it| format!("{} fails its self-test", it.language));
    let mut errors = Vec::from_iter(failures.map(Error::judge));
    if checkups.iter().all(|it| it.health == Health::Missing) {
        errors.push(Error::judge("no toolchain was found; install at least one"));
    }
    let config = config_path();
    let json = || Ok(json::brief::doctor(&checkups, &machine.compiler, config.as_deref()).into());
    let text = || terminal::doctor::examined(&checkups, &machine.compiler, config.as_deref());
    context.finish(true, errors, json, text)
}
