import { button, byId, element } from "./dom.js";

/** A message, with buttons for the ways on. */
export class Notice {
  #root;

  /** @param {string} id */
  constructor(id) {
    this.#root = byId(id);
  }

  /**
   * @param {string} text
   * @param {Record<string, () => unknown>} actions by their labels. Each also ends the message.
   */
  show(text, actions = { Close: () => {} }) {
    const buttons = Object.entries(actions).map(([label, action]) =>
      button(label, () => (this.clear(), action())),
    );
    this.#root.replaceChildren(element("p", {}, text), ...buttons);
  }

  clear() {
    this.#root.replaceChildren();
  }
}

/** What went wrong, or what was assumed. It stays until the user does something else. */
export const problem = new Notice("problem");
