//! The numbers and words that sources mention: moduli, sentinels, table sizes and keywords.
//!
//! One loose reading serves every language. What it misreads is only one more value to try.

use std::collections::BTreeSet;

/// Chance gives smaller numbers often enough.
const LEAST_NUMBER: i128 = 10;
const LONGEST_WORD: usize = 64;

pub struct Constants {
    pub numbers: Vec<i128>,
    pub words: Vec<Vec<u8>>,
}

impl Constants {
    pub fn of<'t>(texts: impl Iterator<Item = &'t str>) -> Self {
        let mut numbers = BTreeSet::new();
        let mut words = BTreeSet::new();
        for line in texts.flat_map(str::lines) {
            numbers.extend(numbers_in(line));
            let quoted = ['"', '\''].map(|quote| line.split(quote).skip(1).step_by(2));
            let found = quoted.into_iter().flatten().flat_map(str::split_whitespace);
            words.extend(found.map(Vec::from));
        }
        numbers.retain(|&it| it >= LEAST_NUMBER);
        words.retain(|it| it.len() <= LONGEST_WORD);
        Self {
            numbers: numbers.into_iter().collect(),
            words: words.into_iter().collect(),
        }
    }
}

/// Every literal, and every step of a formula of literals such as `10**9 + 7`.
fn numbers_in(line: &str) -> Vec<i128> {
    let in_token = |c: char| c.is_alphanumeric() || "_.'".contains(c);
    let mut numbers = Vec::new();
    let mut formula = None;
    let mut rest = line;
    while let Some(start) = rest.find(in_token) {
        let (between, from_token) = rest.split_at(start);
        let length = from_token.find(|c| !in_token(c));
        let token;
        (token, rest) = from_token.split_at(length.unwrap_or(from_token.len()));
        let number = literal(token);
        let operator = between.trim_matches([' ', ')']);
        let result = formula.zip(number).and_then(|(a, b)| apply(a, operator, b));
        numbers.extend(number.into_iter().chain(result));
        formula = result.or(number);
    }
    numbers
}

fn apply(a: i128, operator: &str, b: i128) -> Option<i128> {
    match operator {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "**" | "^" => a.checked_pow(b.try_into().ok()?),
        "<<" => a.checked_mul(2i128.checked_pow(b.try_into().ok()?)?),
        _ => None,
    }
}

fn literal(token: &str) -> Option<i128> {
    if !token.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let token = token.replace(['_', '\''], "").to_lowercase();
    // What follows these letters is a type, as in `1ll`, `7u64` and `10n`.
    let digits = token.split(['l', 'u', 'i', 'n']).next()?;
    match digits.strip_prefix("0x") {
        Some(hex) => i128::from_str_radix(hex, 16).ok(),
        None => (digits.parse().ok()).or_else(|| Some(digits.parse::<f64>().ok()? as i128)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_each_language_writes_them() {
        for (line, wanted) in [
            ("const int MOD = (int)1e9 + 7;", 1_000_000_007),
            ("MOD = 10**9 + 7", 1_000_000_007),
            ("int m = 1000 * 1000 * 1000 + 9;", 1_000_000_009),
            ("const M: u64 = 998_244_353u64;", 998_244_353),
            ("auto m = 998'244'353LL;", 998_244_353),
            ("#define INF 0x3F3F3F3F", 1_061_109_567),
            ("long p = (1L << 61) - 1;", 2_305_843_009_213_693_951),
            ("if (n > 2.5e5)", 250_000),
        ] {
            assert_eq!(numbers_in(line).last(), Some(&wanted), "{line}");
        }
        assert_eq!(numbers_in("int64_t x2 = 1 << 999;"), [1, 999]);
    }

    #[test]
    fn quoted_words_are_read_one_by_one() {
        let constants = Constants::of(["if w in 'bad' or w == \"Dab dab\":"].into_iter());
        assert_eq!(constants.words, [b"Dab", b"bad", b"dab"]);
    }
}
