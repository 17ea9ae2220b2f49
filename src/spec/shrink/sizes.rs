//! Moves that make an input shorter: halves first, then ever smaller runs.

use std::ops::Range;

use super::dimension::{Cut, Dimension};
use super::search::ShrinkSearch;
use crate::error::Result;
use crate::spec::model::{Slot, Spec};
use crate::spec::record::{Entry, Record};

/// With no more runs than this to a side, each run of rows is tried with each run of columns.
const MOST_CROSSED: usize = 12;

/// The entry and block indices that lead to a block.
type Path = Vec<(usize, usize)>;

#[derive(Clone, Copy, PartialEq)]
enum CutKind {
    MergeVertices,
    DropAndRenumber,
    Drop,
}

/// One value of a name that decides a size.
struct Site<'s> {
    path: Path,
    dimension: Dimension<'s>,
}

/// Gives up on a length of run after `patience` of them have failed.
pub fn shorten(search: &mut ShrinkSearch, patience: usize) -> Result<()> {
    for ordinal in 0.. {
        let found = nth_size(search.spec, &search.best.record, &mut (0..ordinal));
        let Some((slot, path)) = found.filter(|_| !search.is_over()) else {
            break;
        };
        search.spend(ordinal);
        let dimension = Dimension::new(search.spec, slot);
        let site = Site { path, dimension };
        site.sweep(search, CutKind::MergeVertices, patience)?;
        if site.dimension.is_pointed_at() {
            site.sweep(search, CutKind::DropAndRenumber, patience)?;
        }
        site.sweep(search, CutKind::Drop, patience)?;
    }
    Ok(())
}

/// The first value of a size in `block`, after as many as `to_skip` holds.
fn nth_size(spec: &Spec, block: &Record, to_skip: &mut Range<usize>) -> Option<(Slot, Path)> {
    for (index, entry) in block.iter().enumerate() {
        let var = &spec.vars[entry.slot()];
        if var.role.sized && var.list.is_none() && var.lo != var.hi && to_skip.next().is_none() {
            return Some((entry.slot(), Path::new()));
        }
        for (inner, block) in entry.blocks().iter().enumerate() {
            if let Some((slot, path)) = nth_size(spec, block, to_skip) {
                return Some((slot, [vec![(index, inner)], path].concat()));
            }
        }
    }
    None
}

impl Site<'_> {
    fn sweep(&self, search: &mut ShrinkSearch, kind: CutKind, patience: usize) -> Result<()> {
        let mut run = usize::MAX;
        while let Some((length, _)) = self.extent(search, kind).filter(|_| run > 1) {
            run = match kind == CutKind::MergeVertices || self.dimension.can_lose_runs() {
                true => run.min(length).div_ceil(2),
                false => 1,
            };
            let mut misses = 0;
            while misses < patience
                && !search.is_over()
                && let Some(cut) = self.cut(search, kind, run, misses)
            {
                let apply = |block: &mut Record| self.dimension.apply(&cut, block);
                let is_kept = search.try_edit(|record| self.block(record).map_or((), apply))?;
                misses += usize::from(!is_kept);
            }
        }
        Ok(())
    }

    /// How many positions or edges there are to choose from, and the size itself. `None` if the
    /// size can go no lower.
    fn extent(&self, search: &mut ShrinkSearch, kind: CutKind) -> Option<(usize, usize)> {
        let slot = self.dimension.slot;
        let values = search.size();
        let block = self.block(&mut search.best.record)?;
        let size = match block.iter().find(|entry| entry.slot() == slot)? {
            Entry::One(_, value) => usize::try_from(*value).ok()?,
            word => word.length(),
        };
        let length = match kind {
            // Merging takes a table of the vertices, which must not dwarf the input.
            CutKind::MergeVertices if size > values => return None,
            CutKind::MergeVertices => self.dimension.edges(block)?.1.len(),
            _ => size,
        };
        (size as i128 > search.spec.vars[slot].span.lo && length > 0).then_some((length, size))
    }

    /// The cut of the `nth` run, counted from the end, where a cut disturbs the least.
    fn cut(&self, search: &mut ShrinkSearch, kind: CutKind, run: usize, nth: usize) -> Option<Cut> {
        let dimension = &self.dimension;
        let (length, size) = self.extent(search, kind)?;
        let spare = (size as i128).saturating_sub(search.spec.vars[dimension.slot].span.lo);
        let run = run.min(length).min(spare.try_into().unwrap_or(usize::MAX));
        let runs = length.div_ceil(run);
        let crossed = dimension.is_square && kind != CutKind::MergeVertices && runs <= MOST_CROSSED;
        let cuts = if crossed { runs * runs } else { runs };
        if nth >= cuts {
            return None;
        }
        let [rows, columns] = [nth, nth + nth / runs].map(|nth| {
            let start = (length - nth % runs * run).saturating_sub(run);
            start..start + run
        });
        if kind == CutKind::MergeVertices {
            let (graph, edges) = dimension.edges(self.block(&mut search.best.record)?)?;
            return Some(dimension.merge(graph, &edges[rows], size));
        }
        Some(Cut::Run(rows, columns, kind == CutKind::DropAndRenumber))
    }

    fn block<'r>(&self, record: &'r mut Record) -> Option<&'r mut Record> {
        let mut path = self.path.iter();
        path.try_fold(record, |block, at| match block.get_mut(at.0)? {
            Entry::Blocks(_, blocks) => blocks.get_mut(at.1),
            _ => None,
        })
    }
}
