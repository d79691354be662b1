// Decides what the page shows: the gallery or a game, from links, the browser's history and imports.

import { AnalysisView } from "./analysis-view.js";
import { Analysis } from "./analysis.js";
import { byId } from "./dom.js";
import { showGallery } from "./gallery.js";
import { GameTree } from "./game-tree.js";
import {
  hashOf,
  keepInHistory,
  linkTo,
  readLink,
  showInAddress,
  acceptAddress,
  treeOf,
} from "./link.js";
import { problem } from "./notice.js";
import { Settings } from "./settings.js";
import { NoAnswerError, keyOf, messageOf, sentence } from "./source.js";

/** @import { Link } from "./link.js" */
/** @import { Game, Reading, Source } from "./source.js" */
/** @typedef {{name: string, games: readonly string[]}} OwnFile */

/** How long the first answer has the network to itself. */
const HEAD_START_MS = 5000;

export class Explorer {
  settings = new Settings();
  /** @type {Source | undefined} */
  source;
  /** @type {Analysis | undefined} */
  analysis;
  chooseFile = () => {};
  #view = new AnalysisView();
  /** @type {OwnFile | undefined} */
  #file;
  /** Whether all of the source has arrived, so that a game that it lacks is unknown. */
  #isComplete = true;
  /** @type {Set<string>} */
  #pastedRules = new Set();
  #wish = new AbortController();
  #following = new AbortController();
  #onFirstLook = () => {};

  constructor() {
    this.settings.onValues = () => this.#draw();
    this.settings.onOpponent = (isFinal) => this.analysis?.goTo(this.analysis.tree.here, !isFinal);
    window.onpopstate = () => {
      problem.clear();
      this.newWish();
      this.#follow();
    };
  }

  /** Whatever the user asks for last wins, so this ends what was asked for before. */
  newWish() {
    this.#wish.abort();
    this.#following.abort();
    return (this.#wish = new AbortController()).signal;
  }

  /**
   * The game in hand goes on, unless the user has chosen a file that has only others.
   * @param {Source} source
   * @param {{file?: OwnFile, isChosen?: boolean, isComplete?: boolean}} about
   */
  async use(source, { file, isChosen = false, isComplete = true } = {}) {
    const { analysis } = this;
    const game = analysis?.tree.game;
    const namesake = game && (await source.read({ game: keyOf(game) }).catch(() => undefined));
    const isFirst = !this.source;
    [this.source, this.#file, this.#isComplete] = [source, file, isComplete];
    byId("loading").hidden = true;
    const link = readLink(location.hash);
    const isHeld = game ? file?.games.includes(game.game) : link?.file !== undefined;
    if (isChosen && (file ? !isHeld : game && !namesake)) {
      keepInHistory();
      const [only, another] = file?.games ?? [];
      showInAddress(only && !another ? hashOf([["game", only]]) : "#games");
    } else if (this.analysis && (this.analysis !== analysis || isSameGame(game, namesake))) {
      return void this.analysis.use(source, !isChosen);
    }
    const firstLook = new Promise((resolve) => (this.#onFirstLook = () => resolve(undefined)));
    await this.#follow({ needsFile: !isChosen });
    if (isFirst && this.analysis)
      await Promise.race([firstLook, new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))]);
  }

  /**
   * Shows another game. Back returns to the one before.
   * @param {Reading} reading
   * @param {string} [note]
   */
  begin(reading, note) {
    this.newWish();
    keepInHistory();
    this.#show(GameTree.of(reading), note ? [note] : (reading.notes ?? []));
  }

  restart() {
    const tree = this.analysis?.tree;
    if (tree && (tree.root.children.length > 0 || !tree.beginsAtStart))
      location.hash = hashOf([["game", keyOf(tree.game)]]);
  }

  async #follow({ needsFile = true } = {}) {
    const { source } = this;
    if (!source) return;
    this.#following.abort();
    const { signal } = (this.#following = new AbortController());
    const link = readLink(location.hash);
    this.#leave();
    byId("page").ariaBusy = "true";
    try {
      if (link?.file && needsFile && !this.#file) this.#askForFile(link.file);
      else if (link) await this.#open(source, link, signal);
      if (!this.analysis && !signal.aborted) {
        this.#turnTo("gallery", "Plybase explorer");
        await showGallery(source, [...this.#pastedRules], signal);
      }
    } catch (error) {
      if (!signal.aborted) problem.show(messageOf(error), { "Try again": () => this.#follow() });
    }
    if (signal === this.#following.signal) byId("page").ariaBusy = "false";
  }

  /** @type {(source: Source, link: Link, signal: AbortSignal) => Promise<void>} */
  async #open(source, link, signal) {
    try {
      const { tree, notes } = await treeOf(source, link, signal);
      signal.throwIfAborted();
      this.#show(tree, [
        ...link.unknown.map((name) => `the link's field "${name}" is unknown`),
        ...notes,
      ]);
    } catch (error) {
      if (signal.aborted || error instanceof NoAnswerError) throw error;
      if (!this.#isComplete) return;
      const { game, board, moves } = link.question;
      const anew = { "New game": () => (location.hash = hashOf([["game", game ?? ""]])) };
      problem.show(messageOf(error), game && (board || moves) ? anew : undefined);
    }
  }

  /** @param {string} name */
  #askForFile(name) {
    problem.show(
      `This game is from ${name}, which stays on your computer. Choose it again to go on.`,
      {
        "Choose the file": () => (this.chooseFile(), this.#askForFile(name)),
        "Go on without it": () => this.#follow({ needsFile: false }),
      },
    );
  }

  /** @type {(tree: GameTree, notes: string[]) => void} */
  #show(tree, notes) {
    if (!this.source) return;
    this.#leave();
    if (tree.game.rules) this.#pastedRules.add(keyOf(tree.game));
    if (notes.length > 0) problem.show(notes.map(sentence).join(" "));
    this.settings.nameSides(tree.game);
    this.analysis = new Analysis(tree, this.source, this.settings, () => this.#draw());
    this.#turnTo("position", `${tree.game.title} · Plybase explorer`);
    this.analysis.resume();
  }

  #leave() {
    acceptAddress();
    this.analysis?.stop();
    this.analysis = undefined;
  }

  /** @type {(id: "gallery" | "position", title: string) => void} */
  #turnTo(id, title) {
    if (byId(id).hidden) scrollTo(0, 0);
    for (const part of ["gallery", "position"]) byId(part).hidden = part !== id;
    byId("title").hidden = id !== "position";
    document.title = title;
  }

  #draw() {
    if (!this.analysis) return;
    const { tree, known, isBusy } = this.analysis;
    this.#view.show(this.analysis);
    const link = linkTo(
      tree,
      this.#file?.games.includes(tree.game.game) ? this.#file.name : undefined,
    );
    showInAddress(link);
    Object.assign(byId("resume"), {
      href: link,
      hidden: false,
      textContent: `Go on with ${tree.game.title}`,
    });
    if (known.hadFirstLook || !isBusy) this.#onFirstLook();
  }
}

/** @type {(one: Game | undefined, other: Game | undefined) => boolean} */
function isSameGame(one, other) {
  return one?.start_board === other?.start_board && one?.description === other?.description;
}
