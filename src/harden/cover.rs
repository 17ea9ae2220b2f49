//! Chooses few tests that between them fail every row that can be failed.
//!
//! Filling the whole table would cost too much. The row that is hardest to fail forces the choice,
//! so only its offers are tried on the others.

use std::cmp::Reverse;

use super::table::{Row, Table};
use crate::error::Result;
use crate::judge::Case;

impl<'t, 'a: 't> Table<'a> {
    /// Chooses tests while they are fewer than `room`, and only those that `confirm` allows.
    pub fn cover(
        &mut self,
        rows: &mut [Row<'t>],
        room: usize,
        confirm: impl Fn(&mut Case) -> Result<bool>,
    ) -> Result<()> {
        self.suite.judge.machine.begin("Choosing tests", None);
        let earlier = self.chosen.len();
        while self.chosen.len() < room
            && let standing @ [_, ..] = &mut self.standing(rows)[..]
        {
            let offers = std::mem::take(&mut standing[0].offers);
            self.fill(standing, &offers, usize::MAX)?;
            let gain = |&&input: &&usize| standing.iter().filter(|it| it.fails(input)).count();
            let best = *offers.iter().rev().max_by_key(gain).unwrap_or(&offers[0]);
            if confirm(&mut self.candidate(best).case)? {
                standing[0].offers = offers;
                self.chosen.push(best);
            } else {
                // The row is given up, since each try may be slow.
                (rows.iter_mut()).for_each(|row| row.offers.retain(|&it| it != best));
            }
        }
        for at in (earlier..self.chosen.len()).rev() {
            let test = self.chosen.remove(at);
            let mut orphans = self.standing(rows);
            orphans.retain(|it| it.fails(test));
            self.fill(&mut orphans, &self.chosen, 1)?;
            orphans.retain(|it| it.first_failure(&self.chosen).is_none());
            if !orphans.is_empty() {
                self.chosen.insert(at, test);
            }
        }
        Ok(())
    }

    /// Those that no chosen test is known to fail, by how many inputs it took to find each offer.
    fn standing<'r>(&self, rows: &'r mut [Row<'t>]) -> Vec<&'r mut Row<'t>> {
        let mut standing = Vec::from_iter(rows);
        standing.retain(|it| !it.offers.is_empty() && it.first_failure(&self.chosen).is_none());
        standing.sort_by_key(|it| Reverse(it.cells.len() / it.offers.len()));
        standing
    }
}
