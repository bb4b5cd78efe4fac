// Prints the seconds from each press of `j` until the next student is drawn. The arguments are the page's address and a count.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

const [url, count] = process.argv.slice(2);
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await page.goto(url);
await page.locator("main h1").waitFor();

/** This runs in the page, so that talking to the browser is no part of the time. */
async function timeOneStep() {
  const name = () => document.querySelector("main h1")?.textContent;
  const before = name();
  const start = performance.now();
  document.dispatchEvent(new KeyboardEvent("keydown", { key: "j" }));
  do {
    await new Promise(requestAnimationFrame);
  } while (name() === before);
  // A task that is queued during a frame runs once that frame is laid out and painted.
  await new Promise((resume) => setTimeout(resume));
  return (performance.now() - start) / 1000;
}

for (let step = 0; step < Number(count); step += 1) {
  console.log(await page.evaluate(timeOneStep));
}
await browser.close();
