// Fills in the summary, and wires the controls to the views.

import { Choice } from "./choice.js";
import { byId, element, hideTip, onKeys, oncePerFrame, swatch } from "./dom.js";
import { describe } from "./figures.js";
import { Flame } from "./flame.js";
import { LARGE_HINT, LIVE_HINT, Sites } from "./memory.js";
import { Methods } from "./methods.js";
import { unpack } from "./payload.js";
import { TimelineChart } from "./timeline.js";
import { CallTree } from "./tree.js";
import { Types } from "./types.js";

/** @import { Payload } from "./payload.js" */
/** @typedef {{ element: HTMLElement, hint: string, reversible?: boolean, update: () => void }} View */
/** @typedef {{ button: HTMLButtonElement, view: View, needsBytes: boolean }} Tab */

const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {Payload} payload */
function showSummary({ title, subtitle, cards, notes, details, kinds, comparedBy }) {
  document.title = `${title} · heapsip`;
  byId("title").textContent = title;
  byId("subtitle").textContent = subtitle;
  byId("details").textContent = details;
  for (const { label, value, detail, good } of cards) {
    const figure = element(
      "dd",
      { class: good === null ? undefined : good ? "good-news" : "bad-news" },
      value,
      element("small", {}, detail),
    );
    byId("cards").append(element("div", {}, element("dt", {}, label), figure));
  }
  for (const note of notes) byId("notes").append(element("li", {}, note));
  const colours =
    comparedBy === null
      ? Object.entries({ application: "Application", library: "Library", jdk: "JDK", class: "Class" }).filter(
          ([kind]) => kinds.some((other) => other === kind),
        )
      : Object.entries({ grew: "Grew", shrank: "Shrank", other: "Within noise" });
  byId("legend").append(...colours.map(([colour, label]) => swatch(colour, label)));
}

/**
 * A list with nothing to choose from is hidden.
 * @param {string} id
 * @param {string[]} labels
 * @param {(index: number) => void} onChoice
 */
function offer(id, labels, onChoice) {
  const list = /** @type {HTMLSelectElement} */ (byId(id));
  list.replaceChildren();
  for (const label of labels) list.append(element("option", {}, label));
  list.hidden = labels.length < 2;
  list.onchange = () => onChoice(list.selectedIndex);
}

class Page {
  #choice;
  #timeline;
  /** @type {Tab[]} */
  #tabs = [];
  #current;
  #weighed = false;
  #redraw = oncePerFrame(() => this.#update());

  /** @param {Payload} payload */
  constructor(payload) {
    const choice = (this.#choice = new Choice(payload));
    this.#timeline = payload.timeline && new TimelineChart(choice, payload.timeline, () => this.#reweigh());
    this.#addTab("Flame graph", new Flame(choice), false);
    this.#addTab("Call tree", new CallTree(choice), false);
    this.#addTab("Methods", new Methods(choice), false);
    this.#addTab("Types", new Types(choice), true);
    if (payload.large) this.#addTab("Large", new Sites(choice, payload.large, LARGE_HINT), true);
    if (payload.live) this.#addTab("Live", new Sites(choice, payload.live, LIVE_HINT), true);
    this.#current = this.#tabs[0];
    this.#wireControls();
    this.#wireKeys();
    this.#chooseSeries(0);
    this.#update();
  }

  /**
   * @param {string} title
   * @param {View} view
   * @param {boolean} needsBytes
   */
  #addTab(title, view, needsBytes) {
    const attributes = {
      id: `tab-${this.#tabs.length}`,
      type: "button",
      role: "tab",
      "aria-controls": "panel",
    };
    const tab = { button: element("button", attributes, title), view, needsBytes };
    tab.button.addEventListener("click", () => {
      this.#current = tab;
      this.#update();
    });
    byId("tabs").append(tab.button);
    this.#tabs.push(tab);
  }

  #wireControls() {
    const choice = this.#choice;
    const { series, threads = [] } = choice.payload;
    offer("event", choice.comparing ? [] : series.map(({ label }) => label), (index) =>
      this.#chooseSeries(index),
    );
    offer("thread", threads.length > 1 ? ["All threads", ...threads] : [], (index) => {
      choice.thread = index - 1;
      this.#reweigh();
    });
    input("lines").disabled = choice.comparing;
    input("fold").disabled = !choice.payload.kinds.includes("application");
    byId("controls").addEventListener("input", () => {
      choice.reverse = input("reverse").checked;
      choice.byLine = input("lines").checked;
      choice.folded = input("fold").checked;
      this.#redraw();
    });
    const search = input("search");
    search.addEventListener("input", () => {
      try {
        choice.find(search.value.trim());
        search.ariaInvalid = "false";
      } catch {
        search.ariaInvalid = "true";
      }
    });
    const dark = matchMedia("(prefers-color-scheme: dark)");
    dark.addEventListener("change", this.#redraw);
    byId("theme").addEventListener("click", () => {
      const { style } = document.documentElement;
      style.colorScheme = (style.colorScheme ? style.colorScheme === "dark" : dark.matches)
        ? "light"
        : "dark";
      this.#redraw();
    });
  }

  #wireKeys() {
    const switchTab = (/** @type {number} */ step) => {
      const shown = this.#tabs.filter(({ button }) => !button.hidden);
      const next = shown[(shown.indexOf(this.#current) + step + shown.length) % shown.length];
      next.button.click();
      next.button.focus();
    };
    onKeys(byId("tabs"), { ArrowLeft: () => switchTab(-1), ArrowRight: () => switchTab(1) });
    byId("search").addEventListener("keydown", (event) => event.stopPropagation());
    onKeys(document.body, { "/": () => input("search").select() });
  }

  /** @param {number} index */
  #chooseSeries(index) {
    const choice = this.#choice;
    choice.series = index;
    choice.measure = 0;
    const measures = choice.comparing
      ? ["Widths of new", "Widths of base"]
      : choice.unit === "bytes"
        ? ["Bytes", "Objects"]
        : [];
    offer("measure", measures, (measure) => {
      choice.measure = measure;
      this.#redraw();
    });
    for (const tab of this.#tabs) tab.button.hidden = tab.needsBytes && choice.unit !== "bytes";
    if (this.#current.button.hidden) this.#current = this.#tabs[0];
    this.#reweigh();
  }

  #reweigh() {
    this.#weighed = false;
    this.#redraw();
  }

  #update() {
    const [choice, { button: current, view }] = [this.#choice, this.#current];
    if (!this.#weighed) choice.weigh();
    this.#weighed = true;
    for (const { button } of this.#tabs) {
      button.ariaSelected = String(button === current);
      button.tabIndex = button === current ? 0 : -1;
    }
    if (!view.element.isConnected) {
      hideTip();
      byId("panel").replaceChildren(view.element);
      byId("panel").setAttribute("aria-labelledby", current.id);
    }
    input("reverse").disabled = !view.reversible;
    byId("hint").textContent = view.hint;
    byId("matched").textContent = choice.search ? `Matched: ${describe(choice, choice.matched())}` : "";
    this.#timeline?.update();
    view.update();
  }
}

try {
  const payload = await unpack(byId("payload").textContent ?? "");
  showSummary(payload);
  new Page(payload);
} catch (error) {
  byId("subtitle").textContent = `This page is damaged, or this browser is too old for it: ${error}`;
  throw error;
}
