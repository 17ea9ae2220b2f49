//! The class report as a teacher uses it: searched, on a phone, by keyboard and on paper.

use serde_json::json;

use super::browser::{Browser, ENTER, ESCAPE, TAB};
use crate::grade::{desk_with_sum, printing};
use crate::support::{Desk, has};

const NAMES: &str = "#students bdi";
const CHECKER: &str = r#"#include <stdio.h>
int main(int n, char **files) { int got, wanted;
fscanf(fopen(files[2], "r"), "%d", &got); fscanf(fopen(files[3], "r"), "%d", &wanted);
return got != wanted; }"#;
/// The width of A4 within its margins.
const PAPER: u32 = 688;

/// One browser serves for all, since it is slow to start.
#[test]
fn the_report_serves_a_teacher() {
    if !has("chromium") {
        return;
    }
    let desk = graded_class();
    let browser = &mut Browser::open(&desk, &desk.path("page.html"));
    marks_an_open_total_and_sorts_tests_by_pass_rate(browser);
    opens_a_students_work_from_the_keyboard(browser);
    stays_open_when_a_selection_ends_outside(browser);
    fits_a_phone(browser);
    fits_paper(browser);
    finds_names_whatever_their_accents(browser);
    prints_only_the_student_searched_for(browser);
    agrees_with_its_search_box_after_back(browser, &desk);
    assert!(browser.events("Runtime.exceptionThrown").is_empty());
}

fn graded_class() -> Desk {
    let desk = desk_with_sum();
    for test in 3..60 {
        let padding = if test == 3 {
            "0\n".repeat(99)
        } else {
            String::new()
        };
        desk.write(
            format!("sum/tests/{test}.in"),
            format!("{} 7\n{padding}", test % 10),
        )
        .write(
            format!("sum/tests/{test}.out"),
            format!("{}\n", test % 10 + 7),
        );
    }
    desk.write("check.c", CHECKER)
        .write("class/José Núñez.c", printing("a + b + 4000 * (a == 3)"))
        .write("class/Jose\u{301} Øʼst.c", printing("a + b"))
        .write("class/Wolfeschlegelsteinhausenbergerdorff/a.c", "main() {}")
        .write("class/Wolfeschlegelsteinhausenbergerdorff/b.c", "main() {}");
    let line = "grade class -p sum --checker check.c --html page.html --secret 13";
    desk.run(&Vec::from_iter(line.split(' '))).exits(0);
    desk
}

fn marks_an_open_total_and_sorts_tests_by_pass_rate(browser: &mut Browser) {
    let totals = browser.texts("#students td:nth-child(3)");
    assert_eq!(totals, ["100", "89.8", "unsettled"]);
    assert_eq!(
        browser.texts("header strong"),
        ["Not graded: 1 of 3 students"]
    );
    let figures = browser.texts("header p").concat();
    assert!(
        figures.contains("mean 94.9 and median 94.9 of 100 points, without the unsettled"),
        "{figures}"
    );
    browser.press_enter_on(".rates th:nth-child(2) button");
    assert_eq!(
        browser.texts(".rates tbody th")[..3],
        ["3", "13 secret", "23"]
    );
    assert_eq!(browser.texts(".rates td")[5..7], [" 50%", " 100%"]);
}

fn opens_a_students_work_from_the_keyboard(browser: &mut Browser) {
    browser.value("document.querySelector('#filter').focus()");
    let focused = "document.activeElement.textContent";
    let reaches = (0..12).any(|_| {
        browser.press(TAB);
        browser.value(focused) == "José Núñez"
    });
    assert!(reaches);
    browser.press(ENTER);
    let work = browser.texts("dialog").concat();
    // The source, the output that the checker refused, and where the long input is.
    for part in ["4000 * (a == 3)", "got\n4010", "…", "sum/tests/3.in"] {
        assert!(work.contains(part), "no {part:?} in {work:?}");
    }
    browser.press(ESCAPE);
    assert!(browser.texts("dialog").is_empty());
    assert_eq!(browser.value(focused), "José Núñez");
}

fn stays_open_when_a_selection_ends_outside(browser: &mut Browser) {
    browser.click("#students bdi");
    let (inside, outside) = (browser.middle_of("dialog .source"), json!([3, 3]));
    browser.drag(&inside, &outside);
    assert_eq!(browser.texts("dialog").len(), 1);
    browser.drag(&outside, &outside);
    assert!(browser.texts("dialog").is_empty());
}

