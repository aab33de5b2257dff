// The call tree as a table.

import { columnsFor } from "./figures.js";
import { Table } from "./table.js";

export class CallTree {
  hint = "Click, Enter or → opens a row · ← closes it";
  reversible = true;
  #choice;
  #table;

  /** @param {import("./choice.js").Choice} choice */
  constructor(choice) {
    this.#choice = choice;
    this.#table = new Table(choice, "treegrid", "Call tree");
    this.element = this.#table.element;
  }

  update() {
    this.#table.show(columnsFor(this.#choice), this.#choice.tree().children());
    this.#table.openFirst();
  }
}
