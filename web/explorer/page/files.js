// The databases of a static site: its own file, and one that the user opens.

import { byId } from "./dom.js";
import { Holder, LocalSource } from "./local-source.js";
import { problem } from "./notice.js";
import { messageOf, sentence } from "./source.js";

const SITE_FILE = "plybase.sqlite.zst";
const PATIENCE_MS = 60_000;

/** If a file fails to open, what was open stays. */
export class Files {
  #explorer;
  #books;
  /** @type {Holder | undefined} */
  #site;
  /** @type {{name: string, holder: Holder} | undefined} */
  #own;
  /** @type {Promise<Holder> | undefined} */
  #fetching;
  #latestChoice = 0;

  /**
   * @param {import("./explorer.js").Explorer} explorer
   * @param {Holder} books
   */
  constructor(explorer, books) {
    this.#explorer = explorer;
    this.#books = books;
    byId("shipped").onclick = () => this.#switchTo(undefined);
  }

  /** @param {import("./explorer.js").Explorer} explorer */
  static async start(explorer) {
    const patience = new AbortController();
    const timer = setTimeout(
      () => patience.abort(new Error("the server took too long")),
      PATIENCE_MS,
    );
    const files = new Files(explorer, await Holder.open(null, undefined, patience.signal));
    clearTimeout(timer);
    // No built-in game needs the site's file, so the first answer does not wait for it.
    explorer.use(files.#source(), { isComplete: false }).then(() => files.#addSiteFile());
    return files;
  }

  /** @param {File} file */
  async open(file) {
    const choice = ++this.#latestChoice;
    const wish = this.#explorer.newWish();
    const holder = await Holder.open(file, file.name);
    if (choice !== this.#latestChoice) return holder.close();
    await this.#switchTo({ name: file.name, holder }, !wish.aborted);
  }

  #fetchSiteFile() {
    return (this.#fetching ??= fetch(SITE_FILE).then(async (response) => {
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return Holder.open(await response.blob(), SITE_FILE);
    }));
  }

  /** @returns {Promise<void>} */
  async #addSiteFile() {
    try {
      this.#site = await this.#fetchSiteFile();
    } catch (error) {
      if (!this.#own) await this.#explorer.use(this.#source());
      return problem.show(
        `Cannot open ${SITE_FILE}. ${sentence(messageOf(error))} The built-in games work without it.`,
        { "Try again": () => ((this.#fetching = undefined), this.#addSiteFile()) },
      );
    }
    if (!this.#own) await this.#explorer.use(this.#source());
  }

  /**
   * @param {{name: string, holder: Holder} | undefined} own
   * @param {boolean} showsIt unless the user has gone on to something else meanwhile
   */
  async #switchTo(own, showsIt = true) {
    const before = this.#own;
    this.#own = own;
    problem.clear();
    byId("shipped").hidden = !own;
    byId("file-name").textContent = own?.name ?? "";
    const file = own && { name: own.name, games: own.holder.games };
    await this.#explorer.use(this.#source(), { file, isChosen: showsIt });
    before?.holder.close();
  }

  #source() {
    const coming = () => this.#fetchSiteFile().catch(() => undefined);
    return new LocalSource(this.#books, this.#own?.holder ?? this.#site, coming);
  }
}
