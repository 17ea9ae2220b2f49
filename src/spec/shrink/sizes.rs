//! Moves that make an input shorter: halves first, then ever smaller runs.

use super::cut::Cut;
use super::dimension::Dimension;
use super::search::ShrinkSearch;
use crate::error::Result;
use crate::spec::expr::Slot;
use crate::spec::model::Spec;
use crate::spec::record::{Entry, Record};

/// With no more runs than this to a side, each run of rows is tried with each run of columns.
const MOST_CROSSED: usize = 12;

/// One value of a name that decides a size, by the entry and block indices that lead to it.
struct SizeSite {
    slot: Slot,
    path: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
enum CutKind {
    MergeVertices,
    DropAndRenumber,
    Drop,
}

/// Gives up on a length of run after `patience` of them have failed.
pub fn shorten(search: &mut ShrinkSearch, patience: usize) -> Result<()> {
    let spec = search.spec;
    for ordinal in 0.. {
        let mut to_skip = ordinal;
        let site = nth_site(spec, &search.best.record, &mut to_skip);
        let Some(site) = site.filter(|_| !search.is_over()) else {
            break;
        };
        search.spend(ordinal);
        let dimension = Dimension::new(spec, site.slot);
        for kind in [
            CutKind::MergeVertices,
            CutKind::DropAndRenumber,
            CutKind::Drop,
        ] {
            if kind != CutKind::DropAndRenumber || dimension.is_pointed_at() {
                sweep(search, &site, &dimension, kind, patience)?;
            }
        }
    }
    Ok(())
}

fn nth_site(spec: &Spec, block: &Record, to_skip: &mut usize) -> Option<SizeSite> {
    block.iter().enumerate().find_map(|(index, entry)| {
        if let Entry::Blocks(_, blocks) = entry {
            return blocks.iter().enumerate().find_map(|(inner, block)| {
                let mut site = nth_site(spec, block, to_skip)?;
                site.path.insert(0, (index, inner));
                Some(site)
            });
        }
        let var = &spec.vars[entry.slot()];
        if !var.role.sized || var.list.is_some() || var.lo == var.hi {
            return None;
        }
        let found = *to_skip == 0;
        *to_skip = to_skip.saturating_sub(1);
        found.then(|| SizeSite {
            slot: entry.slot(),
            path: Vec::new(),
        })
    })
}

fn sweep(
    search: &mut ShrinkSearch,
    site: &SizeSite,
    dimension: &Dimension,
    kind: CutKind,
    patience: usize,
) -> Result<()> {
    let mut run = usize::MAX;
    while run > 1 {
        let Some((length, _)) = extent(search, site, dimension, kind) else {
            break;
        };
        run = run.min(length).div_ceil(2);
        if kind != CutKind::MergeVertices && !dimension.can_lose_runs() {
            run = 1;
        }
        let mut misses = 0;
        while misses < patience
            && !search.is_over()
            && let Some(cut) = plan(search, site, dimension, kind, run, misses)
        {
            let edit = |record: &mut Record| {
                if let Some(block) = site.block(record) {
                    dimension.apply(&cut, block);
                }
            };
            misses += usize::from(!search.try_edit(edit)?);
        }
    }
    Ok(())
}

/// How many positions or edges there are to choose from, and the size itself. `None` if the size
/// can go no lower.
fn extent(
    search: &mut ShrinkSearch,
    site: &SizeSite,
    dimension: &Dimension,
    kind: CutKind,
) -> Option<(usize, usize)> {
    let (least, values) = (search.spec.vars[site.slot].span.lo, search.size());
    let block = site.block(&mut search.best.record)?;
    let size = match block.iter().find(|entry| entry.slot() == site.slot)? {
        Entry::One(_, value) => usize::try_from(*value).ok()?,
        Entry::Many(_, letters) => letters.len(),
        Entry::Blocks(..) => return None,
    };
    let length = match kind {
        // Merging takes a table of the vertices, which must not dwarf the input.
        CutKind::MergeVertices if size > values => return None,
        CutKind::MergeVertices => dimension.edges(block)?.1.len(),
        _ => size,
    };
    (size as i128 > least && length > 0).then_some((length, size))
}

/// The cut of the `nth` run, counted from the end, where a cut disturbs the least.
fn plan(
    search: &mut ShrinkSearch,
    site: &SizeSite,
    dimension: &Dimension,
    kind: CutKind,
    run: usize,
    nth: usize,
) -> Option<Cut> {
    let (length, size) = extent(search, site, dimension, kind)?;
    let spare = (size as i128).saturating_sub(search.spec.vars[site.slot].span.lo);
    let run = run.min(length).min(spare.try_into().unwrap_or(usize::MAX));
    let runs = length.div_ceil(run);
    let crossed = dimension.is_square && kind != CutKind::MergeVertices && runs <= MOST_CROSSED;
    let cuts = if crossed { runs * runs } else { runs };
    if nth >= cuts {
        return None;
    }
    let positions = |nth: usize| {
        let start = (length - nth % runs * run).saturating_sub(run);
        start..start + run
    };
    if kind == CutKind::MergeVertices {
        let (graph, edges) = dimension.edges(site.block(&mut search.best.record)?)?;
        return Some(dimension.merge(graph, &edges[positions(nth)], size));
    }
    Some(Cut::Run {
        rows: positions(nth),
        columns: positions(nth + nth / runs),
        renumber: kind == CutKind::DropAndRenumber,
    })
}

impl SizeSite {
    fn block<'r>(&self, record: &'r mut Record) -> Option<&'r mut Record> {
        self.path.iter().try_fold(record, |block, &(entry, inner)| {
            match block.get_mut(entry)? {
                Entry::Blocks(_, blocks) => blocks.get_mut(inner),
                _ => None,
            }
        })
    }
}
