import { byId } from "./dom.js";
import { Line } from "./line.js";
import { lineFromLink, pushLink, readLink } from "./link.js";
import { problem } from "./notice.js";
import { PlayPanel } from "./play-panel.js";
import { NoAnswerError, messageOf } from "./source.js";

/** @import { Link } from "./link.js" */
/** @import { Source } from "./source.js" */

/** Decides which game the panel shows, from the Game menu, links and the browser's history. */
export class GamePicker {
  panel = new PlayPanel((error) => this.#reportPosition(error));
  #menu = /** @type {HTMLSelectElement} */ (byId("game"));
  /** @type {Source | undefined} */
  #source;
  #question = new AbortController();
  #cameByLink = true;

  constructor() {
    this.#menu.onchange = () => this.#start(this.#menu.value);
    // Whoever pastes a link or goes Back wants to see that position, not the reply to it.
    window.onpopstate = () => this.#follow(readLink(), true);
  }

  /**
   * @param {Source} source
   * @param {(name: string) => unknown} hasGame
   */
  use(source, hasGame = () => true) {
    const isFirst = !this.#source;
    this.#source = source;
    this.#menu.replaceChildren(
      Object.assign(new Option("Choose a game", ""), { disabled: true }),
      ...source.games.map(({ game }) => new Option(game, game)),
    );
    byId("settings").hidden = false;

    const link = readLink();
    // A link that the last file could not show may have been meant for this one.
    const isAwaited = this.#cameByLink && !this.panel.line && link && hasGame(link.game);
    if (isFirst || isAwaited) this.#follow(link, link?.saved?.paused ?? false);
    else this.#start(source.firstGame?.game);
  }

  restart() {
    const { line } = this.panel;
    if (!line || !this.#source) return;
    if (line.board !== line.game.start_board) pushLink(line.game.game);
    this.panel.show(this.#source, new Line(line.game));
  }

  /** @param {string | undefined} name */
  #start(name) {
    this.#cameByLink = false;
    if (name !== undefined) pushLink(name);
    this.#show(name === undefined ? undefined : readLink(), false);
  }

  /**
   * @param {Link | undefined} link
   * @param {boolean} paused
   */
  #follow(link, paused) {
    this.#cameByLink = true;
    if (link?.saved) this.panel.settings.choices = link.saved.choices;
    this.#show(link, paused);
  }

  /**
   * @param {Link | undefined} link none shows the first game
   * @param {boolean} paused
   */
  async #show(link, paused) {
    const source = this.#source;
    if (!source) return;
    this.panel.hide();
    this.#question.abort();
    const { signal } = (this.#question = new AbortController());
    const name = link?.game ?? source.firstGame?.game;
    try {
      if (name === undefined) throw new Error("This file holds no games.");
      const game = await source.findGame(name, signal);
      if (signal.aborted) return;
      const line = link ? lineFromLink(game, link) : new Line(game);
      // A server answers for more games than it lists.
      if (!this.#isListed(game.game)) this.#menu.add(new Option(game.game, game.game));
      this.#menu.value = game.game;
      this.panel.show(source, line, paused);
    } catch (error) {
      if (signal.aborted) return;
      // The arrow keys could not get past a packed game if the menu jumped back.
      this.#menu.value = name && !link?.board && this.#isListed(name) ? name : "";
      const retry = { "Try again": () => this.#show(link, paused) };
      problem.show(messageOf(error), error instanceof NoAnswerError ? retry : {});
    }
  }

  /** @param {string} name */
  #isListed(name) {
    return [...this.#menu.options].some((option) => option.value === name);
  }

  /**
   * Hides the board too, lest it be taken for a position with values.
   * @param {unknown} error
   */
  #reportPosition(error) {
    const name = this.#menu.value;
    this.panel.hide();
    // With no game chosen, choosing the same one again counts as a change.
    this.#menu.value = "";
    problem.show(messageOf(error), { "New game": () => this.#start(name) });
  }
}
