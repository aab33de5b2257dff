// The few ways in which the page touches the document. Names only ever become text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Text after a square in a colour of the theme.
 * @param {string} colour
 * @param {(Node | string)[]} children
 */
export function swatch(colour, ...children) {
  const made = element("span", { "data-colour": colour }, ...children);
  made.style.setProperty("--swatch", `var(--${colour})`);
  return made;
}

/** Resolves colours of the current theme, for one drawing. */
export function palette() {
  /** @type {Map<string, string>} */
  const known = new Map();
  const probe = byId("tip");
  return (/** @type {string} */ name) => {
    let colour = known.get(name);
    if (!colour) {
      probe.style.outlineColor = `var(--${name})`;
      known.set(name, (colour = getComputedStyle(probe).outlineColor));
    }
    return colour;
  };
}

/**
 * Clears a canvas and fits it to the screen's pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function startDrawing(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.textBaseline = "middle";
  return { context, width, height };
}

/**
 * @param {{ clientX: number, clientY: number }} at
 * @param {string[]} lines The first is the title.
 */
export function showTip({ clientX, clientY }, [title, ...lines]) {
  const tip = byId("tip");
  tip.replaceChildren(element("strong", {}, title), ...lines.map((line) => element("p", {}, line)));
  tip.hidden = false;
  tip.style.left = "0";
  const { offsetWidth, offsetHeight } = tip;
  const below = clientY + 18 + offsetHeight < innerHeight;
  tip.style.left = `${Math.max(0, Math.min(clientX + 12, innerWidth - offsetWidth - 8))}px`;
  tip.style.top = `${below ? clientY + 18 : clientY - offsetHeight - 12}px`;
}

export function hideTip() {
  byId("tip").hidden = true;
}

/**
 * Keys with Control, Alt or Meta stay the browser's.
 * @param {HTMLElement} target
 * @param {Record<string, (event: KeyboardEvent) => void>} actions By `KeyboardEvent.key`.
 */
export function onKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event);
  });
}

/**
 * Runs `work` before the next frame, however often it is asked for until then.
 * @param {() => void} work
 */
export function oncePerFrame(work) {
  let request = 0;
  return () => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(work);
  };
}
