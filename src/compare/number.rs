//! Compares two tokens as numbers: exactly, at any length, or within a tolerance.

use super::rules::{Comparison, TokenRules};

/// The error that numbers are allowed in one output.
pub struct Tolerance {
    rules: TokenRules,
    has_kattis_quirks: bool,
    /// It let another number pass for one that the answer gives as an integer.
    pub excused_an_integer: bool,
}

impl Tolerance {
    pub fn of(rule: Comparison) -> Self {
        Self {
            rules: rule.token_rules(),
            has_kattis_quirks: matches!(rule, Comparison::Kattis(_)),
            excused_an_integer: false,
        }
    }

    /// Whether two decimal numbers are equal, or else near enough.
    pub fn has_same_value(&mut self, expected: &[u8], got: &[u8]) -> bool {
        is_equal(expected, got) || self.allows(expected, got)
    }

    pub fn allows(&mut self, expected: &[u8], got: &[u8]) -> bool {
        let absolute = self.rules.absolute_tolerance;
        let relative = self.rules.relative_tolerance;
        let value = |token| absolute.or(relative).and_then(|_| self.parse(token));
        let Some((wanted, given)) = value(expected).zip(value(got)) else {
            return false;
        };
        let error = (wanted - given).abs();
        let bounds = [absolute.zip(Some(1.0)), relative.zip(Some(wanted.abs()))];
        let bounds = || bounds.into_iter().flatten();
        let is_close = bounds().any(|(tolerance, scale)| error <= tolerance * scale)
            || !self.has_kattis_quirks
                && bounds().any(|bound| is_within_in_decimal(wanted, given, bound) == Some(true));
        if is_close && !self.excused_an_integer && is_integer(expected) {
            self.excused_an_integer = error >= 1.0 || is_integer(got) && !is_equal(expected, got);
        }
        is_close
    }

    /// A finite number as C writes it. `inf`, `nan` and `1e999` are only words.
    fn parse(&self, token: &[u8]) -> Option<f64> {
        let token = str::from_utf8(token).ok()?;
        let read = |token: &str| token.parse().ok().or_else(|| parse_hexadecimal(token));
        // glibc's `scanf` lets an exponent have no digits, and `0x.` have none either.
        let is_unfinished = self.has_kattis_quirks
            && token.ends_with(['e', 'E', 'p', 'P', '+', '-', '.'])
            && token.contains(|it: char| it.is_ascii_digit());
        let value = read(token).or_else(|| is_unfinished.then(|| read(&format!("{token}0")))?);
        value.filter(|it| it.is_finite())
    }
}

fn unsigned(token: &[u8]) -> &[u8] {
    match token {
        [b'+' | b'-', rest @ ..] => rest,
        _ => token,
    }
}

fn is_integer(token: &[u8]) -> bool {
    unsigned(token).iter().all(u8::is_ascii_digit)
}

/// Whether two decimal numbers have the same value, to the last digit.
fn is_equal(first: &[u8], second: &[u8]) -> bool {
    scientific(first).is_some_and(|it| Some(it) == scientific(second))
}

/// The one form of a decimal number: whether it is negative, its significant digits, and the
/// power of ten of the last of them.
fn scientific(token: &[u8]) -> Option<(bool, String, i64)> {
    let (digits, places, exponent) = parts(str::from_utf8(unsigned(token)).ok()?, ['e', 'E']);
    let significant = digits.trim_matches('0');
    if significant.is_empty() {
        return Some((false, String::new(), 0));
    }
    let zeros = digits.len() - digits.trim_end_matches('0').len();
    let exponent = i64::from(exponent.parse::<i32>().ok()?) + zeros as i64 - places as i64;
    Some((token.starts_with(b"-"), significant.to_owned(), exponent))
}

/// The digits, how many of them follow the point, and the exponent after one of `marks`.
fn parts(number: &str, marks: [char; 2]) -> (String, usize, &str) {
    let (digits, exponent) = number.split_once(marks).unwrap_or((number, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    ([whole, fraction].concat(), fraction.len(), exponent)
}

/// In binary, 0.100001 - 0.1 comes out a little over 1e-6, yet the bound itself must pass.
/// `None` if the numbers lie too far apart for 128 bits.
fn is_within_in_decimal(expected: f64, got: f64, (tolerance, scale): (f64, f64)) -> Option<bool> {
    let tolerance = decimal(tolerance)?;
    let scale = decimal(scale)?;
    let bound = (tolerance.0 * scale.0, tolerance.1 + scale.1);
    let expected = decimal(expected)?;
    let got = decimal(got)?;
    let unit = bound.1.min(expected.1).min(got.1);
    let in_units = |(digits, exponent): (i128, i32)| {
        digits.checked_mul(10_i128.checked_pow(exponent.abs_diff(unit))?)
    };
    let error = in_units(expected)?.checked_sub(in_units(got)?)?;
    Some(error.checked_abs()? <= in_units(bound)?)
}

/// The digits and the power of ten of the shortest decimal that reads as `value`.
fn decimal(value: f64) -> Option<(i128, i32)> {
    let text = format!("{value:e}");
    let (digits, places, exponent) = parts(&text, ['e', 'E']);
    let exponent = exponent.parse::<i32>().ok()? - places as i32;
    Some((digits.parse().ok()?, exponent))
}

/// Such as `-0x1.8p3`, from `%a`.
fn parse_hexadecimal(token: &str) -> Option<f64> {
    let unsigned = token.strip_prefix(['+', '-']).unwrap_or(token);
    let body = unsigned.strip_prefix('0')?.strip_prefix(['x', 'X'])?;
    let (digits, places, exponent) = parts(body, ['p', 'P']);
    if digits.is_empty() || !is_integer(exponent.as_bytes()) {
        return None;
    }
    // Read as a float, since it may have any number of digits.
    let mut exponent = exponent.parse::<f64>().ok()? - 4.0 * places as f64;
    let mut mantissa = 0_u64;
    for digit in digits.chars() {
        let digit = u64::from(digit.to_digit(16)?);
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | digit;
        } else {
            // Digits that do not fit still decide the rounding.
            mantissa |= u64::from(digit != 0);
            exponent += 4.0;
        }
    }
    // Two factors, because the whole power of two may be out of range when the product is not.
    let exponent = exponent.clamp(-2000.0, 2000.0) as i32;
    let value = mantissa as f64 * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2);
    let sign = if token.starts_with('-') { -1.0 } else { 1.0 };
    Some(sign * value)
}
