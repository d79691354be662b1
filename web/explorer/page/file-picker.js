import { byId } from "./dom.js";
import { readLink } from "./link.js";
import { LocalSource } from "./local-source.js";
import { problem } from "./notice.js";
import { open } from "./plybase/index.js";
import { messageOf, sentence } from "./source.js";

/** @import { GamePicker } from "./game-picker.js" */

const SITE_FILE = "plybase.sqlite.zst";
const PATIENCE_MS = 60_000;
/** Larger games are not in the shipped file, but have books of their own. */
const MOST_CELLS_IN_SITE_FILE = 16;

/** Opens the site's games or the user's own file. If that fails, what was open stays. */
export class FilePicker {
  #input = /** @type {HTMLInputElement} */ (byId("file"));
  #picker;
  /** @type {LocalSource | undefined} */
  #site;
  /** @type {{name: string, source: LocalSource} | undefined} */
  #own;
  #latestLoad = 0;

  /** @param {GamePicker} picker */
  constructor(picker) {
    this.#picker = picker;
    this.#input.onchange = () => {
      const file = this.#input.files?.[0];
      // Lets the same file be chosen again after a rebuild.
      this.#input.value = "";
      if (file) this.#load(file);
    };
    byId("open").hidden = false;
    byId("open").onclick = () => this.#input.click();
    byId("shipped").onclick = () => this.#switchTo(undefined);
  }

  async openSite() {
    const patience = new AbortController();
    const timer = setTimeout(
      () => patience.abort(new Error("the server took too long")),
      PATIENCE_MS,
    );
    const source = new LocalSource(await open(null, { signal: patience.signal }));
    clearTimeout(timer);
    // A link to a book need not wait for the far larger file of the small games.
    const linked = await source.read({ game: readLink()?.question.game }).catch(() => undefined);
    if (
      linked &&
      linked.start_board.length > MOST_CELLS_IN_SITE_FILE &&
      source.games.includes(linked.game)
    ) {
      await this.#useSite(source);
      await Promise.race([
        source.firstAnswer,
        new Promise((resolve) => setTimeout(resolve, PATIENCE_MS / 6)),
      ]);
    }
    await this.#addSiteFile(source);
  }

  /** @param {LocalSource} source */
  async #addSiteFile(source) {
    try {
      const response = await fetch(SITE_FILE);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      source.databases.unshift(await open(await response.blob(), { name: SITE_FILE }));
      if (this.#site) this.#picker.listGames();
      else await this.#useSite(source);
    } catch (error) {
      this.#showName();
      problem.show(`Cannot open ${SITE_FILE}. ${sentence(messageOf(error))}`, {
        "Try again": () => (problem.clear(), this.#addSiteFile(source)),
      });
    }
  }

  /** @param {LocalSource} source */
  async #useSite(source) {
    this.#site = source;
    if (!this.#own) await this.#picker.use(source);
    this.#showName();
  }

  /** @param {File} file */
  async #load(file) {
    const thisLoad = ++this.#latestLoad;
    byId("file-name").textContent = `Loading ${file.name}…`;
    try {
      if (/\.json$/i.test(file.name)) {
        await this.#picker.paste(await file.text());
      } else {
        const opened = await open(file);
        if (thisLoad !== this.#latestLoad) return opened.close();
        await this.#switchTo({ name: file.name, source: new LocalSource(opened) });
      }
    } catch (error) {
      if (thisLoad !== this.#latestLoad) return;
      problem.show(`Cannot open ${file.name}. ${sentence(messageOf(error))}`, {
        Close: () => problem.clear(),
      });
    }
    this.#showName();
  }

  /** @param {{name: string, source: LocalSource} | undefined} own */
  async #switchTo(own) {
    const [before, source] = [this.#own, own?.source ?? this.#site];
    if (!source) return location.reload();
    this.#own = own;
    problem.clear();
    await this.#picker.use(source);
    before?.source.databases[0].close();
    this.#showName();
  }

  #showName() {
    byId("shipped").hidden = !this.#own;
    byId("file-name").textContent = this.#own?.name ?? (this.#site ? SITE_FILE : "No file is open");
  }
}
