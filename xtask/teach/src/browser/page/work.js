// The middle of the screen: one student's answers, their code, and what failed.

import { button, byId, faint, fill, make, warning } from "./dom.js";
import { askForComment, askToReword } from "./forms.js";
import { ask, inTurn, nameOf, receivers, save, state } from "./state.js";

const COLOURING_DELAY_MS = 40;

/**
 * The pieces of each line of a source, with their kinds. The keys are the sources, as they were sent.
 * @type {Map<string, Promise<[string, string][][]>>}
 */
const colours = new Map();

/** @param {Student} student */
export function drawWork(student) {
  const line = state.class.students.find((it) => it.label === student.label);
  const isShared = line && line.work !== line.label;
  fill(
    byId("work"),
    make("h1", {}, nameOf(student.label)),
    isShared && faint(`This is the work of ${nameOf(line.work)}. Its marks count for all who share it.`),
    line?.doubts.map((doubt) => warning(`Needs review: ${doubt}`)),
    student.exercises.flatMap((it) => exercise(it, student.comments.filter((remark) => remark.part === it.name))),
  );
}

/** Brings the current part's exercise into sight, since a comment on a line goes there. */
export function scrollToPart() {
  const { name } = state.class.parts[state.part];
  const [first, ...others] = byId("work").querySelectorAll("h2");
  if (first?.title === name) byId("work").scrollTop = 0;
  others.find((heading) => heading.title === name)?.scrollIntoView();
}

/** @param {Remark} remark */
export function comment(remark) {
  const { id } = remark;
  const tools = id && [
    button("", "edit", () => askToReword(remark)),
    button("", "remove", () => inTurn(() => save({ action: "reword", id, students: receivers(), text: null }))),
  ];
  return make("div", { className: "comment" }, remark.shown, make("span", { className: "faint" }, `${remark.marker} `, tools));
}

/**
 * @param {Exercise} it
 * @param {Remark[]} remarks
 */
function exercise(it, remarks) {
  const source = (/** @type {SourceFile} */ file) => {
    const ofFile = remarks.filter((remark) => remark.line?.[0] === file.path);
    const title = `${file.name}${file.is_changed ? "" : ", as it was handed out"}`;
    return folded(title, code(it.name, file, ofFile), file.is_changed || ofFile.length > 0 || it.files.length === 1);
  };
  const predictions = it.predictions.map((row) =>
    make("tr", {}, [row.case, row.about, row.answer, row.result].map((cell) => make("td", {}, cell))),
  );
  return [
    make("h2", { title: it.name }, `${it.name}: ${it.mark}`),
    warning(it.note),
    ...it.answers.map((nodes) => make("div", { className: "written" }, nodes.map(written))),
    warning(it.no_answers),
    // A file's name is often the student's own.
    it.others && make("p", {}, `Also handed in: ${state.hidesNames ? "files whose names are hidden" : it.others}`),
    ...it.files.map(source),
    predictions.length > 0 && folded("Predictions", make("table", {}, predictions)),
    it.warnings && folded("The compiler's warnings", make("pre", {}, it.warnings)),
    ...it.pieces.flatMap((piece) => [make("pre", { className: "words" }, piece.text), ...piece.causes.map(cause)]),
  ];
}

/**
 * @param {string} title
 * @param {Node} content
 */
function folded(title, content, open = false) {
  return make("details", { open }, make("summary", {}, title), content);
}

/**
 * @param {Written} node
 * @returns {Node | string}
 */
function written(node) {
  if (typeof node === "string") return node;
  const element = make(node.tag, {}, node.children.map(written));
  if (node.start !== null) element.setAttribute("start", String(node.start));
  return element;
}

/** @param {Cause} it */
function cause({ sentence, ids, accounts }) {
  const [first, ...others] = accounts.map((account) => make("pre", {}, account));
  const rest = ids.length > 1 && folded(`The other ${ids.length - 1}`, make("div", {}, others, faint(ids.join(", "))));
  return make("div", { className: "cause" }, make("p", {}, make("b", {}, sentence)), first, rest);
}

/**
 * @param {string} part
 * @param {SourceFile} file
 * @param {Remark[]} remarks
 */
function code(part, file, remarks) {
  const rows = file.lines.flatMap(({ number, class: kind, text }) => {
    const onclick = () => askForComment(part, [file.path, number ?? 1]);
    const margin = number ? make("button", { onclick, tabIndex: -1, title: "Comment on this line" }, String(number)) : make("span", {});
    const row = make("div", { className: `line ${kind}` }, margin, make("code", {}, text));
    return [row, ...remarks.filter((remark) => remark.line?.[1] === number).map(comment)];
  });
  const element = make("div", { className: "code" }, rows);
  // Code that cannot be coloured can still be read and marked.
  colour(element, file).catch(() => {});
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {SourceFile} file
 */
async function colour(element, file) {
  const source = { path: file.path, lines: file.lines.filter((line) => line.number).map((line) => line.text) };
  const key = JSON.stringify(source);
  if (!colours.has(key)) {
    // Someone who is leafing through the class has gone on by then.
    await new Promise((resolve) => setTimeout(resolve, COLOURING_DELAY_MS));
    if (!element.isConnected) return;
    colours.set(key, ask("colours", source));
  }
  const lines = element.querySelectorAll(".line:not(.old) > code");
  for (const [at, pieces] of ((await colours.get(key)) ?? []).entries()) {
    fill(lines[at], pieces.map(([kind, text]) => (kind ? make("span", { className: `is-${kind}` }, text) : text)));
  }
}
