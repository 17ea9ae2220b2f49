//! Two ways to get from one valid input to another that is much like it: make it larger in the same
//! pattern, or change it as little as can be. Whether the answer stays is for the caller to see.

use std::collections::{BTreeSet, HashMap};

use super::fields::Field;
use super::model::{Slot, Span, Spec};
use super::record::{Entry, Record, each_value, set_values, values_of};
use crate::error::Result;
use crate::rng::Rng;
use crate::units::MB;

const LARGEST_INPUT: u64 = 256 * MB;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reshaping {
    Growth(Growth),
    Tweak(Tweak),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Growth {
    doubling: Doubling,
    is_shuffled: bool,
    /// The numbers are multiplied, as far as their bounds allow.
    is_scaled: bool,
}

/// How each array, word and run of blocks is doubled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Doubling {
    Repeated,
    /// The copy goes on from where the values end, as in a progression or a permutation.
    Continued,
    Mirrored,
    /// Each item comes twice.
    Stretched,
    /// With copies of the last item.
    Padded,
}

/// The first four move one value by 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tweak {
    Any,
    First,
    Last,
    Largest,
    Duplicate,
    /// One value goes up by 1, and another down.
    Apart,
    Swap,
}

impl Reshaping {
    /// Each in turn, for ever.
    pub fn growths() -> impl Iterator<Item = Self> {
        use Doubling::{Continued, Mirrored, Padded, Repeated, Stretched};
        let growth = |turn: usize| Growth {
            doubling: [Continued, Repeated, Mirrored, Stretched, Padded][turn % 5],
            is_shuffled: turn.is_multiple_of(2),
            is_scaled: turn % 4 < 2,
        };
        (0..).map(growth).map(Self::Growth)
    }

    /// Each in turn, for ever.
    pub fn tweaks() -> impl Iterator<Item = Self> {
        use Tweak::{Any, Apart, Duplicate, First, Largest, Last, Swap};
        let all = [Last, Any, Duplicate, Apart, Largest, Swap, First];
        all.into_iter().map(Self::Tweak).cycle()
    }

    pub fn is_growth(self) -> bool {
        matches!(self, Self::Growth(_))
    }
}

impl Spec {
    /// A growth doubles the input until it has `size` values and letters, or the spec allows no
    /// more. A count of 1 stays, so that one case or one row gets all the room.
    pub fn reshaped(
        &self,
        input: &[u8],
        reshaping: Reshaping,
        size: u64,
        rng: &mut Rng,
    ) -> Result<Option<Vec<u8>>> {
        let fields = Fields(self.fields_by_slot());
        let mut record = self.record(input)?;
        match reshaping {
            Reshaping::Tweak(tweak) => _ = fields.tweak(&mut record, tweak, rng),
            Reshaping::Growth(growth) => {
                let mut values = values_of(&mut record);
                let mut before = 0;
                while before < values.len() && (values.len() as u64) < size {
                    fields.double(&mut record, growth.doubling, &fields.strides(&values));
                    before = values.len();
                    values = values_of(&mut record);
                }
                if growth.is_scaled {
                    fields.scale(&mut record);
                }
                if growth.is_shuffled {
                    shuffle(&mut record, rng);
                }
            }
        }
        self.replay(&record, Some(rng), LARGEST_INPUT)
    }
}

struct Fields(HashMap<Slot, Field>);

impl Fields {
    /// Changes one or two values, and no count. `None` if there are too few.
    fn tweak(&self, record: &mut Record, tweak: Tweak, rng: &mut Rng) -> Option<()> {
        let mut values = Vec::from_iter(values_of(record).into_iter().enumerate());
        values.retain(|(_, (slot, _))| !is_count(&self.0[slot]));
        let &(place, (slot, value)) = match tweak {
            Tweak::First => values.first(),
            Tweak::Last => values.last(),
            Tweak::Largest => values.iter().max_by_key(|(_, (_, value))| value),
            _ => rng.choose(&values),
        }?;
        values.retain(|(_, other)| other.0 == slot && other.1 != value);
        let mut steps = rng.pick(&[[-1, 1], [1, -1]]).into_iter();
        let step = steps.find(|&it| self.0[&slot].values.contains(value.saturating_add(it)))?;
        let moved = (place, value.saturating_add(step));
        let mut edits = match (tweak, rng.choose(&values)) {
            (Tweak::Duplicate, other) => vec![(place, other?.1.1)],
            (Tweak::Swap, Some(&(at, (_, other)))) => vec![(place, other), (at, value)],
            (Tweak::Apart, Some(&(at, (_, it)))) => vec![moved, (at, it.saturating_sub(step))],
            _ => vec![moved],
        };
        edits.sort_unstable();
        set_values(record, &edits);
        Some(())
    }

