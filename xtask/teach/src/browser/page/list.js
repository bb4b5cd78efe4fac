// The list of students: whose share they are, what is left, and who comes next.

import { button, byId, faint, fill, make } from "./dom.js";
import { inTurn, nameAt, show, state } from "./state.js";

/** @typedef {{ line: Line, position: number, group?: Group }} Entry */

/** @type {[import("./state.js").View, string][]} */
const VIEWS = [["all", "All"], ["left", "Left"], ["review", "Review"], ["groups", "Groups"]];

/** The list is built anew only when this changes, since a long one takes time. */
let drawnFrom = /** @type {unknown[]} */ ([]);

/**
 * Deals out pieces of work, so that partners go to one marker.
 * @param {Share | undefined} share
 * @returns {Entry[]}
 */
function dealt(share) {
  const { students } = state.class;
  const piles = new Map([...new Set(students.map((line) => line.work))].map((work, at) => [work, at]));
  const all = students.map((line, position) => ({ line, position }));
  return all.filter(({ line }) => !share || (piles.get(line.work) ?? 0) % share.of === share.nth - 1);
}

/**
 * Lists the positions of the parts that a marker has still to mark.
 * @param {Line} line
 * @param {Share | undefined} share
 */
export function partsLeft(line, share = ownShare()) {
  const { parts } = state.class;
  const hasPartsByHand = parts.some((part) => part.is_by_hand);
  const isTheirs = (/** @type {Part} */ part) => (share?.part ? part.name === share.part : part.is_by_hand || !hasPartsByHand);
  return parts.flatMap((part, at) => (isTheirs(part) && !line.is_marked[at] ? [at] : []));
}

export function ownShare() {
  return new Map(Object.entries(state.class.shares)).get(state.class.marker);
}

/** @param {Share | undefined} share */
export function left(share) {
  return dealt(share).filter(({ line }) => partsLeft(line, share ?? { nth: 1, of: 1, part: null }).length > 0);
}

/** The queue is the same for all markers. */
export function inReview() {
  return dealt(undefined).filter(({ line }) => line.doubts.length > 0);
}

/** @returns {Entry[]} */
function entries() {
  if (state.view === "review") return inReview();
  if (state.view === "left") return left(ownShare());
  if (state.view === "all") return dealt(ownShare());
  const byLabel = new Map(dealt(undefined).map((entry) => [entry.line.label, entry]));
  const members = (/** @type {Group} */ group) => group.students.flatMap((label) => byLabel.get(label) ?? []);
  return state.class.groups.flatMap((group) => members(group).map((entry) => ({ ...entry, group })));
}

/** @param {Entry[]} all */
function placeIn(all) {
  const isShown = (/** @type {Entry | undefined} */ entry) => entry?.line.label === state.student?.label;
  return isShown(all[state.place]) ? state.place : all.findIndex(isShown);
}

/** @param {1 | -1} way */
export async function step(way) {
  const all = entries();
  const place = placeIn(all);
  // One who has just been marked may have left the list.
  const next = place >= 0 ? place + way : Math.min(state.place + Math.min(way, 0), all.length - 1);
  if (all[next]) {
    state.place = next;
    await show(all[next].line.label);
  }
}

/**
 * Goes to the first of `wanted` after the student on the screen, and round to the start.
 * @param {Entry[]} wanted
 * @param {string} otherwise
 */
export async function goToNextOf(wanted, otherwise) {
  const now = state.class.students.findIndex((line) => line.label === state.student?.label);
  const next = wanted.find(({ position }) => position > now) ?? wanted[0];
  byId("status").textContent = next ? "" : otherwise;
  if (!next) return;
  const isInDoubt = (/** @type {Part} */ part) => next.line.doubts.some((doubt) => doubt.startsWith(`${part.name}: `));
  const inDoubt = wanted.every(({ line }) => line.doubts.length > 0) ? state.class.parts.findIndex(isInDoubt) : -1;
  state.part = inDoubt >= 0 ? inDoubt : (partsLeft(next.line)[0] ?? state.part);
  await show(next.line.label);
}

export function nextView() {
  choose(VIEWS[(VIEWS.findIndex(([view]) => view === state.view) + 1) % VIEWS.length][0]);
}

/** @param {import("./state.js").View} view */
function choose(view) {
  state.view = view;
  state.place = 0;
  state.draw();
}

/**
 * @param {Entry} entry
 * @param {number} place
 * @param {Entry[]} all
 */
function row({ line, position, group }, place, all) {
  const onclick = () =>
    inTurn(() => {
      state.place = place;
      return show(line.label);
    });
  const mark = line.doubts.length > 0 ? "review" : String(line.total ?? "–");
  const isFirst = group && all[place - 1]?.group !== group;
  return [
    isFirst && make("h4", {}, `${group.exercise}: ${group.title} `, faint(`(${group.students.length})`)),
    make("button", { className: "student", tabIndex: -1, onclick }, make("span", {}, nameAt(position)), faint(mark)),
  ];
}

export function drawList() {
  const all = entries();
  const list = byId("list");
  const sources = [state.class, state.view, state.hidesNames];
  if (sources.some((source, at) => source !== drawnFrom[at])) {
    drawnFrom = sources;
    const tabs = VIEWS.map(([view, title]) => button("", title, () => choose(view), view === state.view));
    fill(list, make("div", {}, tabs), all.flatMap(row), all.length === 0 && faint("Nobody is here."));
    byId("progress").textContent = `${left(ownShare()).length} left to mark · ${inReview().length} to review`;
  }
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const place = placeIn(all);
  if (place >= 0) {
    state.place = place;
    const current = list.querySelectorAll(".student")[place];
    current.ariaCurrent = "true";
    current.scrollIntoView({ block: "nearest" });
  }
}
