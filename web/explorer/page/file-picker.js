import { byId } from "./dom.js";
import { LibraryError, download } from "./libraries.js";
import { problem } from "./notice.js";
import { openFile } from "./open-file.js";
import { messageOf } from "./source.js";

/** @import { Tablebase } from "./tablebase.js" */

const SHIPPED_FILE = "plybase.sqlite.zst";

/** Opens the shipped file or the user's own. If that fails, the one that was open stays. */
export class FilePicker {
  #input = /** @type {HTMLInputElement} */ (byId("file"));
  /** @type {Tablebase | undefined} */
  #tablebase;
  #name = "No file is open";
  #latestLoad = 0;
  #onOpen;

  /** @param {(tablebase: Tablebase) => void} onOpen */
  constructor(onOpen) {
    this.#onOpen = onOpen;
    this.#input.onchange = () => {
      const file = this.#input.files?.[0];
      // Lets the same file be chosen again after a rebuild.
      this.#input.value = "";
      if (file) this.#load(file);
    };
    byId("open").hidden = false;
    byId("open").onclick = () => this.#input.click();
    byId("shipped").onclick = () => this.openShipped();
  }

  openShipped() {
    this.#load(undefined);
  }

  /** @param {File | undefined} file the user's own, or else the shipped one is meant */
  async #load(file) {
    const name = file?.name ?? SHIPPED_FILE;
    const thisLoad = ++this.#latestLoad;
    byId("file-name").textContent = `Loading ${name}…`;
    try {
      const bytes = await (file ? file.arrayBuffer() : download(SHIPPED_FILE));
      const opened = await openFile(new Uint8Array(bytes));
      if (thisLoad !== this.#latestLoad) return opened.close();
      this.#tablebase?.close();
      this.#tablebase = opened;
      this.#name = name;
      byId("shipped").hidden = !file;
      this.#onOpen(opened);
    } catch (error) {
      if (thisLoad !== this.#latestLoad) return;
      if (error instanceof LibraryError) {
        problem.show(error.message, { "Try again": () => location.reload() });
      } else {
        problem.show(
          `Cannot open ${name}. ${messageOf(error)}`,
          file ? { Close: () => problem.clear() } : { "Try again": () => this.openShipped() },
        );
      }
    }
    byId("file-name").textContent = this.#name;
  }
}
