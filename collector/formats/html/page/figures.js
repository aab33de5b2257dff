// How the figures of a row are put into columns, words and colours.

import { bytes, count, nanoseconds, percent, signed } from "./format.js";
import { BASE, OBJECTS, SAMPLES, VARIANCE, WEIGHT } from "./stacks.js";

/** @import { Choice } from "./choice.js" */
/** @import { Column } from "./table.js" */

/**
 * Whether the 95% interval of a change includes zero, or the change is under 1%: large objects are always
 * sampled, so their interval has almost no width.
 * @param {number[]} values
 */
function isNoise(values) {
  const margin = Math.max(1.96 * Math.sqrt(values[VARIANCE]), 0.01 * values[BASE]);
  return Math.abs(values[WEIGHT] - values[BASE]) <= margin;
}

/** @param {Choice} choice */
export function weightFormat(choice) {
  return choice.unit === "bytes" ? bytes : nanoseconds;
}

/** @param {Choice} choice */
export function measureFormat(choice) {
  return choice.measure === OBJECTS && !choice.comparing ? count : weightFormat(choice);
}

/**
 * @param {string} title
 * @param {number} index
 * @param {(value: number) => string} format
 * @returns {Column}
 */
export function plainColumn(title, index, format) {
  return { title, value: (values) => values[index], format };
}

/**
 * @param {string} title
 * @param {Choice} choice
 * @param {number} offset Of the three figures among a row's values.
 * @returns {Column}
 */
export function shareColumn(title, choice, offset = 0) {
  const value = (/** @type {number[]} */ values) => values[offset + choice.measure] / choice.total() || 0;
  return { title, value, format: percent, style: "share" };
}

/**
 * @param {string} title
 * @param {number} offset
 * @returns {Column}
 */
export function changeColumn(title, offset = 0) {
  const value = (/** @type {number[]} */ values) => values[offset + WEIGHT] - values[offset + BASE];
  return { title, value, format: signed(bytes), style: "change" };
}

/**
 * The first is the one to sort by.
 * @param {Choice} choice
 * @returns {Column[]}
 */
export function columnsFor(choice) {
  if (choice.comparing) {
    return [changeColumn("Change"), plainColumn("Base", BASE, bytes), plainColumn("New", WEIGHT, bytes)];
  }
  const weights =
    choice.unit === "bytes"
      ? [plainColumn("Bytes", WEIGHT, bytes), plainColumn("Objects", OBJECTS, count)]
      : [plainColumn("Time", WEIGHT, nanoseconds)];
  return [shareColumn("Share", choice), ...weights, plainColumn("Samples", SAMPLES, count)];
}

/**
 * @param {Choice} choice
 * @param {number[]} values
 */
export function describe(choice, values) {
  const weight = weightFormat(choice)(values[WEIGHT]);
  if (choice.comparing) {
    const change = values[WEIGHT] - values[BASE];
    const relative = !values[BASE]
      ? "new"
      : !values[WEIGHT]
        ? "gone"
        : signed(percent)(change / values[BASE]);
    return `${bytes(values[BASE])} → ${weight} ${choice.payload.comparedBy} · ${signed(bytes)(change)} (${relative}${isNoise(values) ? ", within sampling noise" : ""})`;
  }
  const share = percent(values[choice.measure] / choice.total());
  const objects = choice.unit === "bytes" ? ` · ${count(values[OBJECTS])} objects` : "";
  return `${share} · ${weight}${objects} · ${count(values[SAMPLES])} samples`;
}

/**
 * A colour of the theme, and how strongly to apply it.
 * @param {Choice} choice
 * @param {import("./branch.js").Branch} branch
 * @returns {[string, number]}
 */
export function tint(choice, { name, kind, values }) {
  if (choice.search?.test(name)) return ["match", 1];
  if (choice.comparing) {
    const change = (values[WEIGHT] - values[BASE]) / Math.max(values[WEIGHT], values[BASE]);
    return isNoise(values) ? ["other", 1] : [change > 0 ? "grew" : "shrank", 0.3 + 0.7 * Math.abs(change)];
  }
  // Neighbours of one kind differ a little, and a name always looks the same.
  const shade = (name.length * 7 + (name.charCodeAt(name.length >> 1) || 0)) % 5;
  return [kind, choice.search ? 0.4 : 1 - shade * 0.06];
}
