// The dialog for pasted text and for files. Whatever fails there, the game in hand stays.

import { byId } from "./dom.js";
import { Notice } from "./notice.js";
import { interpret } from "./paste.js";
import { messageOf, sentence } from "./source.js";

/** The library reads no longer text as a position or a game. */
const MOST_BYTES = 16_384;

export class Importer {
  /** @type {(file: File) => Promise<void>} */
  openDatabase = () =>
    Promise.reject(new Error("to explore a database, run plybase serve --db FILE"));
  #dialog = /** @type {HTMLDialogElement} */ (byId("importer"));
  #field = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
  #input = /** @type {HTMLInputElement} */ (byId("file"));
  #notice = new Notice("import-problem");
  #explorer;

  /** @param {import("./explorer.js").Explorer} explorer */
  constructor(explorer) {
    this.#explorer = explorer;
    explorer.chooseFile = byId("open").onclick = () => this.#input.click();
    byId("import").onclick = () => this.#show();
    byId("load").onclick = () => this.#read();
    this.#field.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      this.#read();
    };
    this.#input.onchange = () => {
      const file = this.#input.files?.[0];
      // Lets the same file be chosen again after a rebuild.
      this.#input.value = "";
      if (file) this.#open(file);
    };
    document.onpaste = ({ clipboardData }) => {
      if (document.querySelector("dialog[open]")) return;
      this.#field.value = clipboardData?.getData("text") ?? "";
      this.#read();
    };
  }

  #show() {
    this.#notice.clear();
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** @type {(text: string, actions?: Record<string, () => unknown>) => void} */
  #refuse(text, actions = {}) {
    this.#show();
    this.#notice.show(text, actions);
  }

  /** @param {File} file */
  async #open(file) {
    this.#dialog.ariaBusy = "true";
    try {
      if (/\.(json|pgn|ggf|txt)$/i.test(file.name)) {
        if (file.size > MOST_BYTES)
          throw new Error("it is too long for one game; paste the game that you want");
        this.#field.value = await file.text();
        if (!this.#field.value.trim()) throw new Error("it is empty");
        await this.#read();
      } else {
        await this.openDatabase(file);
        this.#dialog.close();
      }
    } catch (error) {
      this.#refuse(`Cannot open ${file.name}. ${sentence(messageOf(error))}`);
    }
    this.#dialog.ariaBusy = "false";
  }

  async #read() {
    const text = this.#field.value;
    const { source, analysis } = this.#explorer;
    if (!source || !text.trim()) return;
    if (text.length > MOST_BYTES) return this.#refuse("That is too long for one game.");
    const link = text.trim().match(/^(?:https?:\S*?)?(#\S*\b(?:game|board|moves)=.+)$/)?.[1];
    if (link) return (this.#dialog.close(), void (location.hash = link));

    const signal = this.#explorer.newWish();
    /** @type {(reading: import("./source.js").Reading, note?: string) => void} */
    const take = (reading, note) => {
      this.#dialog.close();
      this.#explorer.begin(reading, note);
    };
    this.#dialog.ariaBusy = "true";
    try {
      const {
        reading,
        note,
        choices = {},
        fault,
      } = await interpret(source, text, analysis?.tree.game, signal);
      signal.throwIfAborted();
      if (reading) return take(reading, note);
      const actions = Object.entries(choices).map(([label, one]) => [label, () => take(one)]);
      this.#refuse(note ?? "", Object.fromEntries(actions));
      if (fault) this.#field.focus();
      if (fault) this.#field.setSelectionRange(...fault);
    } catch (error) {
      if (!signal.aborted) this.#refuse(messageOf(error));
    } finally {
      this.#dialog.ariaBusy = "false";
    }
  }
}