/// Whether all that matches lies within the window's width.
fn is_in_view(browser: &mut Browser, selector: &str) -> bool {
    let boxes = format!(
        "[...document.querySelectorAll({selector:?})].map(it => it.getBoundingClientRect())"
    );
    let fit = "every(it => it.width > 0 && it.left >= 0 && it.right <= innerWidth)";
    browser.value(&format!("{boxes}.{fit}")) == true
}

fn fits_a_phone(browser: &mut Browser) {
    browser.show_on("screen", 390);
    assert!(is_in_view(browser, "#students .chip, main section"));
    assert!(!is_in_view(browser, ".grid i"));
    let square = "document.querySelector('.grid i').getBoundingClientRect()";
    assert_eq!(
        browser.value(&format!("[{square}.width, {square}.height]")),
        json!([44, 44])
    );
    browser.click("#students bdi");
    browser
        .value("history.back(); new Promise(done => addEventListener('popstate', () => done()))");
    assert!(browser.texts("dialog").is_empty() && !browser.texts(NAMES).is_empty());
    // So that the table of students scrolls too.
    browser.value("document.querySelector('#students').style.width = '600px'");
    browser.value("document.querySelectorAll('.scroll').forEach(it => it.scrollLeft = 2000)");
    let names = "[...document.querySelectorAll('tbody bdi')].map(it => it.getBoundingClientRect())";
    assert_eq!(
        browser.value(&format!("{names}.every(it => it.left >= 0)")),
        true
    );
    browser.value("document.querySelector('#students').style.width = ''");
}

fn fits_paper(browser: &mut Browser) {
    browser.show_on("print", PAPER);
    assert!(is_in_view(browser, "#students .chip, .grid i"));
    let squares = "[...document.querySelector('.grid tbody div').children]";
    let lines = browser.value(&format!("new Set({squares}.map(it => it.offsetTop)).size"));
    assert_eq!(lines, 1);
    browser.show_on("screen", 1200);
}

fn finds_names_whatever_their_accents(browser: &mut Browser) {
    for (typed, count) in [
        ("jose", 2),
        ("JOSÉ", 2),
        ("nunez jose\u{301}", 1),
        ("ost", 1),
        ("o'st", 1),
        ("x", 0),
    ] {
        browser.type_in("#filter", typed);
        assert_eq!(browser.texts(NAMES).len(), count, "{typed}");
    }
    assert_eq!(browser.texts("#matches"), ["No student matches “x”."]);
}

fn prints_only_the_student_searched_for(browser: &mut Browser) {
    // A headless browser has no print dialog.
    browser.value("print = () => dispatchEvent(new Event('beforeprint')); 0");
    let mut printed = |typed| {
        browser.type_in("#filter", typed);
        browser.click("#print");
        browser.show_on("print", PAPER);
        let text = browser.texts("body").concat();
        browser.value("dispatchEvent(new Event('afterprint'))");
        browser.show_on("screen", 1200);
        assert!(browser.texts("dialog").is_empty());
        text
    };
    let sheet = printed("nunez");
    assert!(
        sheet.contains("4000 * (a == 3)") && sheet.contains("\n23\n"),
        "{sheet}"
    );
    for other in ["Øʼst", "Wolfe", "mean", "\n13\n", "class/", "sum/tests"] {
        assert!(!sheet.contains(other), "{other} in {sheet}");
    }
    let sheet = printed("jose");
    assert!(sheet.contains("Øʼst") && !sheet.contains("Wolfe") && !sheet.contains("mean"));
}

fn agrees_with_its_search_box_after_back(browser: &mut Browser, desk: &Desk) {
    browser.type_in("#filter", "ost");
    // The listener keeps the page out of the cache, so that it is loaded afresh.
    browser.value("addEventListener('unload', () => {})");
    browser.visit(&desk.write("other.html", "").path("other.html"));
    browser.go_back();
    browser.value("new Promise(done => setTimeout(done, 100))");
    let is_empty = browser.value("document.querySelector('#filter').value") == "";
    assert_eq!(browser.texts(NAMES).len(), if is_empty { 3 } else { 1 });
}
