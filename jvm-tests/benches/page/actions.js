// Usage: node actions.js PAGE. Prints how long each action takes until the frame after its result.

import { openTab, press, settle, withPage } from "../../tests/page/browser.js";

const [OPENING, CHANGE, MOVE] = [3000, 300, 100];

await withPage(process.argv[2], async (page) => {
  /** @type {(action: string, target: number, work: () => Promise<unknown>) => Promise<void>} */
  const time = async (action, target, work) => {
    const start = performance.now();
    await work();
    await settle(page);
    console.log(`| ${action} | ${Math.round(performance.now() - start)} ms | ${target} ms |`);
  };
  const click = (/** @type {string} */ selector) => page.dispatchEvent(selector, "click");
  const tab = (/** @type {string} */ name) => click(`[role=tab]:text("${name}")`);

  console.log("| Action | Time | Target |\n|---|---|---|");
  await time("Open", OPENING, () => page.reload().then(() => page.locator(".flame").waitFor()));
  await page.locator(".flame").focus();
  await press(page, "ArrowDown", "ArrowRight", ...Array(8).fill("ArrowDown"));
  await time("Scroll the flame graph", MOVE, () =>
    page.locator(".flame").evaluate((it) => it.scrollBy(0, 400)),
  );
  await time("Zoom in", MOVE, () => page.keyboard.press("Enter"));
  await time("Zoom out", MOVE, () => page.keyboard.press("Escape"));
  await time("Search", CHANGE, () => page.locator("#search").fill("service12"));
  await page.locator("#search").fill("");
  await time("Reverse", CHANGE, () => click("#reverse"));
  await click("#reverse");
  await time("Fold libraries", CHANGE, () => click("#fold"));
  await click("#fold");
  await time("Show the call tree", CHANGE, () => tab("Call tree"));
  await time("Show the methods", CHANGE, () => tab("Methods"));
  await page.locator(".table").first().focus();
  await time("Select a method", MOVE, () => page.keyboard.press("ArrowDown"));
  await time("Show the types", CHANGE, () => tab("Types"));
  await openTab(page, "Flame graph");
  await page.locator("#timeline").focus();
  await press(page, "ArrowRight");
  await time("Extend the range", MOVE, () => page.keyboard.press("Shift+ArrowRight"));
  await time("Clear the range", CHANGE, () => page.keyboard.press("Escape"));
});
