// Usage: node checks.js CHECK PAGE [ARGUMENT...]. main.rs writes the pages, and says what is in them.

import assert from "node:assert/strict";
import { dragRange, flameColour, openTab, press, rows, text, withPage } from "./browser.js";

/** @type {Record<string, (page: import("playwright-core").Page, ...rest: string[]) => Promise<void>>} */
const checks = {
  async views(page) {
    assert.match(
      await text(page, "#cards"),
      /Allocation100 MB.*exact count100 MB.*within chance.*Lost samples3 of 103/,
    );

    await openTab(page, "Call tree");
    assert.deepEqual((await rows(page, "Call tree")).slice(0, 3), [
      "shop.Main.main | 100.0% | 100 MB | 700,010 | 100",
      "shop.Cart.total | 70.0% | 70.0 MB | 700,000 | 70",
      "java.util.Arrays.copyOf | 40.0% | 40.0 MB | 400,000 | 40",
    ]);

    await openTab(page, "Methods");
    await page.getByRole("button", { name: "Total", exact: true }).first().click();
    await press(page, "ArrowDown");
    assert.equal(
      (await rows(page, "Method"))[1],
      "shop.Cart.total | 20.0% | 20.0 MB | 70.0% | 70.0 MB | 70",
      "recursion counts once",
    );
    assert.deepEqual(await rows(page, "Callers"), ["shop.Main.main:1 | 70.0% | 70.0 MB"]);
    assert.equal((await rows(page, "Callees"))[0], "java.util.Arrays.copyOf | 40.0% | 40.0 MB");
    await page.getByLabel("Lines").check();
    assert((await rows(page, "Method")).includes("shop.Cart.total:88 | 0.0% | 0 B | 40.0% | 40.0 MB | 40"));

    await page.getByLabel("Lines").uncheck();

    await openTab(page, "Types");
    assert.equal((await rows(page, "Class"))[0], "byte[] | 70.0% | 70.0 MB | 400,010 | 70 | 175 B");
    assert.equal(await text(page, ".histogram"), "Sizes of byte[]up to 128 B40.0 MBup to 4 MiB30.0 MB");
    await page.getByLabel("Measure").selectOption("Objects");
    assert.match((await rows(page, "Class"))[0], /^byte\[\] \| 57.1%/);

    await openTab(page, "Large");
    assert.deepEqual(await rows(page, "Site"), [
      "shop.Report.render:7 byte[] | 30.0 MB | 10 | 30 | 2.861 MiB | 2.861 MiB | 30.0 MB | 11.9 MB | –",
    ]);
    await openTab(page, "Live");
    assert.match((await rows(page, "Site"))[0], /^shop.Report.render:7 byte\[\] \| 30.0 MB \| .* \| 2.5 s/);
    assert.match(await text(page, "#panel"), /Survival is not ownership/);
  },

  async filters(page) {
    await dragRange(page, 0.505, 0.999);
    assert.equal(await text(page, "#range"), "5 s to 10 s: 50.0 MB at 10.0 MB/s");
    await openTab(page, "Types");
    assert.deepEqual(
      (await rows(page, "Class")).map((row) => row.split(" | ", 3).join(" ")),
      ["byte[] 60.0% 30.0 MB", "java.lang.String 40.0% 20.0 MB"],
    );
    await page.getByLabel("Threads").selectOption("worker-#");
    assert.match(await text(page, "#range"), /: 20.0 MB/);
    await openTab(page, "Large");
    assert.deepEqual(await rows(page, "Site"), []);
    await openTab(page, "Live");
    assert.deepEqual(await rows(page, "Site"), []);
    await page.getByLabel("Threads").selectOption("All threads");
    await page.getByRole("button", { name: "Clear range" }).click();
    assert.equal((await rows(page, "Site")).length, 2);

    await page.getByLabel("Search").fill("cart.TOTAL");
    assert.match(await text(page, "#matched"), /^Matched: 70.0% · 70.0 MB/);
    await page.getByLabel("Search").fill("/copyOf|render/");
    assert.match(await text(page, "#matched"), /^Matched: 70.0% · 70.0 MB · 400,010 objects/);
    await page.getByLabel("Search").fill("/(/");
    assert.equal(await page.getByLabel("Search").getAttribute("aria-invalid"), "true");
    await page.getByLabel("Search").fill("");

    await page.getByLabel("Event").selectOption("CPU time");
    await openTab(page, "Methods");
    assert.equal(
      (await rows(page, "Method"))[0],
      "shop.Cart.total | 100.0% | 2.50 s | 100.0% | 2.50 s | 250",
    );
    assert.equal(await page.getByRole("tab", { name: "Types" }).count(), 0);
    assert.equal(await text(page, "#time-legend"), "CPU time per secondGC pausesAllocation stalls");
  },

  async fold(page) {
    const names = async () => (await rows(page, "Call tree")).map((row) => row.split(" | ")[0]).join(" ");
    await page.getByLabel("My code").check();
    await openTab(page, "Call tree");
    assert.equal(await names(), "java.lang.Thread.run shop.Cart.total java.lang.String.format byte[]");
    await page.getByLabel("Reverse").check();
    assert.equal(await names(), "byte[] java.lang.String.format shop.Cart.total java.lang.Thread.run");
    await openTab(page, "Methods");
    assert.deepEqual(await rows(page, "Method"), ["shop.Cart.total | 0.0% | 0 B | 100.0% | 3.00 MB | 3"]);
  },

  async keyboard(page) {
    const focused = () => page.evaluate(() => document.activeElement?.ariaLabel ?? "");
    const tabTo = async (/** @type {string} */ label) => {
      for (let presses = 0; !(await focused()).startsWith(label); presses++) {
        assert(presses < 40, `Tab never reaches ${label}`);
        await page.keyboard.press("Tab");
      }
    };
    await tabTo("Timeline");
    await press(page, "ArrowRight", ...Array(19).fill("Shift+ArrowRight"), "ArrowRight");
    assert.match(await text(page, "#range"), /^0.1 s to 2.1 s: 40.0 MB/);
    await press(page, "Escape");

    await tabTo("Flame graph");
    const [application, jdk] = [await flameColour(page, 2, 0.2), await flameColour(page, 3, 0.2)];
    assert(application[0] > application[2] && jdk[0] < jdk[2], `warm ${application}, cool ${jdk}`);
    await press(page, "ArrowDown", "ArrowDown", "ArrowRight");
    assert.match(await text(page, ".spoken"), /^shop.Report.render: 30.0%/);
    await press(page, "Enter");
    await page.locator(".flame canvas").hover({ position: { x: 10, y: 3 * 19 + 5 } });
    assert.match(await text(page, "#tip"), /^byte\[\]30.0% · 30.0 MB/);
    await press(page, "Escape", "End");
    assert.match(await text(page, ".spoken"), /^byte\[\]: 40.0%/);

    await press(page, "/", "Shift+Tab", "Shift+Tab", "Shift+Tab", "Space");
    await tabTo("Flame graph");
    await press(page, "ArrowDown", "ArrowDown");
    assert.match(await text(page, ".spoken"), /^java.util.Arrays.copyOf: 40.0%/);

    await page.getByRole("tab", { selected: true }).focus();
    await press(page, "ArrowRight");
    await tabTo("Call tree");
    await press(page, "ArrowLeft", "ArrowDown", "ArrowRight");
    assert.match((await rows(page, "Call tree"))[2], /^shop.Cart.total \| 20.0%/);

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);
    await page.getByRole("button", { name: "Light / dark" }).press("Enter");
    assert.equal(await background(), light);
  },

  async markup(page, name) {
    assert.equal(await text(page, "h1"), name);
    assert((await page.getByLabel("Threads").locator("option").allTextContents()).includes(name));
    await page.locator(".flame").press("ArrowDown");
    assert.equal(await text(page, "#tip strong"), `${name}.${name}`);
    for (const tab of ["Call tree", "Methods", "Types", "Large"]) {
      await openTab(page, tab);
      assert((await text(page, "#panel")).includes(name), tab);
    }
    assert.equal(await page.locator("img").count(), 0);
  },

  async diff(page) {
    assert.match(
      await text(page, "#summary"),
      /Base1.00 kB per operation.*New1.30 kB per operation.*It grew\./s,
    );
    const [grown, shrunk] = [await flameColour(page, 2, 0.1), await flameColour(page, 2, 0.98)];
    assert(grown[0] > grown[2] && shrunk[0] < shrunk[2], `red ${grown}, blue ${shrunk}`);
    await page.getByLabel("Measure").selectOption("Widths of base");
    await page.locator(".flame").focus();
    await press(page, "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight");
    assert.equal(await text(page, ".spoken"), "shop.Old.run: 100 B → 0 B per operation · −100 B (gone)");
    await press(page, "ArrowRight");
    assert.match(await text(page, ".spoken"), /^shop.Rare.run: .*within sampling noise/);
    await openTab(page, "Methods");
    assert.equal((await rows(page, "Method"))[0], "shop.Cart.total | +600 B | +600 B | 500 B | 1.10 kB");
  },

  async huge(page, depth) {
    await page.locator(".flame").press("End");
    assert.match(await text(page, ".spoken"), /^int\[\]: /);
    assert((await page.locator(".flame").evaluate((flame) => flame.scrollTop)) > (Number(depth) - 100) * 19);
    await page.getByLabel("Reverse").check();
    await page.locator(".flame").press("End");
    assert.match(await text(page, ".spoken"), /^Deep.descend: /);
    await openTab(page, "Call tree");
    await page.getByLabel("Reverse").uncheck();
    await openTab(page, "Methods");
    assert.match((await rows(page, "Method"))[0], /^Deep.descend /);
    assert((await page.locator("*").count()) < 2000, "only the rows in view are in the document");
  },

  async empty(page) {
    assert.notEqual(await text(page, "#notes"), "");
    await page.locator(".flame").focus();
    await press(page, "ArrowDown", "Enter");
    for (const tab of ["Call tree", "Methods", "Types", "Large"]) await openTab(page, tab);
    assert.doesNotMatch(await page.locator("body").innerText(), /NaN|undefined|Infinity/);
  },

  async site(page, method, expected) {
    await openTab(page, "Methods");
    await page.getByLabel("Search").fill(method);
    assert.equal((await rows(page, "Method"))[0].split(" | ")[4], expected);
  },
};

const [name, file, ...rest] = process.argv.slice(2);
await withPage(file, (page) => checks[name](page, ...rest));
