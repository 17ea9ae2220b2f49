
// Sorts and searches the class, opens a student's work, and prepares the page for paper.

const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const students = one("#students");
const grids = all(".grid");
const dialog = one("dialog");
const filter = one("#filter");
// Each table's rows as they first stood, so a student's position is the same in all of them.
const rowsOf = new Map(all("table").map((table) => [table, [...table.tBodies[0].rows]]));
const nameOf = (student) => one("bdi", rowsOf.get(students)[student]).textContent;
const idOf = (student) => one(".id", rowsOf.get(students)[student])?.textContent ?? "";

function sortBy(header) {
  const table = header.closest("table");
  const before = header.getAttribute("aria-sort");
  const reversed = before === "ascending" ? "descending" : "ascending";
  const direction = before ? reversed : (header.dataset.first ?? "ascending");
  const cells = rowsOf.get(table).map((row) => row.cells[header.cellIndex]);
  const isText = "text" in header.dataset;
  const keys = cells.map((cell) => (isText ? cell.textContent : Number(cell.dataset.key)));
  const compare = isText ? new Intl.Collator([], { numeric: true }).compare : (a, b) => a - b;
  const sign = direction === "ascending" ? 1 : -1;
  const order = [...keys.keys()].sort((a, b) => sign * compare(keys[a], keys[b]));
  for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", direction);
  for (const sorted of table === students ? [students, ...grids] : [table]) {
    sorted.tBodies[0].replaceChildren();
    for (const at of order) sorted.tBodies[0].append(rowsOf.get(sorted)[at]);
  }
}

// These letters do not come apart into a plain one and an accent.
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", ς: "σ" };
// An apostrophe is typed in many ways, and Moodle drops it.
const fold = (text) =>
  text
    .replace(/['‘’‛ʻʼ′`´＇]/gu, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{Mn}/gu, "")
    .replace(/./gu, (it) => PLAIN[it] ?? it)
    .trim();

// The student whom the search singles out, as the only match or by their whole name or id.
let singledOut;

function search() {
  const wanted = fold(filter.value);
  const words = wanted.split(/\s+/);
  const found = [];
  for (const student of rowsOf.get(students).keys()) {
    const known = fold(`${nameOf(student)} ${idOf(student)}`);
    const matches = words.every((word) => known.includes(word));
    for (const table of [students, ...grids]) rowsOf.get(table)[student].hidden = !matches;
    if (matches) found.push(student);
  }
  const exact = found.filter((it) => [nameOf(it), idOf(it)].map(fold).includes(wanted));
  singledOut = wanted ? [found, exact].find((it) => it.length === 1)?.[0] : undefined;

  document.body.classList.toggle("searching", wanted !== "");
  document.body.classList.toggle("nobody", found.length === 0);
  const count = `${found.length} of ${rowsOf.get(students).length} students`;
  one("#matches").textContent = !wanted ? "" : found.length ? count : `No student matches “${filter.value.trim()}”.`;
  one("#print").textContent = singledOut === undefined ? "Print" : `Print ${nameOf(singledOut)}`;
}

// Without a problem, all of them are shown.
function openWork(student, problem, test) {
  const problems = problem === undefined ? [...grids.keys()] : [problem];
  const total = rowsOf.get(students)[student].cells[2].textContent;
  const facts = [idOf(student), problems.length > 1 ? total.replace(/\d$/, "$& points") : ""].filter(Boolean);
  one("#detail-title").replaceChildren(element("bdi", "", nameOf(student)), " ", element("small", "", facts.join(" · ")));
  one("#detail").replaceChildren(...problems.map((it) => workSection(student, it, test)));
  dialog.showModal();
  if (!history.state?.isWork) history.pushState({ isWork: true }, "");
  dialog.scrollTop = 0;
  one("#chosen")?.scrollIntoView({ block: "nearest" });
}

const isSquare = (target) => target.matches(".grid tbody :is(i, b)");
const testOf = (square) => [...square.parentNode.children].indexOf(square);

function position(target, key) {
  const found = target.closest(`[data-${key}]`);
  return found ? Number(found.dataset[key]) : undefined;
}

// A selection that is dragged out of the dialog also ends in a click on its backdrop.
function isOnBackdrop({ target, clientX: x, clientY: y }) {
  const box = dialog.getBoundingClientRect();
  return target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom);
}
let pressedOnBackdrop = false;
dialog.addEventListener("pointerdown", (event) => (pressedOnBackdrop = isOnBackdrop(event)));
dialog.addEventListener("click", (event) => pressedOnBackdrop && isOnBackdrop(event) && dialog.close());
one("#close").addEventListener("click", () => dialog.close());
// Open work is a step in the history, so that Back closes it and stays in the report.
let isRewinding = false;
dialog.addEventListener("close", () => {
  if (dialog.open || isRewinding || !history.state?.isWork) return;
  isRewinding = true;
  history.back();
});
addEventListener("popstate", () => {
  // Other work may have been opened while the page was taking its own step back.
  if (isRewinding && dialog.open) history.pushState({ isWork: true }, "");
  else dialog.close();
  isRewinding = false;
});

one("main").addEventListener("click", ({ target }) => {
  const header = target.closest(".sortable thead th");
  if (header) return sortBy(header);
  const student = position(target, "student");
  if (student === undefined) return;
  if (target.closest("th")) return openWork(student);
  const problem = position(target, "problem");
  if (problem !== undefined) openWork(student, problem, isSquare(target) ? testOf(target) : undefined);
});

document.addEventListener("mouseover", ({ target }) => {
  if (isSquare(target)) target.title = all(".names span", target.closest("table"))[testOf(target)].textContent;
});

filter.addEventListener("input", search);
// After Back, a browser may put the words in the box again without a word to the script.
addEventListener("pageshow", () => filter.value && search());

for (const button of all("#print, #print-one")) button.addEventListener("click", () => print());

// Paper cannot be clicked, so whatever is folded is printed open.
let undo = [];
addEventListener("beforeprint", () => {
  if (!dialog.open && singledOut !== undefined) {
    openWork(singledOut);
    undo.push(() => dialog.close());
  }
  for (const folded of all("details:not([open])")) {
    folded.open = true;
    undo.push(() => (folded.open = false));
  }
});
addEventListener("afterprint", () => {
  for (const step of undo) step();
  undo = [];
});
