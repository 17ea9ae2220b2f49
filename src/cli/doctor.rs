//! `doctor`: says what works on this system.

use super::context::{Context, Exit, Sandbox};
use crate::doctor::{Health, examine};
use crate::error::{Error, Result};
use crate::language::config_path;
use crate::report::{json, terminal};

pub fn execute(context: &Context) -> Result<Exit> {
    let machine = context.machine(&Default::default(), Sandbox::Auto)?;
    let checkups = examine(&machine)?;
    let broken = checkups.iter().filter(|it| it.health == Health::Broken);
    let mut errors: Vec<Error> = broken
        .map(|it| Error::judge(format!("{} fails its self-test", it.language)))
        .collect();
    if checkups.iter().all(|it| it.health == Health::Missing) {
        errors.push(Error::judge("no toolchain was found; install at least one"));
    }
    let config = config_path();
    let (compiler, config) = (&machine.compiler, config.as_deref());
    context.finish(
        true,
        errors,
        || Ok(json::doctor::doctor(&checkups, compiler, config)),
        || terminal::doctor::examined(&checkups, compiler, config),
    )
}
