//! `listen`, on a port of its own, with requests shaped as Competitive Companion builds them.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::support::Desk;
use crate::watch::Background;

const EXTENSION: &str = "Origin: chrome-extension://abcdefghijklmnop\r\n";

/// The judge listening, and a browser to talk to it.
pub struct Listening {
    judge: Background,
    pub port: u16,
    lines_read: usize,
}

impl Listening {
    pub fn start(desk: &Desk, more: &[&str]) -> Self {
        let mut judge = Background::start(desk, &[&["listen", "--port", "0"], more].concat());
        let mut port = 0;
        judge.wait_until(|said| {
            let number = said
                .split([' ', '.'])
                .nth(3)
                .filter(|_| said.ends_with('\n'));
            number.map(|it| port = it.parse().unwrap()).is_some()
        });
        Self {
            judge,
            port,
            lines_read: 1,
        }
    }

    fn connect(&self, bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.write_all(bytes.as_bytes()).unwrap();
        stream
    }

    /// Promises a body of `length`, and sends `body`.
    fn begin(&self, headers: &str, length: usize, body: &str) -> TcpStream {
        let head = format!(
            "POST / HTTP/1.1\r\nHost: localhost:{}\r\n{headers}",
            self.port
        );
        let content = format!("Content-Type: application/json\r\nContent-Length: {length}\r\n");
        self.connect(&format!("{head}{content}\r\n{body}"))
    }

    /// The response's status, and the judge's line about it.
    fn post(&mut self, headers: &str, body: &str) -> (u16, String) {
        let mut status = String::new();
        let stream = self.begin(headers, body.len(), body);
        BufReader::new(stream).read_line(&mut status).unwrap();
        (
            status.split(' ').nth(1).unwrap().parse().unwrap(),
            self.next_line(),
        )
    }

    pub fn send(&mut self, task: &Value) -> String {
        let (status, line) = self.post(EXTENSION, &task.to_string());
        assert_eq!(status, 200, "{line}");
        line
    }

    fn next_line(&mut self) -> String {
        let mut line = None;
        self.judge.wait_until(|said| {
            line = said
                .split_inclusive('\n')
                .filter(|it| !it.starts_with("Next: "))
                .nth(self.lines_read)
                .map(str::to_owned);
            line.as_ref().is_some_and(|it| it.ends_with('\n'))
        });
        self.lines_read += 1;
        line.unwrap().trim_end().to_owned()
    }

    pub fn stop(self) -> String {
        self.judge.interrupt()
    }
}

/// A problem that asks for twice a number, with some fields changed.
pub fn task(name: &str, changes: Value) -> Value {
    let mut task = json!({
        "name": name,
        "group": "Judge - Round 1",
        "url": "https://judge.example/round-1/a",
        "interactive": false,
        "memoryLimit": 256,
        "timeLimit": 1500,
        "tests": [{"input": "2\n", "output": "4\n"}, {"input": "5\n", "output": "10\n"}],
        "testType": "single",
        "input": {"type": "stdin"},
        "output": {"type": "stdout"},
        "languages": {"java": {"mainClass": "Main", "taskClass": "Task"}},
        "batch": {"id": "00000000-0000-4000-8000-000000000001", "size": 1},
    });
    task.as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    task
}