    /// For each name of numbers, the shift that takes its least value one step past its greatest.
    fn strides(&self, values: &[(Slot, i128)]) -> HashMap<Slot, i128> {
        let mut distinct = HashMap::<Slot, BTreeSet<i128>>::new();
        for &(slot, value) in values.iter().filter(|it| is_plain_number(&self.0[&it.0])) {
            distinct.entry(slot).or_default().insert(value);
        }
        let stride = |(slot, values): (Slot, BTreeSet<i128>)| {
            let width = values.last()?.checked_sub(*values.first()?)?;
            let step = width.checked_div(values.len() as i128 - 1)?;
            Some((slot, width.checked_add(step)?))
        };
        distinct.into_iter().filter_map(stride).collect()
    }

    fn double(&self, record: &mut Record, doubling: Doubling, strides: &HashMap<Slot, i128>) {
        let shift = |slot, value: &mut i128| {
            *value = value.saturating_add(strides.get(&slot).copied().unwrap_or(0))
        };
        for entry in record {
            let field = &self.0[&entry.slot()];
            match entry {
                Entry::One(_, count @ 2..) if is_count(field) => {
                    *count = field.values.nearest(count.saturating_mul(2))
                }
                Entry::One(..) => {}
                Entry::Many(slot, items) => double(items, field, doubling, |it| shift(*slot, it)),
                Entry::Blocks(_, blocks) => {
                    (blocks.iter_mut()).for_each(|it| self.double(it, doubling, strides));
                    double(blocks, field, doubling, |it| each_value(it, &mut { shift }));
                }
            }
        }
    }

    /// By one factor for all, which keeps ties and ratios.
    fn scale(&self, record: &mut Record) {
        let room = |(slot, value): (Slot, i128)| {
            let field = &self.0[&slot];
            let Span { lo, hi } = is_plain_number(field).then_some(field.values)?;
            if value < 0 { lo } else { hi }.checked_div(value)
        };
        let factor = values_of(record).into_iter().filter_map(room).min();
        each_value(record, &mut |slot, value| {
            if is_plain_number(&self.0[&slot]) {
                *value *= factor.unwrap_or(1).max(1);
            }
        });
    }
}

fn double<T: Clone>(items: &mut Vec<T>, field: &Field, doubling: Doubling, shift: impl Fn(&mut T)) {
    let length = items.len();
    let most = field.lengths.hi.try_into().unwrap_or(usize::MAX);
    if !(2..most).contains(&length) {
        return;
    }
    let mut copy = items.clone();
    match doubling {
        Doubling::Repeated => {}
        Doubling::Continued => copy.iter_mut().for_each(shift),
        Doubling::Mirrored => {
            items.truncate(most.div_ceil(2));
            copy.truncate(most / 2);
            copy.reverse();
        }
        Doubling::Stretched => *items = copy.drain(..).flat_map(|it| [it.clone(), it]).collect(),
        Doubling::Padded => copy.fill(items[length - 1].clone()),
    }
    items.append(&mut copy);
    items.truncate(most);
}

fn shuffle(record: &mut Record, rng: &mut Rng) {
    for entry in record {
        match entry {
            Entry::One(..) => {}
            Entry::Many(_, items) => rng.shuffle(items),
            Entry::Blocks(_, blocks) => {
                rng.shuffle(blocks);
                blocks.iter_mut().for_each(|it| shuffle(it, rng));
            }
        }
    }
}

fn is_count(field: &Field) -> bool {
    field.is_number && field.is_size
}

fn is_plain_number(field: &Field) -> bool {
    field.is_number && !field.is_size
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_doubling_keeps_its_pattern_up_to_the_bound() {
        let spec = Spec::parse("n in 1..8; a[n] in 0..99").unwrap();
        for (doubling, is_scaled, items) in [
            (Doubling::Repeated, false, "3 1 5 3 1 5 3 1"),
            (Doubling::Continued, false, "3 1 5 9 7 11 15 13"),
            (Doubling::Mirrored, false, "3 1 5 5 5 5 1 3"),
            (Doubling::Stretched, false, "3 3 3 3 1 1 1 1"),
            (Doubling::Padded, true, "57 19 95 95 95 95 95 95"),
        ] {
            let growth = Reshaping::Growth(Growth {
                doubling,
                is_shuffled: false,
                is_scaled,
            });
            let grown = spec.reshaped(b"3\n3 1 5\n", growth, 100, &mut Rng::new(1, 0));
            assert_eq!(grown.unwrap().unwrap(), format!("8\n{items}\n").as_bytes());
        }
    }

    #[test]
    fn a_tweak_changes_one_or_two_values_and_no_size() {
        let spec = Spec::parse("n in 1..8; a[n] in 0..9").unwrap();
        let before = b"4\n0 3 6 9\n";
        for (seed, tweak) in (0..50).zip(Reshaping::tweaks()) {
            let after = spec
                .reshaped(before, tweak, 0, &mut Rng::new(seed, 0))
                .unwrap()
                .unwrap();
            let changes = before.iter().zip(&after).filter(|(old, new)| old != new);
            assert!(after.starts_with(b"4\n") && (1..=2).contains(&changes.count()));
        }
    }
}
