//! Random edits to the values of an input. An edit may break any rule of the spec, since
//! `Spec::replay` then finds the nearest valid input.

use std::collections::HashMap;

use super::arithmetic::{prime_up_to, sum_of};
use super::fields::{Field, FieldShape};
use super::model::{Op, Slot, Spec};
use super::pattern::{Memory, Pattern, Sampler, magnitude, uniform};
use super::record::{Entry, Record, values_of};
use super::word::indices_in;
use crate::rng::Rng;

/// The next prime is seldom further off than this.
const PRIME_GAP: u64 = 32;
/// Small inputs run faster, and show most faults as well.
const LONGEST: u64 = 8192;

pub struct InputMutator {
    fields: HashMap<Slot, Field>,
    memory: Memory,
    words: Vec<Vec<u8>>,
}

impl InputMutator {
    /// Its edits try the hints of `spec`, and `words`, such as those that a program mentions.
    pub fn new(spec: &Spec, words: Vec<Vec<u8>>) -> Self {
        Self {
            fields: spec.fields_by_slot(),
            memory: Memory::new(&spec.hints),
            words,
        }
    }

    /// What the program sees: for a letter, its code.
    pub fn as_read(&self, slot: Slot, value: i128) -> i128 {
        let FieldShape::Word { alphabet } = &self.fields[&slot].shape else {
            return value;
        };
        alphabet.get(value as usize).map_or(0, |&it| it.into())
    }

    /// Holds counts and lengths to what the reference can manage.
    pub fn limit_sizes(&self, record: &mut Record, ceiling: u64) {
        let most = ceiling.min(LONGEST);
        for entry in record {
            match entry {
                Entry::Blocks(_, all) => all.iter_mut().for_each(|it| self.limit_sizes(it, most)),
                _ if !self.fields[&entry.slot()].is_size => {}
                Entry::One(_, size) => *size = (*size).min(most.into()),
                Entry::Many(_, items) => items.truncate(most as usize),
            }
        }
    }

    /// Makes a few edits, some with parts of `donor`.
    pub fn mutate(&self, rng: &mut Rng, record: &mut Record, donor: &Record) {
        for _ in 0..rng.pick(&[1, 1, 1, 2, 2, 3]) {
            let others: Vec<i128> = values_of(record).into_iter().map(|it| it.1).collect();
            self.edit_block(rng, record, donor, &others);
        }
    }

    /// Edits one entry of `block`, or of a block within it. `others` are all the values of the input.
    fn edit_block(&self, rng: &mut Rng, block: &mut Record, donor: &Record, others: &[i128]) {
        let index = rng.index(block.len());
        let Some(field) = block.get(index).map(|entry| &self.fields[&entry.slot()]) else {
            return;
        };
        let given = donor.iter().find(|entry| entry.slot() == field.slot);
        let words = block.iter().filter_map(|entry| match entry {
            Entry::Many(_, items) => Some(items),
            _ => None,
        });
        let sibling = (rng.choose(&Vec::from_iter(words))).map_or(Vec::new(), |it| it.to_vec());
        let length_before = block[index].length();
        match (&mut block[index], given) {
            (entry, Some(given)) if rng.one_in(6) => *entry = given.clone(),
            (Entry::One(_, value), _) if field.is_size => *value += step(rng, 64),
            (Entry::One(_, value), _) => *value = self.value(rng, field, *value, others),
            (Entry::Many(_, items), _) if rng.one_in(10) => splice(rng, items, &sibling),
            (Entry::Many(_, items), _) => self.edit_items(rng, field, items, others),
            (Entry::Blocks(_, all), _) if all.is_empty() || rng.one_in(4) => rearrange(rng, all),
            (Entry::Blocks(_, blocks), given) => {
                let donor = (rng.choose(given.map_or(&[], Entry::blocks))).unwrap_or(donor);
                let index = rng.index(blocks.len());
                self.edit_block(rng, &mut blocks[index], donor, others);
            }
        }
        // A count wins over what it counts, so it has to follow.
        let growth = block[index].length() as i128 - length_before as i128;
        for entry in block {
            if let Entry::One(slot, count) = entry
                && field.counted_by == [*slot]
            {
                *count += growth;
            }
        }
    }

    /// A value that has to do with the hints, or with the input's other values.
    fn value(&self, rng: &mut Rng, field: &Field, old: i128, others: &[i128]) -> i128 {
        let span = field.values;
        let [a, b] = [(); 2].map(|()| rng.choose(others).copied().unwrap_or(0));
        let any = uniform(rng, span);
        let centre = match rng.below(16) {
            _ if span.width() < 4 => return any,
            0..=3 if field.is_number => self.near_hint(rng).unwrap_or(any),
            4 | 5 => a,
            6 => (rng.pick(&[Op::Add, Op::Subtract, Op::Multiply]).value(a, b)).unwrap_or(any),
            7 if a > 1 && span.hi > a => a.pow(1 + rng.below(span.hi.ilog(a).into()) as u32),
            8 if a > 1 => any - any % a,
            9 => rng.pick(&[span.lo, span.hi, span.nearest(0)]),
            10 => span.nearest(0).saturating_add(offset(rng, span.width())),
            11 | 12 => old.saturating_add(step(rng, span.width() / 16)),
            _ => any,
        };
        centre.saturating_add(rng.pick(&[-1, 0, 0, 1]))
    }

