// The forms that open over the page. One that cannot be saved stays open, with what was typed.

import { button, byId, faint, fill, make, signed } from "./dom.js";
import { left, ownShare } from "./list.js";
import { inTurn, nameAt, receivers, save, state } from "./state.js";

const MOST_OFFERED = 6;

export const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/**
 * @param {string} title
 * @param {...import("./dom.js").Child} content
 */
export function inform(title, ...content) {
  fill(dialog, make("h2", {}, title), content, button("Esc", "Close", () => dialog.close()));
  dialog.showModal();
}

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} fields
 * @param {() => object} action
 */
function open(title, fields, action) {
  const problem = make("p", { className: "warning", role: "alert", hidden: true });
  const submit = make("button", { type: "submit" }, make("kbd", {}, "Enter"), "Save");
  const form = make("form", {}, fields, problem, submit, button("Esc", "Cancel", () => dialog.close()));
  form.onsubmit = (event) => {
    event.preventDefault();
    // The form closes at once, so that the next keys reach the page.
    dialog.close();
    inTurn(async () => {
      try {
        await save(action());
      } catch (error) {
        problem.textContent = /** @type {Error} */ (error).message;
        problem.hidden = false;
        fill(dialog, make("h2", {}, title), form);
        dialog.showModal();
        throw error;
      }
    });
  };
  fill(dialog, make("h2", {}, title), form);
  dialog.showModal();
}

/**
 * @param {string} text
 * @param {HTMLElement} field
 */
function labelled(text, field) {
  return make("label", {}, text, field);
}

/** @param {number | null | undefined} value */
function numberField(value, required = false) {
  return make("input", { value: String(value ?? ""), inputMode: "decimal", required, onfocus: selectAll });
}

/** @param {Event} event */
function selectAll(event) {
  /** @type {HTMLInputElement} */ (event.target).select();
}

/**
 * A decimal comma counts as a point, in every browser's language alike.
 * @param {HTMLInputElement} field
 */
function numberIn(field) {
  const text = field.value.trim().replace(",", ".").replace(/^[−–]/, "-");
  if (text === "") return null;
  if (!/^[+-]?(\d+\.?\d*|\.\d+)$/.test(text)) throw new Error(`Not saved: “${field.value}” is no number`);
  return Number(text);
}

/**
 * @param {[string, string][]} choices Each has its value and its title.
 * @param {string | null | undefined} chosen
 */
function choiceField(choices, chosen) {
  return make("select", {}, choices.map(([value, title]) => make("option", { value, selected: value === chosen }, title)));
}

/** Enter saves, and Shift with Enter starts a new line. */
function textField(value = "") {
  const field = make("textarea", { value, rows: 3, required: true });
  field.onkeydown = (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      field.form?.requestSubmit();
    }
  };
  return field;
}

function forWhom() {
  return state.group ? `, for ${state.group.students.length} students` : "";
}

export function askForScore() {
  const { name, max_score: most } = state.class.parts[state.part];
  const score = numberField(null, true);
  const students = receivers();
  const action = () => ({ action: "score", students, part: name, score: numberIn(score) });
  open(`A score for ${name}${forWhom()}`, [labelled(`Out of ${most}, before any items`, score)], action);
}

/** @param {Item | null} item */
export function askForItem(item) {
  const part = item?.part ?? state.class.parts[state.part].name;
  const text = textField(item?.versions[0][1].text);
  const points = numberField(item?.versions[0][1].points ?? -1, true);
  const rivals = item && item.versions.length > 1 ? item.versions : [];
  const remove = () => {
    dialog.close();
    inTurn(() => save({ action: "remove-item", id: item?.id }));
  };
  const fields = [
    ...rivals.map(([marker, it]) => make("p", { className: "warning" }, `${marker} has: ${signed(it.points)} ${it.text}`)),
    labelled("The sentence that students read", text),
    labelled("Points: -1 takes one away", points),
    item && make("p", {}, faint("Every mark with this item follows it. "), button("", "Remove the item", remove)),
  ];
  open(`An item for ${part}`, fields, () => ({ action: "item", id: item?.id ?? null, part, text: text.value, points: numberIn(points) }));
}

