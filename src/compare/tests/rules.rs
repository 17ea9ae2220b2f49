//! Which outputs are right.

use std::io::Write;

use super::*;
use crate::compare::cursor::{BLOCK, TOKEN_PIECE};
use crate::files::Content;
use crate::rng::Rng;

#[track_caller]
pub fn check(comparison: Comparison, answer: &str, right: &[&str], wrong: &[&str]) {
    for output in right {
        let mismatch = compare(comparison, answer, output);
        assert!(mismatch.is_none(), "{output:?}: {mismatch:?}");
    }
    for output in wrong {
        let mismatch = compare(comparison, answer, output);
        assert!(mismatch.is_some_and(|it| !it.only_spacing), "{output:?}");
    }
}

#[test]
fn lines_ignore_white_space_only_at_their_ends() {
    let right = ["a 1\nb", "a 1\r\nb\r\n", "a 1 \t\nb\n \n\n"];
    let wrong = ["", "A 1\nb\n", "a1\nb\n", "a \r1\r2\nb\n", "a 1\nb\n\0"];
    check(Comparison::Lines, "a 1\nb\n", &right, &wrong);
    check(Comparison::Lines, "12\n", &[], &["1\r2\n"]);
    for output in ["a  1\nb\n", "a 1 b\n", "\na 1\nb\n", "a 1\n\nb", "a\t1\nb"] {
        let mismatch = compare(Comparison::Lines, "a 1\nb\n", output);
        assert!(mismatch.unwrap().only_spacing, "{output:?}");
    }
}

#[test]
fn tokens_by_line_may_be_spaced_in_any_way_within_their_lines() {
    let by_line = Comparison::TokensByLine(TokenRules::default());
    let right = ["  a \t1\r\n \nb", "a 1\n\nb\n\n\n"];
    check(
        by_line,
        "a 1\n\nb\n",
        &right,
        &["a 2\n\nb", "a 1\n\nb\nc", "a 1\n"],
    );
    for output in ["a 1\nb\n", "a\n1\nb", "\na 1\n\nb", "a 1 b", "a 1\n\n\nb"] {
        let mismatch = compare(by_line, "a 1\n\nb\n", output);
        assert!(mismatch.unwrap().only_spacing, "{output:?}");
    }
}

#[test]
fn tokens_are_parted_by_the_six_white_space_bytes_of_c() {
    let wrong = ["1\u{a0}2", "1\x002", "1\x1c2", "1 2.0", "1 +2"];
    check(plain_tokens(), "1 2\n", &["\n1\t\x0b\x0c\r 2"], &wrong);
}

#[test]
fn case_and_spacing_matter_as_the_rules_say() {
    let rules = TokenRules {
        ignore_case: true,
        space_matters: true,
        ..TokenRules::default()
    };
    let wrong = ["Yes é", "Yes  é\n", " Yes é\n", "Yes é\r\n", "Yes É\n"];
    check(Comparison::Tokens(rules), "Yes é\n", &["yES é\n"], &wrong);
}

#[test]
fn either_tolerance_is_enough_and_the_relative_one_scales_with_the_answer() {
    let both = tolerating(Some(0.01), Some(0.01));
    check(both, "0 1000", &["0.009 1009"], &["0.011 1000", "0 1011"]);
    check(tolerating(Some(0.01), None), "1000", &[], &["1001"]);
    check(tolerating(None, Some(0.5)), "0", &["-0"], &["1e-300"]);
    check(tolerating(None, Some(0.5)), "-10", &["-5"], &["-16"]);
}

#[test]
fn the_bound_itself_passes_and_nothing_past_it() {
    let absolute = tolerating(Some(1e-6), None);
    let past = ["0.1000010000000001", "0.0999989999999999"];
    check(absolute, "0.1", &["0.100001", "0.099999"], &past);
    for millionths in (0..3_000_000).step_by(997) {
        let [answer, next, past] = [0, 1, 2].map(|step| format!("{}e-6", millionths + step));
        check(absolute, &answer, &[&next], &[&past]);
    }
    let relative = tolerating(None, Some(0.1));
    check(relative, "1", &["1.1", "0.9"], &["1.100000000000001"]);
    let zero = tolerating(Some(0.0), Some(0.0));
    check(zero, "0.3", &["0.30"], &["0.30000000000000004"]);
}

#[test]
fn a_number_may_be_written_in_any_way_that_c_reads() {
    let right = [
        "+12", "012.", ".12e2", "120E-1", "0xC", "0X1.8p+3", "0x.cP4",
    ];
    let wrong = [
        "12f", "1_2", "12,0", "-0xC", "0x", "0x+c", "++12", "1.2e1.0",
    ];
    check(tolerating(Some(0.0), None), "12", &right, &wrong);
    check(
        tolerating(Some(0.0), None),
        "5e-324",
        &["0x1p-1074"],
        &["0"],
    );
}

#[test]
fn infinity_and_nan_are_words_that_match_no_number() {
    let loose = tolerating(Some(1e308), Some(1e308));
    check(loose, "1e300", &["0"], &["nan", "inf", "1e999", "0x1p9999"]);
    check(loose, "nan", &["nan"], &["0", "-nan", "NaN"]);
    check(loose, "inf", &["inf"], &["1e308", "+inf", "infinity"]);
}

