// The prefix tree of all stacks, in flat arrays: it may have millions of nodes, thousands deep.

/** @import { Payload } from "./payload.js" */

/** The figures of a node. */
export const [WEIGHT, OBJECTS, SAMPLES] = [0, 1, 2];
/** A comparison has the new side in WEIGHT, then the base, then the variance of their difference. */
export const [BASE, VARIANCE] = [1, 2];

/**
 * A key tells which nodes merge: a name's index stands for a method or class, and the indices after the names
 * stand for frames, which also have a line.
 */
export class Stacks {
  #payload;
  /** @type {Map<boolean, Uint32Array>} */
  #outermost = new Map();
  /** @type {number[]} Those that hold weight. */
  leaves = [];

  /** @param {Payload} payload */
  constructor(payload) {
    this.#payload = payload;
    const parent = (this.parent = payload.parent);
    const size = (this.size = parent.length);
    this.keyLimit = payload.names.length + payload.frameName.length;
    this.totals = [new Float64Array(size), new Float64Array(size), new Float64Array(size)];
    this.firstChild = new Uint32Array(size);
    this.nextSibling = new Uint32Array(size);
    const depths = new Uint32Array(size);
    this.depth = 0;
    for (let node = 1; node < size; node++) {
      this.nextSibling[node] = this.firstChild[parent[node]];
      this.firstChild[parent[node]] = node;
      this.depth = Math.max(this.depth, (depths[node] = depths[parent[node]] + 1));
    }
  }

  /** @param {(totals: Float64Array[]) => void} addToLeaves */
  weigh(addToLeaves) {
    const { parent, firstChild } = this;
    for (const column of this.totals) column.fill(0);
    addToLeaves(this.totals);
    const [first, second, third] = this.totals;
    this.leaves = [];
    for (let node = this.size - 1; node > 0; node--) {
      if (first[node] === 0 && second[node] === 0) continue;
      if (!firstChild[node]) this.leaves.push(node);
      first[parent[node]] += first[node];
      second[parent[node]] += second[node];
      third[parent[node]] += third[node];
    }
  }

  /** @param {number} node */
  holdsWeight(node) {
    return this.totals[WEIGHT][node] > 0 || this.totals[BASE][node] > 0;
  }

  /**
   * @param {number[] | Float64Array} sums
   * @param {number} node
   */
  addTo(sums, node, offset = 0) {
    const { totals } = this;
    sums[offset] += totals[0][node];
    sums[offset + 1] += totals[1][node];
    sums[offset + 2] += totals[2][node];
  }

  /**
   * @param {number} node
   * @param {boolean} byLine
   */
  key(node, byLine) {
    const { frame, frameName, names } = this.#payload;
    return byLine ? names.length + frame[node] : frameName[frame[node]];
  }

  /** @param {number} key */
  nameIndex(key) {
    const { names, frameName } = this.#payload;
    return key < names.length ? key : frameName[key - names.length];
  }

  /** @param {number} key */
  name(key) {
    const { names, frameLine } = this.#payload;
    const line = key < names.length ? 0 : frameLine[key - names.length];
    return names[this.nameIndex(key)] + (line ? `:${line}` : "");
  }

  /** @param {number} key */
  kind(key) {
    return this.#payload.kinds[this.nameIndex(key)];
  }

  /**
   * Whether a node stays when libraries are folded away: the application's own, what it calls, and both ends
   * of the stack.
   * @param {number} node
   */
  staysInFold(node) {
    const parent = this.parent[node];
    return !parent || !this.firstChild[node] || this.#isApplication(node) || this.#isApplication(parent);
  }

  /** @param {number} node */
  #isApplication(node) {
    return this.#payload.kinds[this.key(node, false)] === "application";
  }

  /**
   * By node, its key if it is a method with no ancestor of that key, or else 0. Summing only those counts
   * recursion once.
   * @param {boolean} byLine
   */
  outermost(byLine) {
    const known = this.#outermost.get(byLine);
    if (known) return known;
    const { parent, firstChild, nextSibling } = this;
    const keys = new Uint32Array(this.size);
    const open = new Uint8Array(this.keyLimit);
    for (let node = firstChild[0]; node;) {
      let next = firstChild[node];
      const key = this.key(node, byLine);
      if (next && !open[key]) {
        open[key] = 1;
        keys[node] = key;
      }
      for (; !next && node; node = parent[node]) {
        open[keys[node]] = 0;
        next = nextSibling[node];
      }
      node = next;
    }
    this.#outermost.set(byLine, keys);
    return keys;
  }

  /**
   * Flags the nodes whose stack has a name that passes `test`.
   * @param {(name: string) => boolean} test
   */
  matching(test) {
    const { frame, frameName, names } = this.#payload;
    const frames = Uint8Array.from(frameName, (name, index) =>
      Number(name && test(this.name(names.length + index))),
    );
    const flags = new Uint8Array(this.size);
    for (let node = 1; node < this.size; node++) flags[node] = flags[this.parent[node]] | frames[frame[node]];
    return flags;
  }
}
