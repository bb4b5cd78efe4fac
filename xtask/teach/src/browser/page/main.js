// Starts the page, and gives each key its job.

import { button, byId, faint, fill, make } from "./dom.js";
import * as forms from "./forms.js";
import { drawList, goToNextOf, inReview, left, nextView, ownShare, step } from "./list.js";
import { choosePart, currentItems, currentPart, drawRubric, mark, markAsItStands, nextGroup, toggle } from "./rubric.js";
import { ask, inTurn, state, take } from "./state.js";
import { drawWork } from "./work.js";

const NEWS_EVERY_MS = 2000;

/** @type {Map<string, [string, () => unknown]>} */
const KEYS = new Map([
  ["j", ["Next student", () => step(1)]],
  ["k", ["Previous student", () => step(-1)]],
  ["u", ["Next unmarked", () => goToNextOf(left(ownShare()), "Nothing is left to mark")]],
  ["r", ["Next to review", () => goToNextOf(inReview(), "Nothing needs review")]],
  ["v", ["Another list: all, left, review or groups", nextView]],
  ["p", ["Next part", () => choosePart(state.part + 1)]],
  ["m", ["Mark the part as it stands", markAsItStands]],
  ["s", ["Give a score", forms.askForScore]],
  ["x", ["Unmark the part", () => mark("unmark")]],
  ["i", ["New item", () => forms.askForItem(null)]],
  ["l", ["Comment on a line", forms.askForCommentOnALine]],
  ["c", ["Comment on the part", () => forms.askForComment(currentPart().name, null)]],
  ["w", ["Comment on the whole", () => forms.askForComment(null, null)]],
  ["g", ["Give to a group, or to this student", nextGroup]],
  ["a", ["Extension or partner", forms.askForArrangement]],
  ["+", ["Add a partner who handed in nothing", forms.askForAbsentPartner]],
  ["d", ["Your share", forms.askForShare]],
  ["h", ["Hide names", hideNames]],
  ["f", ["Update totals and feedback", update]],
  ["?", ["Keys", listKeys]],
]);

function hideNames() {
  state.hidesNames = !state.hidesNames;
  // The address keeps this, so that loading the page again shows no name.
  location.hash = state.hidesNames ? "unnamed" : "";
  state.draw();
}

async function update() {
  byId("status").textContent = "Updating…";
  try {
    const { lines } = await ask("update");
    forms.inform("The results are up to date", make("pre", {}, lines.join("\n")));
  } finally {
    byId("status").textContent = "";
  }
}

function listKeys() {
  const keys = [["1 to 9", "Give an item, or take it back"], ...[...KEYS].map(([key, [job]]) => [key, job])];
  const rows = keys.map(([key, job]) => make("tr", {}, make("td", {}, make("kbd", {}, key)), make("td", {}, job)));
  forms.inform("Keys", make("table", {}, rows), make("p", {}, faint("The arrow keys scroll, and Tab reaches every button.")));
}

function listNotes() {
  forms.inform("Notes", ...state.class.notes.map((note) => make("p", {}, note)));
}

state.draw = () => {
  const tool = (/** @type {string} */ key) => {
    const [job, act] = /** @type {[string, () => unknown]} */ (KEYS.get(key));
    return button(key, job, () => inTurn(act), key === "h" ? state.hidesNames : undefined);
  };
  const { marker, notes } = state.class;
  byId("marker").textContent = `Marking as ${marker}`;
  fill(byId("tools"), notes.length > 0 && button("", `Notes (${notes.length})`, listNotes), ["u", "d", "h", "f", "?"].map(tool));
  drawList();
  if (state.student) {
    drawWork(state.student);
    drawRubric(state.student);
  }
  if (document.activeElement === document.body) byId("work").focus();
};

document.addEventListener("keydown", (event) => {
  if (forms.dialog.open || event.ctrlKey || event.metaKey || event.altKey || !state.student) return;
  const digit = /^[1-9]$/.test(event.key) && (() => toggle(currentItems()[Number(event.key) - 1]?.id));
  const act = digit || KEYS.get(event.key)?.[1];
  if (!act) return;
  event.preventDefault();
  // Keys that were typed ahead of a form were meant for it, and must not give marks.
  inTurn(() => !forms.dialog.open && act());
});

async function fetchNews() {
  const news = forms.dialog.open ? null : await ask("news");
  if (news) await take(news);
}

await inTurn(async () => {
  const news = /** @type {Class} */ (await ask("class"));
  const own = news.shares[news.marker]?.part;
  state.part = Math.max(0, news.parts.findIndex((part) => (own ? part.name === own : part.is_by_hand)));
  await take(news);
});
setInterval(() => inTurn(fetchNews), NEWS_EVERY_MS);