    /// A hint, or what it makes special if it is a modulus, a sentinel or the end of a table.
    fn near_hint(&self, rng: &mut Rng) -> Option<i128> {
        let hint = *rng.choose(&self.memory.hints)?;
        let prime_nearby = |rng: &mut Rng| {
            let least = u64::try_from(hint).unwrap_or(0);
            i128::from(prime_up_to(least.saturating_add(rng.below(PRIME_GAP))))
        };
        Some(match rng.below(12) {
            0 => hint.saturating_neg(),
            1 => hint / 2,
            2 => hint.checked_isqrt()?,
            3 => hint.saturating_mul(hint),
            4 | 5 => hint.saturating_mul(2 + offset(rng, 1 << 20)),
            6 => prime_nearby(rng),
            7 => prime_nearby(rng).saturating_mul(prime_nearby(rng)),
            _ => hint,
        })
    }

    /// One of the words that `alphabet` can spell, as the index of each letter.
    fn word(&self, rng: &mut Rng, alphabet: &[u8]) -> Option<Vec<i128>> {
        (0..8).find_map(|_| indices_in(alphabet, rng.choose(&self.words)?))
    }

    fn edit_items(&self, rng: &mut Rng, field: &Field, items: &mut Vec<i128>, others: &[i128]) {
        let place = rng.index(items.len());
        match (rng.below(9), &field.shape) {
            (0 | 1, _) => {
                let longest = field.lengths.hi.clamp(1, LONGEST.into()) as u64;
                let same = items.len() as u64;
                let any = offset(rng, longest.into()) as u64;
                let round = 1 << rng.below(u64::from(longest.ilog2()) + 1);
                let count = rng.pick(&[same, any, any, round, round, longest]);
                let mut sampler = Sampler::new(Pattern::any(rng, field.values, &self.memory), rng);
                *items = sampler.values(rng, field.values, count, &self.memory);
            }
            (2 | 3, _) => rearrange(rng, items),
            (4..=6, FieldShape::Word { alphabet }) => {
                let word = self.word(rng, alphabet).unwrap_or_default();
                splice(rng, items, &word);
            }
            _ if items.is_empty() => items.push(field.values.lo),
            (4, _) => {
                let sum = sum_of(items);
                let wanted = self.value(rng, field, sum, others);
                items[place] = items[place].saturating_add(wanted.saturating_sub(sum));
            }
            _ => items[place] = self.value(rng, field, items[place], others),
        }
    }
}

fn offset(rng: &mut Rng, most: u128) -> i128 {
    magnitude(rng, most.min(i128::MAX as u128 / 2)) as i128
}

/// Up or down, and never zero.
fn step(rng: &mut Rng, most: u128) -> i128 {
    rng.pick(&[-1, 1]) * (1 + offset(rng, most))
}

/// Puts `part` in place of all the items, before them, after them or among them.
fn splice(rng: &mut Rng, items: &mut Vec<i128>, part: &[i128]) {
    let end = items.len();
    let place = rng.index(items.len() + 1);
    let over = place..(place + part.len()).min(end);
    let tail = end.saturating_sub(part.len())..end;
    let replaced = rng.pick(&[0..end, 0..0, end..end, place..place, over, tail]);
    items.splice(replaced, part.iter().copied());
}

/// Drops, keeps, repeats, reverses, shuffles or mirrors a run of items.
fn rearrange<T: Clone>(rng: &mut Rng, items: &mut Vec<T>) {
    let start = rng.index(items.len());
    let end = (start + 1 + offset(rng, (items.len() - start) as u128) as usize).min(items.len());
    let run = items[start..end].to_vec();
    match rng.below(7) {
        0 => drop(items.drain(start..end)),
        1 => items.truncate(end),
        2 => *items = run,
        3 => items[start..end].reverse(),
        4 => items.extend(items.clone().into_iter().rev().skip(rng.index(2))),
        5 => rng.shuffle(&mut items[start..end]),
        _ => {
            let added = run.len() * (1 + offset(rng, 64) as usize);
            let copies = run.into_iter().cycle().take(added.min(LONGEST as usize));
            items.splice(end..end, copies);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn only_words_that_the_alphabet_can_spell_are_offered() {
        let words = ["bad", "Dab", "dab"].map(Vec::from).into();
        let mutator = InputMutator::new(&Spec::parse("n in 1..2").unwrap(), words);
        let mut rng = Rng::new(1, 0);
        let offered: BTreeSet<_> = (0..50)
            .filter_map(|_| mutator.word(&mut rng, b"abcd"))
            .collect();
        assert_eq!(Vec::from_iter(offered), [[1, 0, 3], [3, 0, 1]]);
    }
}
