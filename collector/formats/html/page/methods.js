// Every method with its own and its total weight, above the callers and callees of the selected one.

import { Branch } from "./branch.js";
import { element } from "./dom.js";
import { changeColumn, columnsFor, measureFormat, plainColumn, shareColumn } from "./figures.js";
import { count } from "./format.js";
import { BASE, SAMPLES, WEIGHT } from "./stacks.js";
import { Table } from "./table.js";

/** @import { Item } from "./table.js" */

/** A method's own figures follow its three totals. */
const [SELF, FIGURES] = [3, 6];

export class Methods {
  hint = "Self is what a method does itself, and Total adds its callees · a heading sorts · search filters";
  #choice;
  #list;
  #callers;
  #callees;

  /** @param {import("./choice.js").Choice} choice */
  constructor(choice) {
    this.#choice = choice;
    this.#list = new Table(choice, "grid", "Method");
    this.#callers = new Table(choice, "treegrid", "Callers");
    this.#callees = new Table(choice, "treegrid", "Callees");
    this.#list.onSelect = (method) => this.#showNeighbours(method);
    const neighbours = element("div", { class: "columns" }, this.#callers.element, this.#callees.element);
    this.element = element("div", { class: "rows" }, this.#list.element, neighbours);
  }

  update() {
    const choice = this.#choice;
    const format = measureFormat(choice);
    const columns = choice.comparing
      ? [changeColumn("Self change", SELF), ...columnsFor(choice)]
      : [
          shareColumn("Self share", choice, SELF),
          plainColumn("Self", SELF + choice.measure, format),
          shareColumn("Total share", choice),
          plainColumn("Total", choice.measure, format),
          plainColumn("Samples", SAMPLES, count),
        ];
    this.#list.show(
      columns,
      this.#methods().filter(
        ({ name, kind }) => (!choice.folded || kind === "application") && choice.search?.test(name) !== false,
      ),
    );
  }

  #methods() {
    const { stacks, byLine } = this.#choice;
    const outermost = stacks.outermost(byLine);
    const sums = new Float64Array(stacks.keyLimit * FIGURES);
    for (let node = 1; node < stacks.size; node++) {
      if (outermost[node]) stacks.addTo(sums, node, outermost[node] * FIGURES);
    }
    for (const leaf of stacks.leaves) {
      stacks.addTo(sums, leaf, stacks.key(stacks.parent[leaf], byLine) * FIGURES + SELF);
    }
    /** @type {Item[]} */
    const methods = [];
    for (let key = 0, at = 0; key < stacks.keyLimit; key++, at += FIGURES) {
      if (!sums[at + WEIGHT] && !sums[at + BASE]) continue;
      methods.push({
        key,
        name: stacks.name(key),
        kind: stacks.kind(key),
        values: [...sums.subarray(at, at + FIGURES)],
      });
    }
    return methods;
  }

  /** @param {Item | undefined} method */
  #showNeighbours(method) {
    const choice = this.#choice;
    const { stacks, byLine } = choice;
    const outermost = stacks.outermost(byLine);
    const nodes = [];
    for (let node = 0; method && (node = outermost.indexOf(method.key, node + 1)) > 0;) {
      if (stacks.holdsWeight(node)) nodes.push(node);
    }
    const columns = choice.comparing
      ? columnsFor(choice).slice(0, 1)
      : [shareColumn("Share", choice), plainColumn("Total", choice.measure, measureFormat(choice))];
    // A caller is of most use with the line of the call.
    this.#callers.show(columns, Branch.around(choice.shape(true, true), nodes).children());
    this.#callees.show(columns, Branch.around(choice.shape(false), nodes).children());
  }
}
