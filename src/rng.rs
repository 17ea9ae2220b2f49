//! Seeded random numbers. Only the generator's raw output is used, so that a seed means the
//! same on every machine.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng as _;

pub struct Rng(Pcg64);

impl Rng {
    /// Each `stream` of a seed is independent, so that work can be shared among threads.
    pub fn new(seed: u64, stream: u64) -> Self {
        // PCG streams that start from one state are correlated; scrambling sets them apart.
        let state =
            u128::from(scramble(seed)) << 64 | u128::from(scramble(stream ^ scramble(!seed)));
        Self(Pcg64::new(state, stream.into()))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }

    /// An index into this many items; 0 if there are none.
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())].clone()
    }

    pub fn choose<'i, T>(&mut self, items: &'i [T]) -> Option<&'i T> {
        items.get(self.index(items.len()))
    }

    pub fn one_in(&mut self, odds: u64) -> bool {
        self.below(odds) == 0
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

/// Spreads each bit of `value` over all the bits.
pub fn scramble(mut value: u64) -> u64 {
    for _ in 0..3 {
        let folded = (value ^ value >> 31).wrapping_add(1);
        value = folded.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    value
}
