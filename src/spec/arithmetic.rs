//! A little number theory, for values worth trying.

use std::ops::Rem;

/// Moduli, sentinels and the limits of integer types, which programs hold more often than chance.
pub const LANDMARKS: [i128; 12] = [
    1_000_000_007,
    998_244_353,
    1_000_000_009,
    1_000_000_000,
    0x3f3f_3f3f,
    1 << 15,
    1 << 16,
    1 << 24,
    1 << 31,
    1 << 32,
    1 << 53,
    1 << 63,
];

/// As bases of the Miller-Rabin test, these leave no doubt below 2^64.
pub const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// The least composite number that passes that test with the first four as bases.
const FOOLS_FOUR_BASES: u64 = 3_215_031_751;

pub fn gcd<T: Copy + Default + PartialEq + Rem<Output = T>>(a: T, b: T) -> T {
    if b == T::default() { a } else { gcd(b, a % b) }
}

pub fn sum_of(values: &[i128]) -> i128 {
    values.iter().copied().fold(0, i128::saturating_add)
}

/// The largest prime up to `most`, or 2.
pub fn prime_up_to(most: u64) -> u64 {
    (2..=most).rev().find(|&n| is_prime(n)).unwrap_or(2)
}

fn is_prime(n: u64) -> bool {
    if let Some(&factor) = SMALL_PRIMES.iter().find(|&&prime| n.is_multiple_of(prime)) {
        return n == factor;
    }
    let times = |a: u64, b: u64| match a.checked_mul(b) {
        Some(product) => product % n,
        None => (u128::from(a) * u128::from(b) % u128::from(n)) as u64,
    };
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    let bases = if n < FOOLS_FOUR_BASES { 4 } else { usize::MAX };
    SMALL_PRIMES.iter().take(bases).all(|&base| {
        let step = |power, bit: u32| match times(power, power) {
            square if odd >> bit & 1 == 1 => times(square, base),
            square => square,
        };
        let power = (0..=odd.ilog2()).rev().fold(1, step);
        let squares = std::iter::successors(Some(power), |&x| Some(times(x, x)));
        power == 1 || squares.take(twos as usize).any(|square| square == n - 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_agree_with_trial_division_and_with_known_ones() {
        for n in 2..5000u64 {
            assert_eq!(is_prime(n), (2..n).all(|factor| n % factor != 0), "{n}");
        }
        assert!(!is_prime(151 * 751 * 28_351));
        assert_eq!(prime_up_to(1_000_000_000), 999_999_937);
        assert_eq!(prime_up_to(1 << 61), (1 << 61) - 1);
        assert_eq!(prime_up_to(u64::MAX), u64::MAX - 58);
    }
}
