// Unpacks what payload.rs wrote: a JSON description, then columns of varints.

/** @typedef {"application" | "library" | "jdk" | "class" | "other"} Kind */
/** @typedef {{ label: string, value: string, detail: string, good: boolean | null }} Card */
/** @typedef {{ label: string, unit: "bytes" | "nanoseconds", scale: number }} Series */

/**
 * Times are in seconds, and each array has one entry per bucket.
 * @typedef {object} Timeline
 * @property {number} start
 * @property {number} step
 * @property {number[]} recorded
 * @property {number[]} paused
 * @property {number[]} stalled
 * @property {[number, string][]} marks
 */

/** @typedef {{ bucket: number, thread: number }} Cell */

/**
 * Sites whose figures were worked out beforehand, for each cell and column.
 * @typedef {object} Listing
 * @property {[string, "bytes" | "count" | "size" | "rate" | "seconds", "sum" | "min" | "max"][]} columns
 * @property {{ name: string, detail: string, cells: [Cell, number[]][] }[]} rows
 * @property {string[]} notes
 */

/**
 * @typedef {object} Description
 * @property {string} title
 * @property {string} subtitle
 * @property {Card[]} cards
 * @property {string[]} notes
 * @property {string} details
 * @property {string[]} [threads]
 * @property {Series[]} series Events, or the new and the base side of a comparison.
 * @property {string | null} comparedBy Set on a comparison: "per operation", for one.
 * @property {Timeline} [timeline]
 * @property {Listing | null} large
 * @property {Listing | null} live
 */

/**
 * Samples in order of bucket.
 * @typedef {Record<"bucket" | "leaf" | "thread" | "count", Uint32Array>
 *   & Record<"size" | "weight" | "deviation", Float64Array>} Rows
 */

/**
 * Node 0 is the root, a parent precedes its children, and samples lie on leaves only.
 * @typedef {object} Tables
 * @property {string[]} names Of methods and classes.
 * @property {Kind[]} kinds One per name.
 * @property {Uint32Array} frameName
 * @property {Uint32Array} frameLine
 * @property {Uint32Array} parent
 * @property {Uint32Array} frame
 * @property {Rows[]} rows One per series.
 */

/** @typedef {Description & Tables} Payload */

class Reader {
  #bytes;
  #at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  // Multiplies, because shifts stop at 32 bits.
  varint() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.#bytes[this.#at++];
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  }

  text() {
    const length = this.varint();
    return new TextDecoder().decode(this.#bytes.subarray(this.#at, (this.#at += length)));
  }

  /**
   * @template {Uint32Array | Float64Array} Column
   * @param {new (length: number) => Column} Type
   */
  column(Type) {
    const column = new Type(this.varint());
    for (let index = 0; index < column.length; index++) column[index] = this.varint();
    return column;
  }
}

/**
 * @param {string} base64
 * @returns {Promise<Payload>}
 */
export async function unpack(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const inflated = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = new Reader(new Uint8Array(await new Response(inflated).arrayBuffer()));
  const narrow = () => reader.column(Uint32Array);
  const wide = () => reader.column(Float64Array);

  /** @type {[Description, string[], Kind[]]} */
  const [description, names, kinds] = JSON.parse(reader.text());
  const [frameName, frameLine, parent, frame] = [narrow(), narrow(), narrow(), narrow()];
  for (let node = 0; node < parent.length; node++) parent[node] = node - parent[node];
  const rows = description.series.map(() => ({
    bucket: narrow(),
    leaf: narrow(),
    thread: narrow(),
    count: narrow(),
    size: wide(),
    weight: wide(),
    deviation: wide(),
  }));
  return { ...description, names, kinds, frameName, frameLine, parent, frame, rows };
}
