/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/**
 * Makes an element. Strings among the children become text, never markup.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * The second click of a double click does nothing, since it would land on what the first has brought.
 * @param {string} label
 * @param {() => unknown} action
 */
export function button(label, action) {
  const made = element("button", { type: "button" }, label);
  made.onclick = ({ detail }) => detail < 2 && action();
  return made;
}

/**
 * Unlike `disabled`, this leaves a button its focus.
 * @type {(control: Element, isEnabled: boolean) => void}
 */
export function enable(control, isEnabled) {
  control.setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * A screen reader repeats a live region whenever it is written.
 * @type {(id: string, text: string) => void}
 */
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Moves the keyboard focus to the place on the board that had it last. */
export function focusBoard() {
  const place = document.querySelector("#board [tabindex='0'], #board.text button");
  if (place instanceof HTMLElement) place.focus({ preventScroll: true });
}
