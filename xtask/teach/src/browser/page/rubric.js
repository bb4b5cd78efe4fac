// The right of the screen: each part's rubric and mark, and the student's total.

import { button, byId, faint, fill, make, signed, warning } from "./dom.js";
import { askForArrangement, askForComment, askForItem, askForScore } from "./forms.js";
import { groupsOfStudent, inTurn, nameOf, receivers, save, state } from "./state.js";
import { comment, scrollToPart } from "./work.js";

export function currentPart() {
  return state.class.parts[state.part];
}

export function currentItems() {
  return state.class.rubric.filter((item) => item.part === currentPart().name);
}

/** Where markers disagree, each goes on from their own mark. */
export function shownMark() {
  const given = state.student?.parts[state.part].given ?? [];
  const own = given.find(([marker]) => marker === state.class.marker);
  return (own ?? (disagree(given) ? undefined : given[0]))?.[1];
}

/** @param {Said<GivenMark>[]} given */
function disagree(given) {
  return new Set(given.map(([, mark]) => JSON.stringify([mark.score, mark.items, mark.out_of]))).size > 1;
}

/**
 * @param {string} action
 * @param {object} details
 */
export function mark(action, details = {}) {
  return save({ action, students: receivers(), part: currentPart().name, ...details });
}

/** @param {string | undefined} item */
export async function toggle(item) {
  if (item) await mark("give", { item, is_given: !shownMark()?.items.includes(item) });
}

export function markAsItStands() {
  return mark("keep");
}

export function nextGroup() {
  const groups = groupsOfStudent();
  chooseGroup(groups[state.group ? groups.indexOf(state.group) + 1 : 0] ?? null);
}

/**
 * Its members are alike only in its exercise, so that is where the keys act next.
 * @param {Group | null} group
 */
function chooseGroup(group) {
  state.group = group;
  if (group) state.part = state.class.parts.findIndex((it) => it.name === group.exercise);
  state.draw();
  if (group) scrollToPart();
}

/** @param {number} position */
export function choosePart(position) {
  state.part = (position + state.class.parts.length) % state.class.parts.length;
  const { name, is_by_hand: isByHand } = currentPart();
  if (!isByHand && name !== state.group?.exercise) state.group = null;
  state.draw();
  scrollToPart();
}

/** @param {Student} student */
export function drawRubric(student) {
  const steps = student.steps.map(({ name, points, how }) =>
    make("li", {}, make("span", {}, name), make("span", { className: "number" }, points), how && faint(how)),
  );
  const arrangements = student.arrangements.map(([marker, it]) => make("p", {}, faint(`${marker}: ${arrangement(it)}`)));
  fill(
    byId("rubric"),
    receiversChoice(),
    state.class.parts.map((_, position) => part(student, position)),
    student.comments.filter((remark) => remark.part === null).map(comment),
    button("w", "Comment on the whole", () => askForComment(null, null)),
    button("a", "Extension or partner", askForArrangement),
    arrangements,
    make("ul", { className: "steps" }, steps),
  );
}

/** @param {Arrangement} it */
function arrangement(it) {
  const facts = [
    it.extension_days !== null && `extension in days: ${it.extension_days}`,
    it.days_late !== null && `days late: ${it.days_late}`,
    it.with !== null && `with ${nameOf(it.with)}`,
  ];
  return facts.filter(Boolean).join("; ");
}

function receiversChoice() {
  const groups = groupsOfStudent();
  const choice = (/** @type {Group | null} */ group, /** @type {string} */ title) => {
    return make("div", { className: "item" }, button("", title, () => chooseGroup(group), state.group === group));
  };
  const choices = groups.map((group) => choice(group, `All ${group.students.length} in ${group.exercise}. ${group.title}`));
  return groups.length > 0 && make("div", {}, make("kbd", {}, "g"), faint("Give items and comments to"), choice(null, "This student"), choices);
}

/**
 * @param {Student} student
 * @param {number} position
 */
function part(student, position) {
  const { name } = state.class.parts[position];
  const { mark: points, given, is_of_other_work: isOfOtherWork } = student.parts[position];
  const isCurrent = position === state.part;
  const markers = new Set(given.flatMap(([marker, it]) => [...it.with, marker]));
  const title = make("button", { onclick: () => choosePart(position) }, make("span", {}, name), make("span", {}, points));
  return make(
    "section",
    { className: isCurrent ? "part current" : "part" },
    make("h3", {}, title),
    markers.size > 0 && faint(`Marked by ${[...markers].join(" and ")}`),
    isOfOtherWork && warning("The work has changed since it was marked. Check it, and press m if the mark holds."),
    disagree(given) && given.map((said) => rival(student, name, said)),
    isCurrent && tools(),
    student.comments.filter((remark) => remark.part === name && !remark.line).map(comment),
  );
}

/**
 * @param {Student} student
 * @param {string} name
 * @param {Said<GivenMark>} said
 */
function rival(student, name, [marker, { score, items }]) {
  const texts = items.map((id) => state.class.rubric.find((item) => item.id === id)?.versions[0][1].text ?? id);
  const what = [score !== null && `a score of ${score}`, ...texts].filter(Boolean).join("; ") || "no item";
  const keep = () => inTurn(() => save({ action: "settle", student: student.label, part: name, marker }));
  return make("p", { className: "warning" }, `${marker} gave: ${what} `, button("", `Keep ${marker}'s`, keep));
}

function tools() {
  const shown = shownMark();
  const items = currentItems().map((item, position) => {
    const [[, { points, text }]] = item.versions;
    const key = position < 9 ? String(position + 1) : "";
    const give = button(key, `${signed(points)} ${text}`, () => inTurn(() => toggle(item.id)), shown?.items.includes(item.id) ?? false);
    return make("div", { className: "item" }, give, button("", item.versions.length > 1 ? "settle" : "edit", () => askForItem(item)));
  });
  const isPlain = shown !== undefined && shown.score === null && shown.items.length === 0;
  return [
    ...items,
    make(
      "div",
      {},
      button("m", currentPart().is_by_hand ? "Full marks, less the items" : "As graded, with the items", () => inTurn(markAsItStands), isPlain),
      button("s", shown && shown.score !== null ? `Score: ${shown.score}` : "Score", askForScore, (shown?.score ?? null) !== null),
      button("i", "New item", () => askForItem(null)),
      button("c", "Comment", () => askForComment(currentPart().name, null)),
      shown && button("x", "Unmark", () => inTurn(() => mark("unmark"))),
    ),
  ];
}