#[test]
fn a_hexadecimal_exponent_of_any_size_is_read() {
    let wrong = ["0x1p99999999999999999999", "0x1p-99999999999999999999x"];
    check(
        tolerating(Some(0.0), None),
        "0",
        &["0x1p-99999999999999999999"],
        &wrong,
    );
}

#[test]
fn what_follows_a_nul_counts_like_any_other_text() {
    let rules = TokenRules::default();
    let outputs = ["ab\0 c", "ab c\0junk", "a\0b c", "ab\0c", "ab c \0"];
    check(Comparison::Kattis(rules), "ab c", &["ab c"], &outputs);
    check(Comparison::Tokens(rules), "ab c", &["ab c"], &outputs);
}

#[test]
fn only_kattis_reads_unfinished_numbers_and_rounds_the_bound_in_binary() {
    let rules = TokenRules {
        absolute_tolerance: Some(1e-6),
        ..TokenRules::default()
    };
    let (kattis, tokens) = (Comparison::Kattis(rules), Comparison::Tokens(rules));
    let unfinished = ["0e", "0.0E-", "0x0p", "0x0p+", "0x."];
    check(
        kattis,
        "0",
        &unfinished,
        &[".", "-", "e", "0x", "0ee", "0-", "0.."],
    );
    check(tokens, "0", &[], &unfinished);
    check(kattis, "0.1", &["0.1000009"], &["0.100001"]);
}

#[test]
fn a_token_longer_than_any_buffer_is_compared_to_its_last_byte() {
    let in_file = |text: &str| {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        Content::from_file(file, text.len() as u64).unwrap()
    };
    for length in [TOKEN_PIECE - 1, TOKEN_PIECE, 2 * TOKEN_PIECE + 1] {
        let long = "x".repeat(length);
        let answer = in_file(&format!("{long}1.0 y\n"));
        for comparison in [Comparison::Lines, tolerating(Some(0.5), None)] {
            let mismatch = |end: &str| {
                let output = in_file(&format!("{long}{end}"));
                comparison.compare(&answer, &output, |_| {}).unwrap()
            };
            assert!(mismatch("1.0 y").is_none());
            assert!(mismatch(" 1.0 y\n").is_some());
            let message = mismatch("1.1 y\n").unwrap().message;
            assert!(message.starts_with(&format!("line 1, column {}:", length + 3)));
        }
    }
}

/// The rules again, written for clarity on whole texts.
mod model {
    pub fn tokens(text: &str) -> Vec<&str> {
        text.split_whitespace().collect()
    }

    pub fn lines(text: &str) -> Vec<&str> {
        text.trim_end().split('\n').map(str::trim_end).collect()
    }

    /// The output may end its lines as a test file may.
    pub fn same_lines(answer: &str, output: &str) -> bool {
        let unix: Vec<_> = output
            .split('\n')
            .map(|it| it.trim_end_matches('\r'))
            .collect();
        let unix = unix.join("\n").replace('\r', "\n");
        lines(answer) == lines(output) || lines(answer) == lines(&unix)
    }
}

#[test]
fn streaming_agrees_with_comparing_whole_texts_wherever_a_block_ends() {
    const PIECES: [&str; 9] = ["a", "A", "é", "è", " ", "\n", "\n", "\r", "\x0b"];
    let rng = &mut Rng::new(1, 0);
    let piece = |rng: &mut Rng| PIECES[rng.below(9) as usize];
    let any_case = Comparison::Tokens(TokenRules {
        ignore_case: true,
        space_matters: true,
        ..TokenRules::default()
    });
    for round in 0..10_000 {
        let mut pieces: Vec<&str> = (0..rng.below(10)).map(|_| piece(rng)).collect();
        let padding = match round % 50 {
            0 => "x".repeat(BLOCK - rng.below(8) as usize),
            _ => String::new(),
        };
        let answer = padding.clone() + &pieces.concat();
        for _ in 0..rng.below(3) {
            let at = rng.below(pieces.len() as u64 + 1) as usize;
            let end = pieces.len().min(at + rng.below(2) as usize);
            pieces.splice(at..end, rng.one_in(2).then(|| piece(rng)));
        }
        let output = padding + &pieces.concat();
        let same_tokens = model::tokens(&answer) == model::tokens(&output);
        let same_lines = model::same_lines(&answer, &output);
        let lower = [&answer, &output].map(|it| it.to_ascii_lowercase());
        let caseless_tokens = model::tokens(&lower[0]) == model::tokens(&lower[1]);
        let caseless_lines = model::same_lines(&lower[0], &lower[1]);
        for (comparison, is_right, only_spacing) in [
            (Comparison::Lines, same_lines, same_tokens),
            (Comparison::CaselessLines, caseless_lines, caseless_tokens),
            (Comparison::Exact, answer == output, false),
            (plain_tokens(), same_tokens, false),
            (any_case, answer.eq_ignore_ascii_case(&output), false),
        ] {
            let verdict = compare(comparison, &answer, &output).map(|it| it.only_spacing);
            let expected = (!is_right).then_some(only_spacing);
            assert_eq!(verdict, expected, "{comparison:?} {answer:?} {output:?}");
        }
    }
}
