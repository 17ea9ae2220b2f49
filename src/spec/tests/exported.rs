//! The exported validator and the walk give the same answers, on valid inputs and damaged ones.

use std::fs::{self, File};
use std::process::Command;

use super::{SMALL_SPECS, generated, spec};
use crate::rng::Rng;
use crate::spec::cpp::with_helpers;
use crate::spec::{Form, Size};

/// What the small specs lack: names that mean something in C++, odd letters and wide arithmetic.
const MORE_SPECS: &[&str] = &[
    "int, do, _x, EOF, input in 0..2; each[int] in 0..EOF; repeat do { item in 0.._x }; repeat 1 { item in 0..1 }",
    r#"s in "\"\\'?%"[1..3], op in {"??/", "é1"}; require s[1] != "'" or op == "??/""#,
    "a, b in -1e30..1e30; require a % 7 != b / -3 % 5; require a * b != 1",
    "x in -2^126-2^126..-2^126-2^126+2, k in -1..130; require 2^k > 8 or not (k < 1 and k != 0)",
    "n in 0..2; a[n] in 0..5 except 5; b[i in 2..n] in i..9; x in max(a)..min(a), y in max(b)..min(b)",
    "n in -1..2, d in 0..1; a[n] in 0..6 / d; require count(n > 0) * 2e9 * 2e9 * 3 >= d",
    r#"repeat 1..3 until "0 1.5" { x, y in 0..2 digits 2; z in 0..1 digits 1 }"#,
    "m in 0..3; repeat m with dag(u, v), route(u, v) { u, v in 1e18..1e18+2 }",
];
const PIECES: &[&str] = &[
    "",
    "",
    "0",
    "1",
    "2",
    "3",
    "4",
    "-",
    "-1",
    " ",
    "\n",
    "\t",
    "\r",
    "+",
    ".",
    ".0",
    ".50",
    "a",
    "b",
    "(",
    ")",
    "S",
    ",",
    "99999999999999999999999999999999999999999",
];
const INPUTS_A_SPEC: u64 = 300;

/// Prints 1 or 0 for each input, which comes after its spec's number and its length.
const DRIVER: &str = r#"
int main() {
    for (std::size_t spec, size; std::scanf("%zu %zu", &spec, &size) == 2;) {
        input = Input{std::string(size, ' ')};
        if (std::getchar() != ':' || std::fread(input.text.data(), 1, size, stdin) != size) return 1;
        try {
            READERS[spec]();
            std::putchar('1');
        } catch (const Invalid &) {
            std::putchar('0');
        }
    }
}"#;

fn damage(rng: &mut Rng, input: &[u8]) -> Vec<u8> {
    let is_line = rng.one_in(2);
    let ends = |&byte: &u8| byte == b'\n' || byte == b' ' && !is_line;
    let mut parts = Vec::from_iter(input.split_inclusive(ends).map(Vec::from));
    parts.push(Vec::new());
    let [at, other] = [(); 2].map(|()| rng.index(parts.len()));
    let place = rng.index(parts[at].len());
    match rng.below(8) {
        0 => parts.swap(at, other),
        1 => parts[at] = parts[other].clone(),
        2 => parts.insert(at, parts[other].clone()),
        3 | 4 => _ = parts[at].splice(place..place, rng.pick(PIECES).bytes()),
        _ => {
            let end = parts[at].len().min(place + 1);
            let near = parts[at]
                .get(place)
                .map(|it| it.wrapping_add(rng.pick(&[1, 255])));
            let pieces = [Vec::from_iter(near), rng.pick(PIECES).into()];
            parts[at].splice(place..end, rng.pick(&pieces));
        }
    }
    parts.concat()
}

#[test]
fn the_exported_validator_agrees_with_the_walk() {
    let (rng, texts) = (&mut Rng::new(1, 0), [SMALL_SPECS, MORE_SPECS].concat());
    let (mut functions, mut readers) = (String::new(), String::new());
    let (mut cases, mut stream) = (Vec::new(), Vec::new());
    for (number, text) in texts.iter().enumerate() {
        let spec = spec(text);
        functions += &format!("namespace spec{number} {{\n{}}}\n", spec.cpp_function());
        readers += &format!("spec{number}::read_input, ");
        let mut valid = Vec::new();
        for round in 0..INPUTS_A_SPEC {
            // Some of the wide arithmetic has inputs that cannot be worked out.
            let input = match round % 10 {
                0 => generated(&spec, round, Size::UpTo(4)).unwrap_or_default(),
                _ => damage(rng, &valid),
            };
            let is_valid = matches!(spec.validate(&mut input.as_slice()), Ok(Form::Exact));
            stream.extend(
                format!("{number} {}:", input.len())
                    .bytes()
                    .chain(input.clone()),
            );
            if is_valid {
                valid = input.clone();
            }
            cases.push((text, input, is_valid));
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let [source, program, inputs] = ["all.cpp", "all", "inputs"].map(|it| folder.path().join(it));
    let code = format!("{functions}void (*READERS[])() = {{{readers}}};{DRIVER}");
    fs::write(&source, with_helpers(code)).unwrap();
    fs::write(&inputs, stream).unwrap();
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++17", "-Wall", "-Wpedantic", "-Werror", "-o"]);
    assert!(
        compiler
            .args([&program, &source])
            .status()
            .unwrap()
            .success()
    );
    let ran = Command::new(program)
        .stdin(File::open(inputs).unwrap())
        .output();
    let answers = ran.unwrap().stdout;
    assert_eq!(answers.len(), cases.len());
    for ((text, input, is_valid), answer) in cases.iter().zip(answers) {
        assert_eq!(
            answer == b'1',
            *is_valid,
            "{text}: \"{}\"",
            input.escape_ascii()
        );
    }
    let valid = cases.iter().filter(|case| case.2).count();
    assert!(
        (cases.len() / 8..cases.len() / 2).contains(&valid),
        "{valid}"
    );
}
