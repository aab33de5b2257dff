// The flame graph, with the root on top. Only the rows in view are laid out and drawn.

import { Branch } from "./branch.js";
import { element, hideTip, onKeys, oncePerFrame, palette, showTip, startDrawing } from "./dom.js";
import { describe, tint } from "./figures.js";
import { splitPackage } from "./format.js";

/** @import { Choice } from "./choice.js" */
/** @typedef {{ branch: Branch, x: number, width: number }} Box */

const FRAME_HEIGHT = 19;
const NARROWEST = 0.75;

export class Flame {
  hint = "Click or Enter zooms · Esc zooms out · arrow keys move · / searches";
  reversible = true;
  #choice;
  #canvas = element("canvas");
  #extent = element("div", {}, this.#canvas);
  #spoken = element("span", { class: "spoken", role: "status" });
  element = element(
    "div",
    { class: "flame", tabindex: 0, role: "application", "aria-label": "Flame graph" },
    this.#extent,
    this.#spoken,
  );
  #zoomed;
  #cursor;
  /** @type {Box[]} Those in view. */
  #boxes = [];
  /** @type {Box[]} Under each of these branches, the children that are too narrow to draw. */
  #remainders = [];
  /** @type {number | undefined} Known once the deepest row has been in view. */
  #rowCount;

