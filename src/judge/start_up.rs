//! Notices a memory limit that no program in some language can start under.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::machine::Machine;
use super::runner::{Call, Runner, Start};
use crate::error::Result;
use crate::files::Content;
use crate::language::Language;
use crate::process::Limits;
use crate::units::MB;
use crate::verdict::Verdict::{MemoryLimit, RuntimeError};

/// Any runtime starts in this much, beyond its language's allowance.
const ENOUGH: u64 = 16 * MB;

/// By the language's name and the limit.
static TOO_LOW: Mutex<BTreeMap<(String, u64), bool>> = Mutex::new(BTreeMap::new());

/// Whether even the language's self-test, which only doubles a number, fails for want of memory.
pub fn is_too_little_memory(
    machine: &Machine,
    language: &Language,
    limits: Limits,
) -> Result<bool> {
    if limits.memory >= ENOUGH + language.extra_memory {
        return Ok(false);
    }
    let mut known = TOO_LOW.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (language.name.clone(), limits.memory);
    if !known.contains_key(&key)
        && let Some(program) = machine
            .compiler
            .build_self_test(language)?
            .and_then(|it| it.program)
    {
        let call = Call {
            stdin: Some(&Content::from(b"21\n".to_vec())),
            ..Call::default()
        };
        let failure = Runner::new(machine, &program, limits, Start::Cold)
            .run(&call)?
            .failure();
        let fails = failure.is_some_and(|it| matches!(it.verdict, MemoryLimit | RuntimeError));
        known.insert(key.clone(), fails);
    }
    Ok(known.get(&key) == Some(&true))
}
