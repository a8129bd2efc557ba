// Makes pages with the `pursuit` on PATH, and opens them in the `chromium` on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "pursuit-pages-"));
const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function write(name, content) {
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
}

function pursuit(command) {
  return execFileSync("pursuit", command.split(" "), { cwd: folder, encoding: "utf8" });
}

/** What the engine says, apart from any page. */
export function ask(command) {
  return JSON.parse(pursuit(`${command} --json`));
}

let made = 0;

export function view(options) {
  const name = `${made++}.html`;
  pursuit(`view ${options} --output ${name}`);
  return join(folder, name);
}

/** Runs `use` on a page, which must log nothing, throw nothing and fetch nothing. Its clock stands still. */
export async function onPage(file, use, viewport = { width: 1200, height: 800 }) {
  const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
  const url = pathToFileURL(file).href;
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url() === url || faults.push(`fetched ${request.url()}`));
  try {
    await page.clock.install({ time: 0 });
    await page.goto(url);
    await page.locator("#status", { hasNotText: "Loading" }).waitFor();
    await page.clock.pauseAt(3_600_000);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

export const status = (page) => page.textContent("#status");
export const history = (page) => page.locator("#history li").allTextContents();
export const reply = (page) => page.clock.runFor(1000);

export async function click(page, target) {
  const box = await target.locator("circle").boundingBox();
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
}

/** Repeats `move` until the game ends or goes round, and gives the last status. */
export async function playOut(page, move) {
  for (let moves = 0; (await status(page)).includes(" to move"); moves++) {
    assert.ok(moves < 200, "the game does not end");
    await move();
  }
  return status(page);
}

export const clickBestMoves = (page) => playOut(page, () => click(page, page.locator(".target.best").first()));
