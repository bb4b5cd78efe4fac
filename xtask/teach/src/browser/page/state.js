// What the page knows, and its talk with the server.

import { byId } from "./dom.js";

/** @typedef {"all" | "left" | "review" | "groups"} View */

export const state = {
  class: /** @type {Class} */ ({}),
  student: /** @type {Student | null} */ (null),
  /** This is the position of the part that the keys act on. */
  part: 0,
  view: /** @type {View} */ ("all"),
  /** This is the position in the list of the student on the screen, who may be in several of its groups. */
  place: 0,
  /** Items and comments go to this group. Without one, they go to the student on the screen. */
  group: /** @type {Group | null} */ (null),
  hidesNames: location.hash === "#unnamed",
  /** The page draws itself with this. */
  draw: () => {},
};

let queue = Promise.resolve();
let failures = 0;

/**
 * Runs steps one at a time, so that each key acts on what the keys before it led to. If one fails, those that were
 * waiting are dropped.
 * @param {() => unknown} step
 */
export function inTurn(step) {
  const failuresBefore = failures;
  queue = queue.then(async () => {
    try {
      if (failures === failuresBefore) await step();
    } catch (error) {
      failures += 1;
      tell(/** @type {Error} */ (error).message);
    }
  });
  return queue;
}

/**
 * A problem stays on the screen until a later change is saved.
 * @param {string} problem
 */
export function tell(problem) {
  byId("problem").textContent = problem;
  byId("problem").hidden = !problem;
}

/**
 * @param {string} request
 * @param {object} body
 */
export async function ask(request, body = {}) {
  const response = await fetch(request, { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("`mark` does not answer. Start it again, and open the address that it prints.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {string | undefined} label */
export async function show(label) {
  if (label === undefined) return;
  const isAnother = label !== state.student?.label;
  state.student = await ask("student", { student: label });
  // A group has to be chosen anew, so that nobody marks one by accident.
  if (isAnother) state.group = null;
  state.draw();
  if (isAnother) byId("work").scrollTop = 0;
}

/** @param {Class} news */
export async function take(news) {
  const { group, student } = state;
  state.class = news;
  state.group = news.groups.find((it) => JSON.stringify(it) === JSON.stringify(group)) ?? null;
  state.part = Math.min(state.part, news.parts.length - 1);
  await show((news.students.find((it) => it.label === student?.label) ?? news.students[0])?.label);
}

/** @param {object} action */
export async function save(action) {
  byId("status").textContent = "Saving…";
  const news = await ask("change", action).catch((/** @type {Error} */ error) => {
    byId("status").textContent = "Not saved";
    throw new Error(`Not saved: ${error.message}`);
  });
  tell("");
  await take(news);
  byId("status").textContent = "Saved";
}

/** Lists those whom an item or a comment goes to. The student on the screen comes first. */
export function receivers() {
  const label = state.student?.label ?? "";
  return [label, ...(state.group?.students.filter((other) => other !== label) ?? [])];
}

export function groupsOfStudent() {
  return state.class.groups.filter((group) => group.students.includes(state.student?.label ?? ""));
}

/** @param {string} label */
export function nameOf(label) {
  const position = state.class.students.findIndex((it) => it.label === label);
  if (position < 0) return state.hidesNames ? "someone else" : label;
  return nameAt(position);
}

/** @param {number} position */
export function nameAt(position) {
  return state.hidesNames ? `Student ${position + 1}` : state.class.students[position].name;
}
