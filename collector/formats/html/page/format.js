// Figures as people read them.

/**
 * @param {number} value
 * @param {string[]} units Each a thousand times the one before.
 */
function scaled(value, units) {
  let step = 0;
  for (; Math.abs(value) >= 999.5 && step < units.length - 1; step++) value /= 1000;
  const size = Math.abs(value);
  const whole = size >= 99.95 || (step === 0 && Number.isInteger(value));
  return value.toFixed(whole ? 0 : size >= 9.995 ? 1 : 2) + units[step];
}

/** @param {number} value */
export function bytes(value) {
  return scaled(value, [" B", " kB", " MB", " GB", " TB", " PB"]);
}

/**
 * The size of one object, in the powers of two that buffers and regions come in.
 * @param {number} value
 */
export function binarySize(value) {
  const step = Math.min(3, Math.floor(Math.log2(Math.max(1, value)) / 10));
  return `${Number((value / 1024 ** step).toPrecision(4))} ${["B", "KiB", "MiB", "GiB"][step]}`;
}

/** @param {number} value */
export function count(value) {
  return value < 1e6 ? Math.round(value).toLocaleString("en") : scaled(value, ["", " k", " M", " G", " T"]);
}

/** @param {number} value */
export function nanoseconds(value) {
  return scaled(value, [" ns", " µs", " ms", " s"]);
}

/** @param {number} value */
export function seconds(value) {
  const tenths = Math.round(value * 10);
  if (tenths < 6000) return `${tenths / 10} s`;
  const [minutes, rest] = [Math.floor(tenths / 600), (tenths % 600) / 10];
  if (minutes < 120) return rest ? `${minutes} min ${rest} s` : `${minutes} min`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {number} fraction */
export function percent(fraction) {
  return fraction > 0 && fraction < 0.0005 ? "<0.1%" : `${(fraction * 100 || 0).toFixed(1)}%`;
}

/**
 * @param {(value: number) => string} format
 * @returns {(value: number) => string}
 */
export function signed(format) {
  return (value) => (value > 0 ? "+" : value < 0 ? "−" : "") + format(Math.abs(value));
}

/**
 * Splits `com.acme.Cart.total:88` into its package and the rest.
 * @param {string} name
 */
export function splitPackage(name) {
  const length = /^(?:[a-z_][a-z\d_]*\.)*(?=[A-Z$])/.exec(name)?.[0].length ?? 0;
  return [name.slice(0, length), name.slice(length)];
}