  /** @param {Choice} choice */
  constructor(choice) {
    this.#choice = choice;
    this.#zoomed = this.#cursor = Branch.around(choice.shape(), []);
    const redraw = oncePerFrame(() => this.#draw());
    new ResizeObserver(redraw).observe(this.element);
    for (const event of ["scroll", "focus", "blur"]) this.element.addEventListener(event, redraw);
    for (const event of ["pointerleave", "wheel", "blur"])
      this.element.addEventListener(event, hideTip, { passive: true });
    this.#canvas.addEventListener("pointermove", (event) => {
      const branch = this.#branchAt(event);
      if (branch) showTip(event, this.#words(branch));
      else hideTip();
    });
    this.#canvas.addEventListener("click", (event) => this.#zoom(this.#branchAt(event) ?? this.#zoomed));
    onKeys(this.element, {
      ArrowDown: () => this.#moveTo(this.#below(this.#cursor)),
      ArrowUp: () => this.#moveTo(this.#cursor.parent),
      ArrowLeft: () => this.#moveSideways(-1),
      ArrowRight: () => this.#moveSideways(1),
      Home: () => this.#moveTo(this.#path()[0]),
      End: () => {
        let deepest = this.#cursor;
        for (let next; (next = this.#below(deepest));) deepest = next;
        this.#moveTo(deepest);
      },
      Enter: () => this.#zoom(this.#cursor),
      Escape: () => this.#zoom(this.#path()[0]),
    });
  }

  /** Keeps the zoom as far as the new tree has the same frames. */
  update() {
    let branch = this.#choice.tree();
    for (const { key } of this.#path().slice(1)) {
      const same = branch.children().find((child) => child.key === key && this.#weight(child) > 0);
      if (!same) break;
      branch = same;
    }
    this.#zoomed = this.#cursor = branch;
    this.#rowCount = undefined;
    this.#draw();
  }

  /** From the root to the zoomed branch. */
  #path() {
    const path = [this.#zoomed];
    for (let above = this.#zoomed.parent; above; above = above.parent) path.push(above);
    return path.reverse();
  }

  /** @param {Branch} branch */
  #weight(branch) {
    return branch.values[this.#choice.measure];
  }

  /** @param {Branch} branch */
  #words(branch) {
    return [branch.name, describe(this.#choice, branch.values)];
  }

  /** @param {Branch} branch */
  #below(branch) {
    if (branch.depth < this.#zoomed.depth) return this.#path()[branch.depth + 1];
    return branch.children().find((child) => this.#weight(child) > 0);
  }

  /** @param {MouseEvent} event */
  #branchAt({ offsetX, offsetY }) {
    const depth = Math.floor((offsetY + this.element.scrollTop) / FRAME_HEIGHT);
    return this.#boxes.find(
      ({ branch, x, width }) => branch.depth === depth && offsetX >= x && offsetX < x + width,
    )?.branch;
  }

  /** @param {Branch} branch */
  #zoom(branch) {
    this.#zoomed = branch;
    this.#rowCount = undefined;
    this.#moveTo(branch);
  }

  /** @param {number} step */
  #moveSideways(step) {
    const cursor = this.#cursor;
    if (cursor.depth <= this.#zoomed.depth) return;
    // Siblings come first, so that those too narrow to draw can be reached too.
    const siblings = cursor.parent?.children().filter((child) => this.#weight(child) > 0) ?? [];
    const row = this.#boxes.filter(({ branch }) => branch.depth === cursor.depth).map(({ branch }) => branch);
    this.#moveTo(
      siblings[siblings.indexOf(cursor) + step] ??
        (row.includes(cursor) ? row[row.indexOf(cursor) + step] : undefined),
    );
  }

  /** @param {Branch | undefined} branch */
  #moveTo(branch) {
    if (!branch) return;
    this.#cursor = branch;
    if (this.#rowCount !== undefined) this.#rowCount = Math.max(this.#rowCount, branch.depth + 1);
    this.#resize();
    const [view, top] = [this.element, branch.depth * FRAME_HEIGHT];
    view.scrollTop = Math.min(top, Math.max(view.scrollTop, top + FRAME_HEIGHT - view.clientHeight));
    this.#draw();
    this.#spoken.textContent = this.#words(branch).join(": ");
    const { left, top: viewTop } = view.getBoundingClientRect();
    const x = this.#boxes.find((box) => box.branch === branch)?.x ?? 0;
    if (view.matches(":focus-visible")) {
      showTip({ clientX: left + x, clientY: viewTop + top - view.scrollTop + 6 }, this.#words(branch));
    }
  }

  #resize() {
    const height = this.element.clientHeight;
    const rows = this.#rowCount ?? this.#choice.stacks.depth + 1;
    this.#canvas.style.height = `${height}px`;
    this.#extent.style.height = `${Math.max(height, rows * FRAME_HEIGHT)}px`;
  }

  /** Finds the boxes in view, a row at a time. */
  #layOut() {
    const { scrollTop, clientHeight } = this.element;
    const [first, last] = [scrollTop, scrollTop + clientHeight].map((y) => Math.floor(y / FRAME_HEIGHT));
    const width = this.#canvas.clientWidth;
    const scale = width / this.#weight(this.#zoomed);
    this.#boxes = this.#path()
      .slice(first, last + 1)
      .map((branch) => ({ branch, x: 0, width }));
    this.#remainders = [];
    let row = [{ branch: this.#zoomed, x: 0, width }];
    for (let depth = this.#zoomed.depth + 1; depth <= last; depth++) {
      /** @type {Box[]} */
      const next = [];
      for (const above of row) {
        let x = above.x;
        let rest = 0;
        for (const branch of above.branch.children()) {
          const width = this.#weight(branch) * scale;
          if (width >= NARROWEST) {
            next.push({ branch, x, width });
            x += width;
          } else rest += width;
        }
        if (rest >= NARROWEST && depth >= first)
          this.#remainders.push({ branch: above.branch, x, width: rest });
      }
      if (!next.length) {
        this.#rowCount = Math.max(depth, this.#cursor.depth) + 1;
        return;
      }
      if (depth >= first) this.#boxes.push(...next);
      row = next;
    }
  }

  #draw() {
    if (!this.element.isConnected) return;
    this.#resize();
    const scrolled = this.element.scrollTop;
    this.#layOut();
    this.#resize();
    if (this.element.scrollTop !== scrolled) this.#layOut();

    const { context } = startDrawing(this.#canvas);
    const colour = palette();
    const { scrollTop } = this.element;
    context.font = `11.5px ${getComputedStyle(this.element).getPropertyValue("--mono")}`;
    const letterWidth = context.measureText("m").width;
    const focused = this.element.matches(":focus-visible");
    context.fillStyle = colour("other");
    for (const { branch, x, width } of this.#remainders) {
      context.fillRect(x, (branch.depth + 1) * FRAME_HEIGHT - scrollTop, width, FRAME_HEIGHT - 1);
    }
    for (const { branch, x, width } of this.#boxes) {
      const y = branch.depth * FRAME_HEIGHT - scrollTop;
      const [name, strength] = tint(this.#choice, branch);
      context.globalAlpha = branch.depth < this.#zoomed.depth ? strength * 0.4 : strength;
      context.fillStyle = colour(name);
      context.fillRect(x, y, width > 3 ? width - 1 : width, FRAME_HEIGHT - 1);
      context.globalAlpha = 1;
      context.fillStyle = context.strokeStyle = colour("text");
      const room = Math.floor((width - 7) / letterWidth);
      if (room >= 3) context.fillText(shorten(branch.name, room), x + 4, y + FRAME_HEIGHT / 2, width - 6);
      if (focused && branch === this.#cursor)
        context.strokeRect(x + 0.5, y + 0.5, Math.max(1, width - 2), FRAME_HEIGHT - 2);
    }
  }
}

/**
 * Gives up the package first, and then the end.
 * @param {string} name
 * @param {number} room In letters.
 */
function shorten(name, room) {
  if (name.length <= room) return name;
  const [, short] = splitPackage(name);
  return short.length <= room ? short : `${short.slice(0, room - 1)}…`;
}