fn entries(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = desk.path(folder).read_dir().unwrap();
    let mut names: Vec<_> = entries
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_contest_becomes_folders_that_can_be_judged() {
    let desk = Desk::new();
    let mut browser = Listening::start(&desk, &["--json"]);
    let batch = json!({"id": "00000000-0000-4000-8000-000000000002", "size": 2});
    let first = task("A. \"Twice\" \\ 两倍", json!({"batch": batch}));
    assert_eq!(
        browser.send(&first),
        "a-twice-两倍/  2 samples, 1500 ms, 256 MB"
    );
    let files = json!({
        "batch": batch,
        "input": {"type": "file", "fileName": "b.in"},
        "output": {"type": "file", "fileName": "b.out"},
    });
    assert!(
        browser
            .send(&task("B. Files", files))
            .ends_with("reads b.in, writes b.out")
    );
    let said = browser.stop();
    assert!(said.contains("Next: save the page as b-files/statement.html"));
    let document: Value = serde_json::from_str(said.lines().last().unwrap()).unwrap();
    assert_eq!(document["written"], json!(["a-twice-两倍", "b-files"]));

    let shown = desk.json(&["show", "a-twice-两倍"], 0);
    assert_eq!(shown["title"], first["name"]);
    assert_eq!(
        shown["limits"],
        json!({"time_ms": 1500, "memory_kib": 256 * 1024})
    );
    desk.write(
        "b.c",
        r#"#include <stdio.h>
        int main(void) { int n; fscanf(fopen("b.in", "r"), "%d", &n); fprintf(fopen("b.out", "w"), "%d\n", 2 * n); }"#,
    );
    desk.run(&["check", "-p", "b-files", "b.c"])
        .exits(0)
        .says("2 of 2");
}

#[test]
fn nothing_of_the_users_is_replaced_and_nothing_lands_outside() {
    let desk = Desk::new();
    desk.write("x", "mine").write("taken/notes.txt", "mine");
    let mut browser = Listening::start(&desk, &[]);
    assert!(browser.send(&task("../x", json!({}))).starts_with("x-2/ "));
    assert!(
        browser
            .send(&task("Taken", json!({})))
            .starts_with("taken-2/ ")
    );

    desk.write("taken-2/tests/sample-1.in", "edited");
    let again = browser.send(&task("Taken", json!({})));
    assert_eq!(again, "taken-2/  is here already, and was left as it is");
    let namesake = task("Taken", json!({"url": "https://judge.example/round-2/a"}));
    assert!(browser.send(&namesake).starts_with("taken-3/ "));

    let escape = json!({"input": {"type": "file", "fileName": "../x"}});
    assert!(
        browser
            .send(&task("Out", escape))
            .contains("a file's name with no folder")
    );
    browser.stop();
    assert_eq!(
        entries(&desk, ""),
        ["taken", "taken-2", "taken-3", "x", "x-2"]
    );
    assert_eq!(entries(&desk, ".."), ["config", "tmp", "work"]);
    assert_eq!(entries(&desk, "taken"), ["notes.txt"]);
    assert_eq!(
        [desk.read("x"), desk.read("taken-2/tests/sample-1.in")],
        ["mine", "edited"]
    );
}

#[test]
fn what_could_mislead_is_said_and_a_dialogue_is_no_test() {
    let desk = Desk::new();
    let mut browser = Listening::start(&desk, &[]);
    let download = json!({
        "input": {"type": "regex", "pattern": "a_.*input[.]txt"},
        "output": {"type": "file", "fileName": "a_output.txt"},
    });
    for (name, changes, warning) in [
        ("guess", json!({"interactive": true}), "it is interactive"),
        ("bare", json!({"tests": []}), "no samples"),
        (
            "mute",
            json!({"tests": [{"input": "1\n", "output": ""}]}),
            "answer is empty",
        ),
        (
            "free",
            json!({"timeLimit": null, "memoryLimit": 0}),
            "a default stands in",
        ),
        ("download", download, "solutions use stdin and stdout"),
    ] {
        assert!(browser.send(&task(name, changes)).starts_with(name));
        let line = browser.next_line();
        assert!(
            line.starts_with(&format!("warning: {name}: ")) && line.contains(warning),
            "{line}"
        );
    }
    desk.write("a.c", "int main(void) {}");
    desk.run(&["check", "-p", "guess", "a.c"])
        .exits(2)
        .says("no tests")
        .says("only the inputs, and --interactor");
    desk.write("guess/tests/1.in", "5\n");
    desk.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { puts(\"10\"); }",
    );
    let wants_ten =
        "#include <stdio.h>\nint main(void) { int n = 0; scanf(\"%d\", &n); return n != 10; }";
    desk.write("ten.c", wants_ten);
    desk.run(&["check", "-p", "guess", "a.c", "--interactor", "ten.c"])
        .exits(0);
    desk.run(&["show", "guess"])
        .says("the solution reads\n\n    5\n");
}

#[test]
fn a_bad_request_gets_a_line_and_listening_goes_on() {
    let desk = Desk::new();
    let mut browser = Listening::start(&desk, &[]);
    let good = task("Good", json!({})).to_string();
    let oversized = " ".repeat(16 * 1024 * 1024) + &good;
    for (headers, body, status, reason) in [
        (
            "Origin: https://page.example\r\n",
            &*good,
            403,
            "a web page (https://page.example)",
        ),
        (
            "Origin: https://moz-extension.example\r\n",
            &good,
            403,
            "a web page",
        ),
        ("Origin: null\r\n", &good, 403, "a web page"),
        (
            EXTENSION,
            &good[..40],
            400,
            "not a problem in Competitive Companion's JSON",
        ),
        (EXTENSION, r#"{"name": "A"}"#, 400, "missing field `tests`"),
        (EXTENSION, &oversized, 413, "over the limit of 16 MB"),
    ] {
        let (answer, line) = browser.post(headers, body);
        assert!(answer == status && line.contains(reason), "{answer} {line}");
    }
    drop(browser.begin(EXTENSION, 100, "{"));
    assert!(browser.next_line().contains("broke off"));
    assert_eq!(entries(&desk, ""), [""; 0]);

    drop(browser.connect(""));
    for (bytes, reason) in [
        ("POST / HTTP/1.1\r\nHost", "broke off"),
        ("{}\n", "not HTTP"),
        ("GET / HTTP/1.1\r\n\r\n", "not a POST"),
        ("POST / HTTP/1.1\r\n\r\n", "no Content-Length"),
    ] {
        drop(browser.connect(bytes));
        assert!(browser.next_line().contains(reason), "{bytes}");
    }

    let _stalled = [
        browser.connect(""),
        browser.connect("POST / HTTP/1.1\r\nHost"),
        browser.begin(EXTENSION, 100, "{"),
    ];
    browser.post("Origin: moz-extension://0000\r\n", &good);
    browser.judge.wait_until(|said| {
        said.contains("good/  2 samples") && said.matches("it stalled").count() == 3
    });
}

#[test]
fn a_port_in_use_is_bad_usage() {
    let holder = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = holder.local_addr().unwrap().port().to_string();
    let ran = Desk::new().run(&["listen", "--port", &port]);
    ran.exits(2)
        .says("another program is listening")
        .says("--port");
}
