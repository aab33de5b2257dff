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

/**
 * What the branches of one tree share. A branch's members are the nodes that merged into it or, in reverse,
 * those whose weight passes through it. A node is a member of one unsplit branch at a time, so two arrays hold
 * everyone's lists: by member, the `next` member, and in reverse the `caller` that it has come to.
 * @typedef {Shape & { next: Int32Array, caller: Uint32Array }} Tree
 */

const NO_MEMBER = -1;

export class Branch {
  values = [0, 0, 0];
  #tree;
  #firstMember = NO_MEMBER;
  /** @type {Branch[] | undefined} */
  #children;

  /**
   * @param {Tree} tree
   * @param {Branch} [parent]
   */
  constructor(tree, parent, key = 0) {
    this.#tree = tree;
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
    const root = Branch.around(shape, shape.reverse ? [] : [0]);
    for (const leaf of shape.reverse ? stacks.leaves : []) {
      root.#add(leaf, stacks.key(leaf, false) ? leaf : stacks.parent[leaf]);
    }
    return root;
  }

  /**
   * The callees of some nodes, or in reverse their callers.
   * @param {Shape} shape
   * @param {number[]} nodes None under another.
   */
  static around(shape, nodes) {
    const { size, parent } = shape.stacks;
    const root = new Branch({
      ...shape,
      next: new Int32Array(size),
      caller: new Uint32Array(shape.reverse ? size : 0),
    });
    for (const node of nodes) root.#add(node, parent[node]);
    return root;
  }

  get name() {
    return this.parent ? this.#tree.stacks.name(this.key) : "all";
  }

  /** @returns {Kind} */
  get kind() {
    return this.parent ? this.#tree.stacks.kind(this.key) : "other";
  }

  /** Heaviest first. */
  children() {
    return (this.#children ??= this.#split());
  }

  /** @param {number} member */
  #link(member) {
    this.#tree.next[member] = this.#firstMember;
    this.#firstMember = member;
  }

  /** @param {number} member */
  #add(member, caller = 0) {
    this.#link(member);
    if (this.#tree.reverse) this.#tree.caller[member] = caller;
    this.#tree.stacks.addTo(this.values, member);
  }

  #split() {
    const tree = this.#tree;
    const { stacks, reverse, byLine, folded, measure } = tree;
    /** @type {Map<number, Branch>} */
    const children = new Map();
    const childFor = (/** @type {number} */ node) => {
      const key = stacks.key(node, byLine);
      let child = children.get(key);
      if (!child) children.set(key, (child = new Branch(tree, this, key)));
      return child;
    };
    while (this.#firstMember !== NO_MEMBER) {
      const member = this.#firstMember;
      this.#firstMember = tree.next[member];
      if (reverse) {
        let caller = tree.caller[member];
        while (folded && !stacks.staysInFold(caller)) caller = stacks.parent[caller];
        if (caller) childFor(caller).#add(member, stacks.parent[caller]);
        continue;
      }
      for (let node = stacks.firstChild[member]; node; node = stacks.nextSibling[node]) {
        // The leaf of a sample without a class has no name: its weight is its parent's own.
        if (!stacks.holdsWeight(node) || !stacks.key(node, false)) continue;
        if (folded && !stacks.staysInFold(node)) this.#link(node);
        else childFor(node).#add(node);
      }
    }
    return [...children.values()].sort((a, b) => b.values[measure] - a.values[measure] || a.key - b.key);
  }
}
