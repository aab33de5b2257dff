// The large and live views: sites whose figures only need combining over the chosen range and threads.

import { element } from "./dom.js";
import { plainColumn } from "./figures.js";
import { binarySize, bytes, count, seconds } from "./format.js";
import { Table } from "./table.js";

export const LARGE_HINT =
  "Wasted at 2× is for regions of twice the size · the notes are about the whole capture";
export const LIVE_HINT =
  "A range chooses objects by when they were allocated · growth and age are the whole capture's";

const FORMATS = {
  bytes,
  count,
  seconds,
  size: binarySize,
  rate: (/** @type {number} */ value) => `${bytes(value)}/s`,
};
const COMBINE = {
  sum: (/** @type {number} */ a, /** @type {number} */ b) => a + b,
  min: Math.min,
  max: Math.max,
};

export class Sites {
  #choice;
  #listing;
  #table;

  /**
   * @param {import("./choice.js").Choice} choice
   * @param {import("./payload.js").Listing} listing
   * @param {string} hint
   */
  constructor(choice, listing, hint) {
    this.#choice = choice;
    this.#listing = listing;
    this.#table = new Table(choice, "grid", "Site");
    this.hint = hint;
    // The figures leave little room for long names.
    const selected = element("h2");
    this.#table.onSelect = (site) => (selected.textContent = site ? `${site.name} · ${site.detail}` : "");
    this.element = element(
      "div",
      { class: "rows" },
      this.#table.element,
      selected,
      element("p", {}, listing.notes.join(" ")),
    );
  }

  update() {
    const [choice, { columns, rows }] = [this.#choice, this.#listing];
    const items = rows.flatMap(({ name, detail, cells }, key) => {
      const chosen = cells.filter(([{ bucket, thread }]) => choice.includes(bucket, thread));
      if (!chosen.length || choice.search?.test(`${name} ${detail}`) === false) return [];
      const values = columns.map(([, , how], column) =>
        chosen.map(([, figures]) => figures[column]).reduce((a, b) => COMBINE[how](a, b)),
      );
      return { key, name, detail, values };
    });
    this.#table.show(
      columns.map(([title, unit], index) =>
        plainColumn(title, index, (value) => (value ? FORMATS[unit](value) : "–")),
      ),
      items,
    );
  }
}
