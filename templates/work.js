"use strict";
// Builds the view of one student's work from the page's JSON.
// Untrusted text reaches the page only as text nodes, never as markup.

let parsed;
const details = () => (parsed ??= JSON.parse(document.querySelector("#details").textContent));
const read = (positions) => positions.map((at) => details().texts[at]);

function element(tag, className, children = []) {
  const made = document.createElement(tag);
  made.className = className;
  for (const child of [children].flat()) made.append(child);
  return made;
}

const chip = (standing) => element("span", `chip ${standing}`, standing);
const heading = (...parts) => element("h3", "", parts);
const lines = (text, classOf) => text.split("\n").map((line) => element("span", classOf(line), line + "\n"));
const diffClass = (line) => ({ "- ": "wanted", "+ ": "unwanted" })[line.slice(0, 2)] ?? "";
const pathParts = (path) => [element("span", "folder", path.replace(/[^/]*$/, "")), path.replace(/.*\//, "")];

// `facts` is a label, its text, the next label and so on.
function factList(className, facts) {
  const list = element("dl", className);
  for (let at = 0; at < facts.length; at += 2) {
    const [label, text] = facts.slice(at);
    const body = label === "diff" ? lines(text, diffClass) : text;
    list.append(element("div", label, [element("dt", "", label), element("dd", "", body)]));
  }
  return list;
}

function testResult({ name, files, secret }, [verdict, time, memory, ...facts]) {
  const line = [
    chip(verdict),
    element("span", "name", name),
    secret ? element("small", "remark", "secret") : "",
    element("small", "", time),
    element("small", "", memory),
  ];
  const result =
    verdict === "AC"
      ? element("div", "test", line)
      : element("details", "", [element("summary", "test", line), factList("evidence", [...facts, "files", files])]);
  result.classList.toggle("secret", secret);
  return result;
}

// The test at the position `chosen` is unfolded, or else the first failure.
function workSection(student, problem, chosen) {
  const { name, tests } = details().problems[problem];
  const work = details().work[student * details().problems.length + problem];
  const parts = [element("h2", "", [`${name} `, chip(work.standing)]), element("p", "", work.result)];
  parts.push(factList("facts", read(work.facts)));
  if (work.stress) parts.push(heading("Stress found an input that it fails"), factList("evidence", read(work.stress)));

  const results = work.tests.map((fields, at) => testResult(tests[at], read(fields)));
  const failed = results.filter((it) => it.matches("details"));
  const passed = results.filter((it) => !it.matches("details"));
  results[chosen]?.setAttribute("id", "chosen");
  (results[chosen] ?? failed[0])?.setAttribute("open", "");
  if (failed.length) parts.push(heading("Failed tests"), element("div", "", failed));
  for (const [path, text] of work.sources) {
    parts.push(heading("Source: ", element("code", "", pathParts(path))), element("pre", "source", lines(text, () => "")));
  }
  if (passed.length) parts.push(heading("Passed tests"), element("div", "", passed));
  return element("section", "work", parts);
}
