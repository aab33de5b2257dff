// What the controls have chosen, and the weights that follow from it.

import { Branch } from "./branch.js";
import { BASE, OBJECTS, SAMPLES, Stacks, VARIANCE, WEIGHT } from "./stacks.js";

/** @import { Payload, Rows } from "./payload.js" */

export class Choice {
  series = 0;
  /** An index into the threads, or -1 for all. */
  thread = -1;
  /** @type {[number, number] | undefined} The first and the last bucket. */
  range;
  measure = WEIGHT;
  reverse = false;
  byLine = false;
  folded = false;
  /** @type {{ test: (name: string) => boolean, nodes: Uint8Array } | undefined} */
  search;
  /** @type {Map<string, Branch>} By shape, for the current weights. */
  #trees = new Map();

  /** @param {Payload} payload */
  constructor(payload) {
    this.payload = payload;
    this.comparing = payload.comparedBy !== null;
    this.stacks = new Stacks(payload);
  }

  get unit() {
    return this.payload.series[this.series].unit;
  }

  /**
   * @param {number} bucket
   * @param {number} thread
   */
  includes(bucket, thread, range = this.range) {
    return (
      (!range || (bucket >= range[0] && bucket <= range[1])) && (this.thread < 0 || thread === this.thread)
    );
  }

  /**
   * Visits the rows of the chosen threads and range.
   * @param {(rows: Rows, row: number) => void} visit
   */
  eachRow(visit, series = this.series, range = this.range) {
    const rows = this.payload.rows[series];
    for (let row = 0; row < rows.leaf.length; row++) {
      if (this.includes(rows.bucket[row], rows.thread[row], range)) visit(rows, row);
    }
  }

  weigh() {
    this.#trees.clear();
    this.stacks.weigh((totals) => {
      if (this.comparing) {
        for (const side of [WEIGHT, BASE]) {
          const { scale } = this.payload.series[side];
          this.eachRow(({ leaf, weight, deviation }, row) => {
            totals[side][leaf[row]] += weight[row] * scale;
            totals[VARIANCE][leaf[row]] += (deviation[row] * scale) ** 2;
          }, side);
        }
        return;
      }
      this.eachRow(({ leaf, weight, size, count }, row) => {
        totals[WEIGHT][leaf[row]] += weight[row];
        totals[OBJECTS][leaf[row]] += size[row] && weight[row] / size[row];
        totals[SAMPLES][leaf[row]] += count[row];
      });
    });
  }

  /** Of all chosen samples. */
  total(column = this.measure) {
    return this.stacks.totals[column][0];
  }

  /** @returns {import("./branch.js").Shape} */
  shape(reverse = this.reverse, byLine = this.byLine) {
    return { stacks: this.stacks, reverse, byLine, folded: this.folded, measure: this.measure };
  }

  tree(reverse = this.reverse) {
    const shape = String([reverse, this.byLine, this.folded, this.measure]);
    const tree = this.#trees.get(shape) ?? Branch.ofAll(this.shape(reverse));
    // Two are enough for the views of one choice.
    if (!this.#trees.has(shape) && this.#trees.size > 1) this.#trees.clear();
    this.#trees.set(shape, tree);
    return tree;
  }

  /**
   * Text matches anywhere and in any case; between slashes it is a regular expression.
   * @param {string} query
   * @throws {SyntaxError}
   */
  find(query) {
    this.search = undefined;
    if (!query) return;
    const source = /^\/(.+)\/$/.exec(query)?.[1];
    const pattern = source ? new RegExp(source) : new RegExp(query.replace(/\W/g, "\\$&"), "i");
    const test = (/** @type {string} */ name) => pattern.test(name);
    this.search = { test, nodes: this.stacks.matching(test) };
  }

  /** The figures of the stacks that match the search, each counted once. */
  matched() {
    const sums = [0, 0, 0];
    for (const leaf of this.stacks.leaves) if (this.search?.nodes[leaf]) this.stacks.addTo(sums, leaf);
    return sums;
  }
}
