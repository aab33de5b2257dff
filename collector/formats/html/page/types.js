// Each class with the code that allocates it, beside the sizes of the selected class.

import { element } from "./dom.js";
import { columnsFor, measureFormat } from "./figures.js";
import { binarySize, bytes } from "./format.js";
import { OBJECTS, WEIGHT } from "./stacks.js";
import { Table } from "./table.js";

/** @import { Column, Item } from "./table.js" */

/** @type {Column} */
const AVERAGE_SIZE = {
  title: "Average size",
  value: (values) => values[OBJECTS] && values[WEIGHT] / values[OBJECTS],
  format: (size) => (size ? bytes(Math.round(size)) : "–"),
};

export class Types {
  hint = "Under each class are the methods that allocate it, and under those their callers · search filters";
  #choice;
  #table;
  #histogram = element("section", { class: "histogram", "aria-label": "Sizes" });

  /** @param {import("./choice.js").Choice} choice */
  constructor(choice) {
    this.#choice = choice;
    this.#table = new Table(choice, "treegrid", "Class");
    this.#table.onSelect = (_, root) => this.#showSizes(root);
    this.#histogram.hidden = choice.comparing;
    this.element = element("div", { class: "columns" }, this.#table.element, this.#histogram);
  }

  update() {
    const choice = this.#choice;
    const classes = choice
      .tree(true)
      .children()
      .filter(({ name }) => choice.search?.test(name) ?? true);
    this.#table.show(columnsFor(choice).concat(choice.comparing ? [] : AVERAGE_SIZE), classes);
  }

  /** @param {Item | undefined} type */
  #showSizes(type) {
    const choice = this.#choice;
    const { stacks, byLine } = choice;
    /** @type {number[]} By the power of two that sizes reach up to. */
    const bins = [];
    choice.eachRow(({ leaf, size, weight }, row) => {
      if (!size[row] || stacks.key(leaf[row], byLine) !== type?.key) return;
      const bin = Math.ceil(Math.log2(size[row]));
      bins[bin] = (bins[bin] ?? 0) + weight[row] / (choice.measure === OBJECTS ? size[row] : 1);
    });
    const most = Math.max(...bins.filter(Boolean));
    const bars = bins.flatMap((value, bin) => {
      const bar = element("i");
      bar.style.width = `${(value / most) * 100}%`;
      const sizes = element("span", {}, `up to ${binarySize(2 ** bin)}`);
      return element("div", {}, sizes, bar, element("span", {}, measureFormat(choice)(value)));
    });
    this.#histogram.replaceChildren(element("h2", {}, type ? `Sizes of ${type.name}` : "Sizes"), ...bars);
  }
}
