//! The inputs that did something new: entered a block a new number of times, gave the
//! comparisons new outcomes, or brought the two sides of one closer than ever.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::rng::Rng;
use crate::spec::Record;
use crate::stress::trace::Site;

/// Combinations of outcomes have no end in a program with many branches.
const MOST_COMBINATIONS: usize = 256;

/// Which of the traced programs, and an address in it.
pub type CodePlace = (usize, u32);

#[derive(Clone)]
pub struct Compared {
    pub place: CodePlace,
    pub operands: [[i64; 2]; 2],
}

pub struct Specimen {
    pub record: Record,
    pub compared: Vec<Compared>,
    /// The input's length.
    pub bytes: usize,
}

#[derive(Default)]
pub struct Corpus {
    kept: Vec<Specimen>,
    /// A site, its outcomes, and its hits to the nearest power of two.
    features: HashSet<(CodePlace, u32, u32)>,
    combinations: HashSet<u64>,
    /// For each comparison, the bits in its least gap so far, and the specimen that had it.
    closest: BTreeMap<CodePlace, (u32, usize)>,
}

pub fn comparisons(sites: &[(CodePlace, Site)]) -> Vec<Compared> {
    let compared = sites.iter().filter(|(_, site)| site.is_comparison());
    Vec::from_iter(compared.map(|&(place, Site { operands, .. })| Compared { place, operands }))
}

impl Corpus {
    /// Keeps the specimen if it is new in some way, and says whether it was.
    pub fn consider(&mut self, specimen: Specimen, sites: &[(CodePlace, Site)]) -> bool {
        let mut is_new = false;
        let mut combination = 0u64;
        for &(place, site) in sites {
            let hits = match site.is_comparison() {
                true => 0,
                false => site.hits.max(1).ilog2(),
            };
            is_new |= self.features.insert((place, site.outcomes, hits));
            if site.is_comparison() {
                let [a, b] = site.operands[0];
                let bits = u64::BITS - a.abs_diff(b).leading_zeros();
                if self.closest.get(&place).is_none_or(|best| bits < best.0) {
                    self.closest.insert(place, (bits, self.kept.len()));
                    is_new = true;
                }
            }
            let mut hasher = DefaultHasher::new();
            (place, site.was_equal()).hash(&mut hasher);
            combination ^= hasher.finish();
        }
        is_new |=
            self.combinations.len() < MOST_COMBINATIONS && self.combinations.insert(combination);
        if is_new {
            self.kept.push(specimen);
        }
        is_new
    }

    /// Short ones come more often.
    pub fn any(&self, rng: &mut Rng) -> Option<&Specimen> {
        let first = rng.choose(&self.kept)?;
        let second = rng.choose(&self.kept)?;
        Some(std::cmp::min_by_key(first, second, |it| it.bytes))
    }

    /// An input, and a comparison in it to bring level. Those that have never been come first.
    pub fn target(&self, rng: &mut Rng) -> Option<(&Record, &Compared)> {
        let unmet = Vec::from_iter(self.closest.iter().filter(|(_, (bits, _))| *bits > 0));
        let any = self.any(rng)?;
        let Some(&(place, &(_, closest))) = rng.choose(&unmet).filter(|_| !rng.one_in(3)) else {
            return Some((&any.record, rng.choose(&any.compared)?));
        };
        // The closest input may be a dead end, so others have their turn.
        let closest = &self.kept[closest];
        let first = if rng.one_in(2) { any } else { closest };
        [first, closest].into_iter().find_map(|specimen| {
            let comparison = specimen.compared.iter().find(|it| it.place == *place)?;
            Some((&specimen.record, comparison))
        })
    }
}
