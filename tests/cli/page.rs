//! The class report and a feedback page, in a real browser.

mod browser;
mod in_use;

use serde_json::json;

use crate::grade::{desk_with_sum, printing, program};
use crate::support::has;
use browser::Browser;

const NAMES: &str = "#students tbody th";
const HOSTILE_NAME: &str = "<img src=x onerror=alert(1)>";
const HOSTILE_OUTPUT: &str = "</script><script>alert(1)</script>";

#[track_caller]
fn assert_detail_has(browser: &mut Browser, parts: &[&str]) {
    let detail = browser.texts("dialog").concat();
    for part in parts {
        assert!(detail.contains(part), "no {part:?} in {detail:?}");
    }
    browser.click("#close");
    assert!(browser.texts("dialog").is_empty());
}

#[test]
fn the_page_sorts_and_shows_evidence_as_text_with_no_error_and_no_request() {
    if !has("chromium") {
        return;
    }
    let desk = desk_with_sum();
    let hostile = format!(r#"puts("{HOSTILE_OUTPUT}"); fputs("<!--\033[2J", stderr)"#);
    desk.write("class/s9.c", printing("a + b"))
        .write("class/s10.c", printing("a + 2"))
        .write("class/s2.c", printing("a * b"))
        .write(format!("class/{HOSTILE_NAME}.c"), program(&hostile))
        .write("class/s3.c", printing("no_such_name"))
        .write("class/s4/sum.c", "main() {}")
        .write("class/s4/add.c", "main() { }")
        .write("class/s5/<b>.txt", "");
    let options = [
        "--html",
        "page.html",
        "--feedback",
        "back",
        "--stress",
        "--rounds",
        "30",
        "--seed",
        "1",
    ];
    desk.run(&[&["grade", "class", "-p", "sum"], &options[..]].concat())
        .exits(0);
    let browser = &mut Browser::open(&desk, &desk.path("page.html"));

    let ranked = ["s9", "s10", "s2", HOSTILE_NAME, "s3", "s4", "s5"];
    assert_eq!(browser.texts(NAMES), ranked);
    assert_eq!(
        browser.value("[...document.querySelectorAll('.count')].map(it => it.textContent)"),
        json!(["2", "1", "2"])
    );
    assert_eq!(browser.texts(".shares span"), ["40", "60"]);
    assert_eq!(
        browser.texts("#concerns li"),
        [
            "s4 class/s4/add.c, class/s4/sum.c",
            "s5 class/s5/<b>.txt: no source of the student's own was found, but there is this; if it \
             holds the program, save that as a source file, and grade again",
            "s10",
            "class/s5/<b>.txt"
        ]
    );

    browser.click("#students thead th:nth-child(2)");
    let by_name = [HOSTILE_NAME, "s2", "s3", "s4", "s5", "s9", "s10"];
    assert_eq!(browser.texts(NAMES), by_name);
    assert_eq!(browser.texts(".grid tbody th"), by_name);
    browser.press_enter_on("#students thead th:nth-child(3) button");
    assert_eq!(browser.texts(NAMES), ranked);
    browser.click("#students thead th:nth-child(3)");
    assert_eq!(browser.texts(NAMES)[4..], ["s2", "s9", "s10"]);

    browser.press_enter_on("#students [data-student='2'] .chip");
    assert_detail_has(
        browser,
        &[
            "class/s2.c",
            "50 of 100",
            "1 2",
            "expected\n3",
            "got\n2",
            " ms",
            "B\n",
        ],
    );
    browser.click(".grid [data-student='3'] b:nth-child(2)");
    assert_detail_has(browser, &["2 2", HOSTILE_OUTPUT, "<!--\\x1b[2J"]);
    browser.click("#students .CE");
    assert_detail_has(browser, &["no_such_name"]);
    browser.click("#students .flagged");
    assert_detail_has(browser, &["Stress found", "0 0"]);

    browser.click("#filter");
    browser.call("Input.insertText", json!({"text": "S1"}));
    assert_eq!(browser.texts("tbody bdi"), ["s10", "s10"]);

    let paper = "getComputedStyle(document.body).backgroundColor";
    let [light, dark, print] =
        [("screen", "light"), ("screen", "dark"), ("print", "dark")].map(|(media, scheme)| {
            let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
            browser.call(
                "Emulation.setEmulatedMedia",
                json!({"media": media, "features": features}),
            );
            browser.value(paper)
        });
    assert_ne!(light, dark);
    assert_eq!(print, "rgb(255, 255, 255)");

    browser.visit(&desk.path("back/_img src=x onerror=alert(1)_.html"));
    let page = browser.texts("main").concat();
    assert!(page.contains(HOSTILE_NAME) && page.matches(HOSTILE_OUTPUT).count() > 2);
    assert_ne!(browser.value(paper), "rgba(0, 0, 0, 0)");

    for complaint in [
        "Log.entryAdded",
        "Runtime.exceptionThrown",
        "Runtime.consoleAPICalled",
    ] {
        assert_eq!(json!(browser.events(complaint)), json!([]));
    }
    let requests = browser.events("Network.requestWillBeSent");
    assert_eq!(requests.len(), 2, "only the pages themselves: {requests:?}");

    // Markup that got past the escaping would still not run, and the console would say so.
    browser.visit(&desk.path("page.html"));
    let injected = "document.body.append(Object.assign(document.createElement('script'), \
                    {textContent: 'window.ran = true'})); 'ran' in window";
    assert_eq!(browser.value(injected), false);
    browser.value("new Promise(requestAnimationFrame)");
    assert_eq!(browser.events("Log.entryAdded").len(), 1);
}
