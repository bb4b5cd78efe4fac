// Two markers at work in Chromium. The arguments are their addresses, and the second one's file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, renameSync, rmdirSync } from "node:fs";
import { chromium } from "playwright-core";

const [firstUrl, secondUrl, secondFile] = process.argv.slice(2);
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const faults = [];

async function open(url) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  await page.goto(url);
  await sees(page, "h1", "sample-a");
  return page;
}

function sees(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/** Opens a form with `key`, and types each text into one field after another. */
async function form(page, key, ...texts) {
  await page.keyboard.press(key);
  await page.locator("dialog[open]").waitFor();
  for (const [at, text] of texts.entries()) {
    if (at > 0) await page.keyboard.press("Tab");
    await page.keyboard.type(text);
  }
  await page.keyboard.press("Enter");
}

const one = await open(firstUrl);
const two = await open(secondUrl);
await sees(one, ".is-storage", "fn");

// One mistake is marked once, for the group.
await form(one, "i", "Sample: no cap was asked for.", "-2,0");
await sees(one, ".item", "-2 Sample: no cap");
await one.keyboard.press("g");
await sees(one, ".part.current", "doubling");
await one.keyboard.type("p2");
await form(one, "l", "2", "Sample: why six?");
await sees(one, ".code .comment", "why six?");

// The other marker hears of it unasked, and reuses the comment.
await sees(two, ".part", "Marked by one");
await sees(two, ".code .comment", "why six?");
await two.keyboard.press("u");
await sees(two, "h1", "sample-c");
await form(two, "w", "why", "");
await two.keyboard.press("Enter");
await sees(two, "aside .comment", "Sample: why six?");

// They disagree, and settle it. While a form is open its page gets no news, so neither sees the other's score first.
await one.keyboard.type("jjs");
await one.locator("dialog[open]").waitFor();
await form(two, "s", "4");
await sees(two, ".part.current", "4 of 5");
await one.keyboard.type("3\n");
await sees(one, "main .warning", "one and two disagree");
await one.getByRole("button", { name: "Keep two's" }).press("Enter");
await sees(one, ".part.current", "4 of 5");

// The queue has the code that does not compile.
await two.reload();
await sees(two, "#progress", "1 to review");
await two.keyboard.press("r");
await sees(two, "main .warning", "does not compile");
await form(two, "s", "4");
await sees(two, "#progress", "0 to review");

// A save that fails says so, and keeps what was typed.
renameSync(secondFile, `${secondFile}.aside`);
mkdirSync(secondFile);
await two.keyboard.press("p");
await form(two, "s", "5");
await sees(two, "dialog[open] .warning", "Not saved: cannot write");
rmdirSync(secondFile);
renameSync(`${secondFile}.aside`, secondFile);
await two.keyboard.press("Enter");
await sees(two, ".part.current", "5 of 5");

// Keys that were typed ahead of a failure are dropped, so no later save hides it.
let fail = () => {};
const failing = new Promise((resolve) => (fail = resolve));
await two.route("**/change", (route) => failing.then(() => route.abort()), { times: 1 });
await two.keyboard.type("1j1");
fail();
await sees(two, "#problem", "Not saved");
await two.keyboard.press("?");
await sees(two, "dialog[open]", "Keys");
await two.keyboard.press("Escape");
await sees(two, "h1", "sample-d");

// What a student wrote stays text, and names can be hidden.
await two.keyboard.press("j");
await sees(two, "h1", "<img src=x");
await sees(two, ".written strong", "Sample");
await sees(two, ".written", "<img src=x onerror=document.title='ran'> link (javascript:0)");
assert.equal(await two.locator("img, a").count(), 0);
await two.keyboard.press("h");
await sees(two, "h1", "Student 5");
assert.doesNotMatch(await two.locator("body").innerText(), /sample-/);

await form(two, "d", "2", "2");
await sees(two, "#progress", "0 left to mark");
assert.equal(await two.locator("nav .student").count(), 2);

await one.keyboard.press("f");
await sees(one, "dialog[open]", "wrote totals.csv");
assert.deepEqual(faults, []);
await browser.close();
