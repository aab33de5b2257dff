// Opens a page in headless Chromium, and reads it as a person would.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */

/**
 * Fails if the page logs an error, breaks its content policy, opens a dialog or asks for anything but itself.
 * @param {string} file
 * @param {(page: Page) => Promise<void>} use
 */
export async function withPage(file, use) {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const executablePath = directories.map((directory) => join(directory, "chromium")).find(existsSync);
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true });
    page.setDefaultTimeout(120_000);
    const url = pathToFileURL(file).href;
    /** @type {string[]} */
    const problems = [];
    page.on("pageerror", (error) => problems.push(String(error.stack)));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("dialog", (dialog) => problems.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    page.on("request", (request) => request.url() !== url && problems.push(`request: ${request.url()}`));
    await page.goto(url);
    await page.locator("#subtitle", { hasNotText: "Loading…" }).waitFor({ state: "attached" });
    await settle(page);
    assert.deepEqual(problems, []);
    await use(page);
    assert.deepEqual(problems, []);
  } finally {
    await browser.close();
  }
}

/**
 * Waits until the page has drawn what it was asked for.
 * @param {Page} page
 */
export function settle(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/**
 * @param {Page} page
 * @param {string[]} keys
 */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settle(page);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function openTab(page, name) {
  await page.getByRole("tab", { name }).click();
  await settle(page);
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export async function text(page, selector) {
  await settle(page);
  return (await page.locator(selector).textContent()) ?? "";
}

/**
 * The rows in view, each as its cells joined by " | ".
 * @param {Page} page
 * @param {string} table The title of its first column.
 */
export async function rows(page, table) {
  await settle(page);
  return page
    .locator(`.table[aria-label="${table}"] [role=rowgroup] > *`)
    .evaluateAll((found) =>
      found.map((row) => [...row.children].map((cell) => cell.textContent).join(" | ")),
    );
}

/**
 * Drags across the timeline, between two fractions of its width.
 * @param {Page} page
 * @param {number} from
 * @param {number} to
 */
export async function dragRange(page, from, to) {
  const box = await page.locator("#timeline").boundingBox();
  assert(box);
  await page.mouse.move(box.x + box.width * from, box.y + 30);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * to, box.y + 30);
  await page.mouse.up();
  await settle(page);
}

/**
 * The red, green and blue of the flame graph in a row, at a fraction of its width.
 * @param {Page} page
 * @param {number} row
 * @param {number} across
 */
export async function flameColour(page, row, across) {
  await settle(page);
  return page.locator(".flame canvas").evaluate(
    (/** @type {HTMLCanvasElement} */ canvas, [x, y]) => {
      const pixel = canvas.getContext("2d")?.getImageData(canvas.width * x, y * 19 + 1, 1, 1);
      return [...(pixel?.data ?? [])].slice(0, 3);
    },
    [across, row],
  );
}
