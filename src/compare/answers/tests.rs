use super::*;
use crate::compare::TokenRules;

/// The tests are `INPUT=ANSWER`, and the result has a `+` for each output that is right.
fn judged(tests: &str, outputs: &str) -> String {
    let tests = Vec::from_iter(tests.split('|').map(|it| it.split_once('=').unwrap()));
    let answers = Vec::from_iter(tests.iter().map(|it| it.1.as_bytes().to_vec()));
    let key = AnswerKey::new(TokenRules::default(), &answers).unwrap();
    let printed = outputs
        .split('|')
        .enumerate()
        .map(|(test, output)| Printed {
            test,
            input: tests[test].0.into(),
            output: output.into(),
        });
    let faults = faults(&key, &Vec::from_iter(printed));
    (faults.iter().map(|it| if it.is_none() { '+' } else { '-' })).collect()
}

const PARITY: &str = "7=odd|4=even|9=odd";
const SUM: &str = "1 2=3|5 4=9|2 2=4";
const COUNT: &str = "2=1\n2|3=1\n2\n3|4=1\n2\n3\n4";
const RANGE: &str = "1 9=min: 1, max: 9|5 2=min: 2, max: 5|3 4=min: 3, max: 4";
const PRIME: &str = "7=7 is prime|8=8 is not prime|5=5 is prime";

#[test]
fn prompts_wording_and_a_repeated_input_are_forgiven() {
    for (tests, outputs) in [
        (
            PARITY,
            "Type 1 number: That is odd.|Type 1 number: That is even.|Type 1 number: That is odd.",
        ),
        (
            PARITY,
            "Odd or even? odd|Odd or even? even|Odd or even? odd",
        ),
        (
            PARITY,
            "Enter a no: 7 is odd|Enter a no: 4 is even|Enter a no: 9 is odd",
        ),
        (
            SUM,
            "Enter 2 numbers\n3|Enter 2 numbers\n9|Enter 2 numbers\n4",
        ),
        (SUM, "1 + 2 = 3.0|5 + 4 = 9.0|2 + 2 = 4.0"),
        (
            SUM,
            "The sum of 1 and 2 is 3|The sum of 5 and 4 is 9|Twice 2 and 2 is 4",
        ),
        (COUNT, "n? 1, 2|n? 1, 2, 3|n? 1, 2, 3, 4"),
        (
            COUNT,
            "Item 1: 1\nItem 2: 2|Item 1: 1\nItem 2: 2\nItem 3: 3|1 2 3 4",
        ),
        (
            RANGE,
            "Least 1 and most 9|Least 2 and most 5|Least 3 and most 4",
        ),
        (
            "1=Give 1 number > 1 is it|2=Give 1 number > 2 is it",
            "It is 1|It is 2",
        ),
        (
            "9=It is an A|8=It is an B|1=It failed",
            "It is a A|It is a B|It failed",
        ),
        ("anna=yes|bob=yes|cy=no", "anna: yes|bob: yes|cy: no"),
        ("7=奇数|4=偶数", "请输入:这是奇数|请输入:这是偶数"),
    ] {
        assert!(!judged(tests, outputs).contains('-'), "{outputs}");
    }
}

#[test]
fn no_wording_hides_a_wrong_answer() {
    for (tests, outputs) in [
        (PARITY, "It is even|It is odd|It is even"),
        (PARITY, "odd even|odd even|odd even"),
        (PARITY, "odd even|even even|odd even"),
        (
            PARITY,
            "It is odd. It is even.|It is odd. It is even.|It is odd. It is even.",
        ),
        (PARITY, "not odd|not even|not odd"),
        (
            PARITY,
            "It isn't very odd|It isn't very even|It isn't very odd",
        ),
        (PARITY, "oddly|evenly|oddly"),
        ("4=4 is EVEN|7=7 is ODD", "4 is ODD|7 is EVEN"),
        ("4=4 is EVEN|6=6 is EVEN", "4 is ODD|6 is ODD"),
        (SUM, "Enter 3 numbers|Enter 3 numbers|Enter 3 numbers"),
        (SUM, "3 0|9 0|4 0"),
        (SUM, "Sum 3\n0|Sum 9\n0|Sum 4\n0"),
        (SUM, "Sum-3|Sum-9|Sum-4"),
        (
            "2 6 8=6|9 1 5=5|4 7 3=4",
            "Of 2, 6, 8|Of 9, 1, 5|Of 4, 7, 3",
        ),
        (COUNT, "0\n1\n2|0\n1\n2\n3|0\n1\n2\n3\n4"),
        (COUNT, "0\n2|0\n2\n3|0\n2\n3\n4"),
        (RANGE, "max: 1, min: 9|max: 2, min: 5|max: 3, min: 4"),
        (PRIME, "7 is composite|8 is prime|5 is composite"),
        ("a=apple|b=pear|c=fig", "apple elppa|pear raep|fig gif"),
        ("1=01:05|2=02:10", "1:5|2:10"),
    ] {
        assert!(!judged(tests, outputs).contains('+'), "{outputs}");
    }
}

#[test]
fn one_wrong_output_costs_only_its_own_test() {
    assert_eq!(judged(SUM, "Sum: 3|Sum: 8|Sum: 4"), "+-+");
    assert_eq!(judged(PARITY, "It is odd|It is even|Try again"), "++-");
    assert_eq!(judged(PARITY, "It is odd|It is odd|It is odd"), "+-+");
}

#[test]
fn wording_cannot_be_told_from_answers_that_are_all_alike() {
    for answers in [&["odd"][..], &["odd\n", "odd"]] {
        let answers = Vec::from_iter(answers.iter().map(|it| it.as_bytes().to_vec()));
        assert!(AnswerKey::new(TokenRules::default(), &answers).is_none());
    }
}
