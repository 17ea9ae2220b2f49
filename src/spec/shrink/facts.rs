//! Lowers a number while keeping a fact of arithmetic about it. Bisection cannot: of the numbers
//! below one with `a % 14 == 13`, nearly all pass. So these moves bisect along a family instead:
//! the numbers with the same remainder, or at the same distance from a square.

use super::search::ShrinkSearch;
use super::values::bisect;
use crate::error::Result;
use crate::spec::arithmetic::{LANDMARKS, gcd};
use crate::spec::model::Var;

/// Each number that can go no lower costs some dozens of runs, so only the first few are tried.
const MOST_NUMBERS: usize = 8;
/// Every modulus up to this is tried; calendars need 400.
const SMALL_MODULI: i128 = 400;

pub fn lower_keeping_facts(search: &mut ShrinkSearch) -> Result<()> {
    let is_number = |var: &Var| var.is_number() && !var.role.vertex;
    let places = (0..search.size()).filter(|&it| is_number(search.var(it)) && search.is_plain(it));
    let high = places.filter(|&place| search.distance(place).unsigned_abs() > 2);
    let places = Vec::from_iter(high.take(MOST_NUMBERS));
    let size = search.size();
    for &place in &places {
        if search.size() == size && !along_squares(search, place)? {
            along_remainders(search, place, &places)?;
        }
    }
    Ok(())
}

fn along_squares(search: &mut ShrinkSearch, place: usize) -> Result<bool> {
    let value = search.value(place);
    let root = value.saturating_add(1).max(0).isqrt();
    let offset = value.saturating_sub(root * root);
    Ok(offset.unsigned_abs() <= 1 && descend(search, place, root, |root| root * root + offset)?)
}

fn along_remainders(search: &mut ShrinkSearch, place: usize, others: &[usize]) -> Result<()> {
    let value = search.value(place);
    let size = search.size();
    let room = search.distance(place).saturating_abs();
    let known = others.iter().map(|&it| search.value(it).saturating_abs());
    let known = known.chain(search.spec.hints.iter().chain(&LANDMARKS).copied());
    let round = [2, 10].map(|base: i128| base.pow(room.max(1).ilog(base)));
    let mut moduli: Vec<i128> = (3..=SMALL_MODULI).chain(round).chain(known).collect();
    moduli.retain(|modulus| (3..=room).contains(modulus));
    // A step by a common multiple keeps the remainders of many moduli, in one run.
    while !moduli.is_empty() && !search.is_over() {
        let multiple = moduli.iter().fold(1, |multiple: i128, &modulus| {
            let wider = (multiple / gcd(multiple, modulus)).checked_mul(modulus);
            wider.filter(|&wider| wider <= room).unwrap_or(multiple)
        });
        let mut covered = Vec::from_iter(moduli.extract_if(.., |it| multiple % *it == 0));
        if !search.try_values(&[(place, value - value.signum() * multiple)])? {
            continue;
        }
        // One of them is the step that matters, or else some power that divides the multiple.
        for base in [2i128, 10] {
            let powers = (1..).map_while(|exponent| base.checked_pow(exponent));
            covered.extend(powers.take_while(|power| multiple % power == 0));
        }
        covered.sort_unstable();
        for step in covered {
            if search.size() != size {
                break;
            }
            let steps = search.distance(place).saturating_abs() / step;
            let value = search.value(place);
            let step = value.signum() * step;
            descend(search, place, steps, |left| value - (steps - left) * step)?;
        }
        break;
    }
    Ok(())
}

/// The value is `member(rank)` of a family. Finds a low rank that still fails, if the next one
/// down or one of the first does.
fn descend(
    search: &mut ShrinkSearch,
    place: usize,
    rank: i128,
    member: impl Fn(i128) -> i128,
) -> Result<bool> {
    let size = search.size();
    let mut fails_at = |rank| -> Result<bool> {
        Ok(search.size() == size && search.try_values(&[(place, member(rank))])?)
    };
    for low in 0..rank.min(3) {
        if fails_at(low)? {
            return Ok(true);
        }
    }
    let is_lowered = rank > 3 && fails_at(rank - 1)?;
    if is_lowered {
        bisect(rank as u128 - 1, 2, |rank| fails_at(rank as i128))?;
    }
    Ok(is_lowered)
}
