// A sortable table whose rows may open into trees. Only the rows in view are in the document.

import { element, onKeys, oncePerFrame, swatch } from "./dom.js";
import { splitPackage } from "./format.js";

/**
 * @typedef {object} Item
 * @property {number} key Tells it from its siblings, and stays the same when the figures change.
 * @property {string} name
 * @property {string} [detail]
 * @property {import("./payload.js").Kind} [kind]
 * @property {number[]} values
 * @property {() => Item[]} [children] Heaviest first.
 */

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {(values: number[]) => number} value
 * @property {(value: number) => string} format
 * @property {"share" | "change"} [style]
 */

/** @typedef {Map<number, Opened>} Opened The open rows of one level, by key. */
/** @typedef {{ item: Item, depth: number, parent?: Line, opened: Opened }} Line */

const LINE_HEIGHT = 24;
const INDENT = 12;
/** Deeper trees slide to the left, so that their names stay in view. */
const MOST_INDENTS = 24;
/** Opening a row goes on through children that hold this much of it. */
const DOMINANT_SHARE = 0.7;

let tableCount = 0;

export class Table {
  /** @type {(item: Item | undefined, root: Item | undefined) => void} */
  onSelect = () => {};
  #choice;
  #nameTitle;
  #id = `table-${tableCount++}`;
  #head = element("div", { role: "row" });
  #body = element("div", { role: "rowgroup" });
  /** @type {Column[]} */
  #columns = [];
  /** @type {Item[]} */
  #roots = [];
  /** @type {Line[]} */
  #lines = [];
  /** @type {Opened} */
  #opened = new Map();
  #selected = 0;
  /** An index into the columns, or -1 for the name. */
  #sortedBy = 0;
  #descending = true;

  /**
   * @param {import("./choice.js").Choice} choice
   * @param {"grid" | "treegrid"} role
   * @param {string} nameTitle
   */
  constructor(choice, role, nameTitle) {
    this.#choice = choice;
    this.#nameTitle = nameTitle;
    const attributes = { class: "table", role, tabindex: 0, "aria-label": nameTitle };
    this.element = element("div", attributes, this.#head, this.#body);
    const redraw = oncePerFrame(() => this.#draw());
    new ResizeObserver(redraw).observe(this.element);
    this.element.addEventListener("scroll", redraw);
    // Enter and Space on a heading are the heading's.
    this.#head.addEventListener(
      "keydown",
      (event) => ["Enter", " "].includes(event.key) && event.stopPropagation(),
    );
    this.#body.addEventListener("click", (event) => {
      this.#select(Math.floor((event.clientY - this.#body.getBoundingClientRect().top) / LINE_HEIGHT));
      if (getSelection()?.isCollapsed) this.#toggle();
    });
    const page = () => Math.floor(this.element.clientHeight / LINE_HEIGHT) - 1;
    const isOpen = () => this.#lines[this.#selected]?.opened.has(this.#lines[this.#selected].item.key);
    onKeys(this.element, {
      ArrowDown: () => this.#select(this.#selected + 1),
      ArrowUp: () => this.#select(this.#selected - 1),
      PageDown: () => this.#select(this.#selected + page()),
      PageUp: () => this.#select(this.#selected - page()),
      Home: () => this.#select(0),
      End: () => this.#select(Infinity),
      ArrowRight: () => (isOpen() ? this.#select(this.#selected + 1) : this.#toggle()),
      ArrowLeft: () => {
        const parent = this.#lines[this.#selected]?.parent;
        if (isOpen()) this.#toggle();
        else if (parent) this.#select(this.#lines.indexOf(parent));
      },
      Enter: () => this.#toggle(),
    });
  }

  /**
   * Rows that were open or selected stay so.
   * @param {Column[]} columns
   * @param {Item[]} roots
   */
  show(columns, roots) {
    if (this.#sortedBy >= columns.length) this.#sortedBy = 0;
    this.#columns = columns;
    this.#roots = roots;
    const before = this.#lines[this.#selected];
    this.#drawHead();
    this.#flatten();
    this.#select(
      this.#lines.findIndex(({ item, opened }) => item.key === before?.item.key && opened === before.opened),
    );
  }

  /** Opens the selected row, unless the reader has opened some. */
  openFirst() {
    if (!this.#lines.some(({ depth }) => depth > 0)) this.#toggle();
  }

  #toggle() {
    const line = this.#lines[this.#selected];
    if (!line) return;
    if (!line.opened.delete(line.item.key)) {
      const { measure } = this.#choice;
      let { item, opened } = line;
      for (let heaviest; (heaviest = item.children?.()[0]); item = heaviest) {
        opened.set(item.key, (opened = new Map()));
        if (heaviest.values[measure] < item.values[measure] * DOMINANT_SHARE) break;
      }
    }
    this.#flatten();
    this.#draw();
  }

