//! The tuples that the blocks so far have had, for a `distinct` clause.

use std::collections::HashSet;

use crate::spec::expr::Slot;
use crate::spec::lookahead::Names;
use crate::spec::model::Tuple;

pub struct SeenTuples<'s> {
    pub tuple: &'s Tuple,
    /// One or two numbers of 64 bits, as most tuples are, take no allocation.
    pairs: HashSet<[i64; 2]>,
    others: HashSet<Vec<i128>>,
}

impl<'s> SeenTuples<'s> {
    pub fn new(tuple: &'s Tuple) -> Self {
        Self {
            tuple,
            pairs: HashSet::new(),
            others: HashSet::new(),
        }
    }

    /// Whether an earlier block had the current values.
    pub fn holds(&self, names: &Names) -> bool {
        match self.pair(names) {
            Some(pair) => self.pairs.contains(&pair),
            None => self
                .others
                .contains(&self.values(names).collect::<Vec<_>>()),
        }
    }

    pub fn add(&mut self, names: &Names) {
        match self.pair(names) {
            Some(pair) => self.pairs.insert(pair),
            None => self.others.insert(self.values(names).collect()),
        };
    }

    /// A word's length comes before its letters, so no tuple is the start of another.
    fn values<'n>(&self, names: &'n Names) -> impl Iterator<Item = i128> + use<'n, 's> {
        let (values, lists) = (&names.values, &names.lists);
        let of_name =
            move |&slot: &Slot| std::iter::once(values[slot].lo).chain(lists[slot].iter().copied());
        // The walk reports a formula that cannot be worked out, when the block ends.
        let formulas = (self.tuple.formulas.iter()).flat_map(|it| it.value(values, lists));
        self.tuple.names.iter().flat_map(of_name).chain(formulas)
    }

    fn pair(&self, names: &Names) -> Option<[i64; 2]> {
        let mut values = self.values(names).map(i64::try_from);
        let pair = [values.next()?.ok()?, values.next().unwrap_or(Ok(0)).ok()?];
        values.next().is_none().then_some(pair)
    }
}
