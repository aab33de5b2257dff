// The rate over time, above the collector's pauses. A range chosen here filters the views.

import { byId, hideTip, onKeys, oncePerFrame, palette, showTip, startDrawing, swatch } from "./dom.js";
import { weightFormat } from "./figures.js";
import { nanoseconds, seconds } from "./format.js";
import { WEIGHT } from "./stacks.js";

const AXIS_HEIGHT = 16;
const PAUSE_HEIGHT = 14;
const TICK_SPACING = 90;

export class TimelineChart {
  #choice;
  #timeline;
  #onRange;
  #canvas = /** @type {HTMLCanvasElement} */ (byId("timeline"));
  #bucketCount;
  /** The end of the range that stays put while the other moves. */
  #anchor = 0;
  #weights = new Float64Array();
  #matched = new Float64Array();

  /**
   * @param {import("./choice.js").Choice} choice
   * @param {import("./payload.js").Timeline} timeline
   * @param {() => void} onRange
   */
  constructor(choice, timeline, onRange) {
    this.#choice = choice;
    this.#timeline = timeline;
    this.#onRange = onRange;
    this.#bucketCount = timeline.recorded.length;
    byId("time").hidden = false;
    byId("clear-range").addEventListener("click", () => this.#choose(undefined));
    new ResizeObserver(oncePerFrame(() => this.#draw())).observe(this.#canvas);
    this.#followPointer();
    onKeys(this.#canvas, {
      ArrowLeft: (event) => this.#step(-1, event.shiftKey),
      ArrowRight: (event) => this.#step(1, event.shiftKey),
      Escape: () => this.#choose(undefined),
    });
  }

  update() {
    const choice = this.#choice;
    const { recorded, paused, stalled } = this.#timeline;
    const weights = (this.#weights = new Float64Array(this.#bucketCount));
    const matched = (this.#matched = new Float64Array(this.#bucketCount));
    const add = (
      /** @type {import("./payload.js").Rows} */ { bucket, weight, leaf },
      /** @type {number} */ row,
    ) => {
      weights[bucket[row]] += weight[row];
      if (choice.search?.nodes[leaf[row]]) matched[bucket[row]] += weight[row];
    };
    choice.eachRow(add, choice.series, [0, Infinity]);

    const [first, last] = choice.range ?? [0, this.#bucketCount - 1];
    const duration = recorded.slice(first, last + 1).reduce((sum, part) => sum + part, 0);
    const [format, total] = [weightFormat(choice), choice.total(WEIGHT)];
    const range = choice.range ? this.#period(first, last) : "Whole capture";
    const rate = duration ? ` at ${format(total / duration)}/s` : "";
    byId("range").textContent =
      `${range}: ${format(total)}${rate}${choice.range ? "" : " · drag to choose a range"}`;
    byId("clear-range").hidden = !choice.range;
    byId("time-legend").replaceChildren(
      swatch("rate", `${choice.payload.series[choice.series].label} per second`),
      ...(paused.some(Boolean) ? [swatch("pause", "GC pauses")] : []),
      ...(stalled.some(Boolean) ? [swatch("stall", "Allocation stalls")] : []),
    );
    this.#draw();
  }

  #followPointer() {
    const canvas = this.#canvas;
    const bucketAt = (/** @type {PointerEvent} */ { offsetX }) =>
      this.#clamp(Math.floor((offsetX / canvas.clientWidth) * this.#bucketCount));
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#choose((this.#anchor = bucketAt(event)));
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) this.#choose(bucketAt(event));
      showTip(event, this.#words(bucketAt(event)));
    });
    canvas.addEventListener("pointerleave", hideTip);
  }

  /** @param {number} bucket */
  #clamp(bucket) {
    return Math.max(0, Math.min(bucket, this.#bucketCount - 1));
  }

  /**
   * @param {number} direction
   * @param {boolean} extending
   */
  #step(direction, extending) {
    const { range } = this.#choice;
    if (!range) {
      this.#choose((this.#anchor = direction > 0 ? 0 : this.#bucketCount - 1));
      return;
    }
    const moving = range[0] === this.#anchor ? range[1] : range[0];
    const stride = Math.ceil(this.#bucketCount / 100) * direction;
    if (extending) {
      this.#choose(this.#clamp(moving + stride));
      return;
    }
    const shift = Math.max(-range[0], Math.min(stride, this.#bucketCount - 1 - range[1]));
    this.#anchor += shift;
    this.#choose(moving + shift);
  }

  /** @param {number | undefined} end The range runs from the anchor to here. */
  #choose(end) {
    const before = String(this.#choice.range);
    this.#choice.range =
      end === undefined ? undefined : [Math.min(this.#anchor, end), Math.max(this.#anchor, end)];
    if (String(this.#choice.range) !== before) this.#onRange();
  }

  /**
   * A sliver of a bucket at the end of the capture would make a spike of one sample.
   * @param {Float64Array} weights
   * @param {number} bucket
   */
  #rate(weights, bucket) {
    return weights[bucket] / Math.max(this.#timeline.recorded[bucket], this.#timeline.step / 2);
  }

  /**
   * @param {number} first
   * @param {number} last
   */
  #period(first, last) {
    const { start, step } = this.#timeline;
    return `${seconds(start + first * step)} to ${seconds(start + (last + 1) * step)}`;
  }

  /** @param {number} bucket */
  #words(bucket) {
    const { paused, stalled } = this.#timeline;
    return [
      this.#period(bucket, bucket),
      `${weightFormat(this.#choice)(this.#rate(this.#weights, bucket))}/s`,
      ...(paused[bucket] ? [`GC pauses: ${nanoseconds(paused[bucket] * 1e9)}`] : []),
      ...(stalled[bucket] ? [`Allocation stalls: ${nanoseconds(stalled[bucket] * 1e9)}`] : []),
    ];
  }

  #draw() {
    const { context, width, height } = startDrawing(this.#canvas);
    const colour = palette();
    const { start, step, paused, stalled, marks } = this.#timeline;
    const pitch = width / this.#bucketCount;
    const floor = height - AXIS_HEIGHT - PAUSE_HEIGHT;
    const [first, last] = this.#choice.range ?? [0, Infinity];
    context.font = `11px ${getComputedStyle(this.#canvas).fontFamily}`;
    if (this.#choice.range) {
      context.fillStyle = colour("selected");
      context.fillRect(first * pitch, 0, (last + 1 - first) * pitch, height - AXIS_HEIGHT);
    }

    /** @type {(name: string, base: number, heightOf: (bucket: number) => number) => void} */
    const bars = (name, base, heightOf) => {
      context.fillStyle = colour(name);
      for (let bucket = 0; bucket < this.#bucketCount; bucket++) {
        context.globalAlpha = bucket >= first && bucket <= last ? 1 : 0.35;
        context.fillRect(bucket * pitch, base, pitch > 3 ? pitch - 1 : pitch, heightOf(bucket));
      }
      context.globalAlpha = 1;
    };
    const peak = Math.max(...this.#weights.map((_, bucket) => this.#rate(this.#weights, bucket)));
    const scale = -(floor - 14) / (peak || 1);
    bars("rate", floor, (bucket) => this.#rate(this.#weights, bucket) * scale);
    bars("match", floor, (bucket) => this.#rate(this.#matched, bucket) * scale);
    const longest = Math.max(...paused, ...stalled);
    const hanging = (/** @type {number} */ time) =>
      time && Math.max(2, (time / longest) * (PAUSE_HEIGHT - 2));
    bars("pause", floor + 2, (bucket) => hanging(paused[bucket]));
    bars("stall", floor + 2, (bucket) => hanging(stalled[bucket]));

    context.fillStyle = colour("muted");
    const peakLabel = `peak ${weightFormat(this.#choice)(peak)}/s`;
    context.fillText(peakLabel, 0, 6);
    const stride = [1, 2, 5, 10, 20, 50, 100, 200].find((buckets) => buckets * pitch >= TICK_SPACING) ?? 500;
    for (let bucket = 0; bucket * pitch < width - 60; bucket += stride) {
      context.fillRect(bucket * pitch, height - AXIS_HEIGHT + 2, 1, 11);
      context.fillText(seconds(start + bucket * step), bucket * pitch + 4, height - 7);
    }
    context.fillStyle = colour("text");
    let free = context.measureText(peakLabel).width;
    for (const [time, name] of marks) {
      const x = Math.min(((time - start) / step) * pitch, width - 1);
      context.fillRect(x, 0, 1, floor);
      const labelWidth = context.measureText(name).width;
      const left = Math.min(Math.max(x, free) + 4, width - labelWidth - 4);
      if (left < free || left > x + TICK_SPACING) continue;
      context.fillText(name, left, 6);
      free = left + labelWidth + 4;
    }
  }
}