/** @param {HTMLTextAreaElement} text */
function earlierComments(text) {
  const offers = make("div", { className: "earlier" });
  const offer = (/** @type {string} */ earlier) =>
    button("", earlier, () => {
      text.value = earlier;
      text.focus();
    });
  const draw = () => {
    const alike = state.class.earlier_comments.filter((it) => it.toLowerCase().includes(text.value.toLowerCase()));
    fill(offers, alike.length > 0 && faint("Earlier comments, which Tab reaches"), alike.slice(0, MOST_OFFERED).map(offer));
  };
  text.oninput = draw;
  draw();
  return offers;
}

/**
 * @param {string | null} part
 * @param {[string, number] | null} line
 */
export function askForComment(part, line) {
  const text = textField();
  const students = receivers();
  const place = line ? `line ${line[1]}` : (part ?? "the whole");
  const action = () => ({ action: "comment", students, part, line, text: text.value });
  open(`A comment on ${place}${forWhom()}`, [labelled("The student reads this", text), earlierComments(text)], action);
}

export function askForCommentOnALine() {
  const exercises = state.student?.exercises ?? [];
  const files = exercises.flatMap(({ name, files: own }) => own.map((file) => ({ part: name, file })));
  if (files.length === 0) return;
  const first = Math.max(0, files.findIndex(({ part }) => part === state.class.parts[state.part].name));
  const file = choiceField(files.map((it, at) => [String(at), `${it.part}: ${it.file.name}`]), String(first));
  const number = numberField(null, true);
  const text = textField();
  const students = receivers();
  const fields = [labelled("Line", number), labelled("The student reads this", text), earlierComments(text), labelled("File", file)];
  const caution = state.group && faint("A member whose code lacks this line gets it as a comment on the part.");
  open(`A comment on a line${forWhom()}`, [...fields, caution], () => {
    const chosen = files[Number(file.value)];
    return { action: "comment", students, part: chosen.part, line: [chosen.file.path, numberIn(number)], text: text.value };
  });
}

/** @param {Remark} remark */
export function askToReword({ id, text: old }) {
  const text = textField(old);
  const students = receivers();
  const action = () => ({ action: "reword", id, students, text: text.value });
  open(`Edit the comment${forWhom()}`, [labelled("The student reads this", text)], action);
}

export function askForArrangement() {
  const student = state.student?.label;
  const old = state.student?.arrangements[0]?.[1];
  const extension = numberField(old?.extension_days);
  const late = numberField(old?.days_late);
  const others = state.class.students.flatMap((line, at) => (line.label === student ? [] : [pair(line.label, nameAt(at))]));
  const partner = choiceField([["", "nobody"], ...others], old?.with);
  const fields = [
    labelled("Extension, in days", extension),
    labelled("Days late, if the platform's time is wrong or lacking", late),
    labelled("Gets the work and the marks of", partner),
  ];
  open("Extension or partner", fields, () => {
    const arrangement = { extension_days: numberIn(extension), days_late: numberIn(late), with: partner.value || null };
    return { action: "arrange", student, arrangement };
  });
}

export function askForAbsentPartner() {
  const absent = choiceField(state.class.absent.map((label) => pair(label, label)), null);
  absent.required = true;
  const arrangement = { extension_days: null, days_late: null, with: state.student?.label };
  const fields = [labelled("This student of the gradebook handed in nothing, and shares the work on the screen", absent)];
  open("Add a partner", fields, () => ({ action: "arrange", student: absent.value, arrangement }));
}

export function askForShare() {
  const old = ownShare();
  const nth = numberField(old?.nth ?? 1, true);
  const of = numberField(old?.of ?? 1, true);
  const part = choiceField([["", "every part"], ...state.class.parts.map(({ name }) => pair(name, name))], old?.part);
  const taken = Object.entries(state.class.shares).map(([marker, share]) =>
    make("p", {}, `${marker} has pile ${share.nth} of ${share.of}, ${share.part ?? "every part"}: ${left(share).length} left`),
  );
  const fields = [labelled("Deal the class into this many piles", of), labelled("Your pile", nth), labelled("Your part", part), ...taken];
  open("Your share", fields, () => ({ action: "share", share: { nth: numberIn(nth), of: numberIn(of), part: part.value || null } }));
}

/**
 * @param {string} value
 * @param {string} title
 * @returns {[string, string]}
 */
function pair(value, title) {
  return [value, title];
}
