// Call trees in either direction. A branch finds its children when they are first looked at, so the cost
// follows what is on the screen.

/** @import { Kind } from "./payload.js" */
/** @import { Stacks } from "./stacks.js" */

/**
 * @typedef {object} Shape
 * @property {Stacks} stacks
 * @property {boolean} reverse Whether children are callers.
 * @property {boolean} byLine
 * @property {boolean} folded Whether the inner frames of libraries and the JDK are left out.
 * @property {number} measure The figure that children are ordered by.
 */

export class Branch {
  values = [0, 0, 0];
  #shape;
  /** @type {number[]} The nodes that merged here; in reverse, those whose weight passes through here. */
  #members = [];
  /** @type {number[]} In reverse, each member's next caller. */
  #callers = [];
  /** @type {Branch[] | undefined} */
  #children;

  /**
   * @param {Shape} shape
   * @param {Branch} [parent]
   */
  constructor(shape, parent, key = 0) {
    this.#shape = shape;
    this.parent = parent;
    this.key = key;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /**
   * All stacks: from their roots, or in reverse from their classes.
   * @param {Shape} shape
   */
  static ofAll(shape) {
    const { stacks } = shape;
    const root = new Branch(shape);
    if (!shape.reverse) root.#add(0, 0);
    for (const leaf of shape.reverse ? stacks.leaves : []) {
      root.#add(leaf, stacks.key(leaf, false) ? leaf : stacks.parent[leaf]);
    }
    return root;
  }

  /**
   * The callees of some nodes, or in reverse their callers.
   * @param {Shape} shape
   * @param {number[]} nodes
   */
  static around(shape, nodes) {
    const root = new Branch(shape);
    for (const node of nodes) root.#add(node, shape.stacks.parent[node]);
    return root;
  }

  get name() {
    return this.parent ? this.#shape.stacks.name(this.key) : "all";
  }

  /** @returns {Kind} */
  get kind() {
    return this.parent ? this.#shape.stacks.kind(this.key) : "other";
  }

  /** Heaviest first. */
  children() {
    return (this.#children ??= this.#split());
  }

  /**
   * @param {number} member
   * @param {number} caller
   */
  #add(member, caller) {
    this.#members.push(member);
    if (this.#shape.reverse) this.#callers.push(caller);
    this.#shape.stacks.addTo(this.values, member);
  }

  #split() {
    const { stacks, reverse, byLine, folded, measure } = this.#shape;
    /** @type {Map<number, Branch>} */
    const children = new Map();
    const childFor = (/** @type {number} */ node) => {
      const key = stacks.key(node, byLine);
      let child = children.get(key);
      if (!child) children.set(key, (child = new Branch(this.#shape, this, key)));
      return child;
    };
    const members = this.#members;
    for (let index = 0; index < members.length; index++) {
      if (reverse) {
        let caller = this.#callers[index];
        while (folded && !stacks.staysInFold(caller)) caller = stacks.parent[caller];
        if (caller) childFor(caller).#add(members[index], stacks.parent[caller]);
        continue;
      }
      for (let node = stacks.firstChild[members[index]]; node; node = stacks.nextSibling[node]) {
        // The leaf of a sample without a class has no name: its weight is its parent's own.
        if (!stacks.holdsWeight(node) || !stacks.key(node, false)) continue;
        if (folded && !stacks.staysInFold(node)) members.push(node);
        else childFor(node).#add(node, 0);
      }
    }
    this.#members = this.#callers = [];
    return [...children.values()].sort((a, b) => b.values[measure] - a.values[measure] || a.key - b.key);
  }
}