  /** @param {Item[]} items */
  #sorted(items) {
    const column = this.#columns[this.#sortedBy];
    const sorted = items.toSorted(
      column
        ? (a, b) => column.value(b.values) - column.value(a.values)
        : (a, b) => Number(a.name < b.name) - Number(a.name > b.name),
    );
    return this.#descending ? sorted : sorted.reverse();
  }

  #flatten() {
    /** @type {Line[]} */
    const pending = this.#sorted(this.#roots)
      .reverse()
      .map((item) => ({ item, depth: 0, opened: this.#opened }));
    this.#lines = [];
    for (let line; (line = pending.pop());) {
      this.#lines.push(line);
      const opened = line.opened.get(line.item.key);
      if (!opened) continue;
      for (const item of this.#sorted(line.item.children?.() ?? []).reverse()) {
        pending.push({ item, depth: line.depth + 1, parent: line, opened });
      }
    }
    this.#body.style.height = `${this.#lines.length * LINE_HEIGHT}px`;
    this.element.setAttribute("aria-rowcount", String(this.#lines.length + 1));
  }

  /** @param {number} index */
  #select(index) {
    this.#selected = Math.max(0, Math.min(index, this.#lines.length - 1));
    const [view, top] = [this.element, this.#selected * LINE_HEIGHT];
    view.scrollTop = Math.min(top, Math.max(view.scrollTop, top + 2 * LINE_HEIGHT - view.clientHeight));
    view.setAttribute("aria-activedescendant", `${this.#id}-${this.#selected}`);
    this.#draw();
    let root = this.#lines[this.#selected];
    while (root?.parent) root = root.parent;
    this.onSelect(this.#lines[this.#selected]?.item, root?.item);
  }

  #drawHead() {
    const titles = [this.#nameTitle, ...this.#columns.map(({ title }) => title)];
    const headings = titles.map((title, index) => {
      const column = index - 1;
      const button = element("button", { type: "button" }, title);
      button.addEventListener("click", () => {
        this.#descending = column === this.#sortedBy ? !this.#descending : column >= 0;
        this.#sortedBy = column;
        this.#lines = [];
        this.show(this.#columns, this.#roots);
        this.#head.querySelectorAll("button")[index].focus();
      });
      const order = column !== this.#sortedBy ? undefined : this.#descending ? "descending" : "ascending";
      return element("div", { role: "columnheader", "aria-sort": order }, button);
    });
    this.#head.replaceChildren(...headings);
  }

  #draw() {
    const first = Math.floor(this.element.scrollTop / LINE_HEIGHT);
    const lines = this.#lines.slice(first, first + Math.ceil(this.element.clientHeight / LINE_HEIGHT) + 1);
    const depths = lines.map(({ depth }) => depth);
    const slide = Math.max(0, Math.min(Math.min(...depths), Math.max(...depths) - MOST_INDENTS));
    this.#body.style.paddingTop = `${first * LINE_HEIGHT}px`;
    this.#body.replaceChildren(...lines.map((line, offset) => this.#row(line, first + offset, slide)));
  }

  /**
   * @param {Line} line
   * @param {number} index
   * @param {number} slide
   */
  #row({ item, depth, opened }, index, slide) {
    const [packageName, rest] = splitPackage(item.name);
    const match = this.#choice.search?.test(item.name) ? "match" : undefined;
    const label = element("span", { class: match }, element("span", { class: "package" }, packageName), rest);
    const name = element(
      "div",
      { role: "rowheader", title: `${item.name} ${item.detail ?? ""}` },
      item.kind ? swatch(item.kind, label) : label,
    );
    if (item.detail) name.append(element("span", { class: "package" }, ` ${item.detail}`));
    name.style.paddingLeft = `min(${(depth - slide) * INDENT + 4}px, 45%)`;
    const attributes = {
      id: `${this.#id}-${index}`,
      role: "row",
      "aria-rowindex": index + 2,
      "aria-level": item.children && depth + 1,
      "aria-selected": index === this.#selected,
      "aria-expanded": item.children?.().length ? opened.has(item.key) : undefined,
    };
    return element("div", attributes, name, ...this.#columns.map((column) => cell(column, item.values)));
  }
}

/**
 * @param {Column} column
 * @param {number[]} values
 */
function cell({ value, format, style }, values) {
  const figure = value(values);
  const look = style !== "change" ? style : figure > 0 ? "bad" : figure < 0 ? "good" : undefined;
  const made = element("div", { role: "gridcell", class: look }, format(figure));
  if (style === "share") made.style.setProperty("--share", `${figure * 100}%`);
  return made;
}
