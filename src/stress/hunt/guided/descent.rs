//! Moves an input's values until the two sides of one comparison meet.
//!
//! An operand often is an input value, or a sum of them, and then the first move arrives. If not,
//! it shows how the gap depends on the value, and the secant method takes over. Where one value
//! can do no more, another has its turn, and then both move at once if whole steps can close the gap.

use super::corpus::{CodePlace, Compared};
use crate::rng::Rng;
use crate::spec::{InputMutator, Record, set_values, values_of};

const MOST_MOVES: u32 = 12;
/// How far a second value may go to leave a gap that the first can close.
const FARTHEST_JOINT_STEP: i128 = 4096;

pub struct Descent {
    place: CodePlace,
    /// Which of the comparison's pairs of operands is followed.
    pair: usize,
    /// The value being moved, as an index in `values_of`.
    moved: usize,
    /// That value and the gap, before the latest move.
    before: (i128, i128),
    /// The value that was moved before this one, and what a step of it adds to the gap.
    earlier: Option<(usize, i128)>,
    moves: u32,
}

/// An input to try, and the descent that waits for its trace.
pub type Offspring = (Record, Option<Descent>);

impl Descent {
    pub fn start(
        rng: &mut Rng,
        mutator: &InputMutator,
        mut record: Record,
        target: &Compared,
    ) -> Offspring {
        let pair = rng.index(2);
        let [a, b] = target.operands[pair].map(i128::from);
        let values = values_of(&mut record);
        let gap = a - b;
        let operands = (0..).zip(&values).filter_map(|(index, &(slot, value))| {
            let read = mutator.as_read(slot, value);
            (read == a || read == b).then_some((index, if read == a { -gap } else { gap }))
        });
        let (moved, step) = match rng.choose(&operands.collect::<Vec<_>>()) {
            Some(&operand) if gap != 0 && !rng.one_in(4) => operand,
            _ => (rng.index(values.len()), rng.pick(&[gap, -gap, 1, -1])),
        };
        let Some(&(_, value)) = values.get(moved) else {
            return (record, None);
        };
        set_values(&mut record, &[(moved, value.saturating_add(step))]);
        let descent = Self {
            place: target.place,
            pair,
            moved,
            before: (value, gap),
            earlier: None,
            moves: 1,
        };
        (record, Some(descent))
    }

    /// What to try next, given what the latest input compared.
    pub fn next(mut self, rng: &mut Rng, mut record: Record, seen: &[Compared]) -> Vec<Offspring> {
        let values = values_of(&mut record);
        let target = seen.iter().find(|it| it.place == self.place);
        let (Some(target), Some(&(_, mut value))) = (target, values.get(self.moved)) else {
            return Vec::new();
        };
        let [a, b] = target.operands[self.pair].map(i128::from);
        let gap = a - b;
        if gap == 0 {
            // A boundary that is out by one shows beside the meeting point.
            let beside = |step| {
                let mut record = record.clone();
                set_values(&mut record, &[(self.moved, value.saturating_add(step))]);
                (record, None)
            };
            return [-1, 1].map(beside).into();
        }
        if self.moves == MOST_MOVES {
            return Vec::new();
        }
        let slope = (gap - self.before.1) as f64 / value.saturating_sub(self.before.0) as f64;
        let mut step = match slope.is_normal() {
            true => (-gap as f64 / slope).round() as i128,
            false => 0,
        };
        if let Some((earlier, earlier_slope)) = self.earlier.take()
            && let Some(&(_, earlier_value)) = values.get(earlier)
            && let Some([its, own]) = joint_steps(gap, [earlier_slope, slope as i128])
        {
            set_values(&mut record, &[(earlier, earlier_value.saturating_add(its))]);
            step = own;
        } else if step == 0 {
            let next = rng.index(values.len());
            self.earlier = (next != self.moved).then_some((self.moved, slope as i128));
            self.moved = next;
            value = values[next].1;
            step = rng.pick(&[-1, 1]);
        }
        self.before = (value, gap);
        self.moves += 1;
        set_values(&mut record, &[(self.moved, value.saturating_add(step))]);
        vec![(record, Some(self))]
    }
}

/// Whole steps of two values, with these slopes, that together close the gap.
fn joint_steps(gap: i128, [first, second]: [i128; 2]) -> Option<[i128; 2]> {
    let mut nearest_first = (1..=FARTHEST_JOINT_STEP).flat_map(|it| [it, -it]);
    nearest_first.find_map(|step| {
        let left = gap.checked_add(second.checked_mul(step)?)?;
        (left.checked_rem(first)? == 0).then(|| [-(left / first), step])
    })
}

#[cfg(test)]
mod tests {
    use super::joint_steps;

    #[test]
    fn two_values_close_a_gap_that_neither_can_close_alone() {
        // 5 + 7 * 4 - 11 * 3 = 0
        assert_eq!(joint_steps(5, [7, 11]), Some([4, -3]));
        assert_eq!(joint_steps(5, [4, 6]), None);
        assert_eq!(joint_steps(5, [0, 6]), None);
    }
}
