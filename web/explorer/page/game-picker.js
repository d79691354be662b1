import { byId } from "./dom.js";
import { Line } from "./line.js";
import { pushLink, readLink } from "./link.js";
import { problem } from "./notice.js";
import { PlayPanel } from "./play-panel.js";
import { NoAnswerError, keyOf, messageOf, sentence } from "./source.js";

/** @import { Link } from "./link.js" */
/** @import { Reading, Source } from "./source.js" */

/** No file holds it, but its endgames can be solved. */
const ALWAYS_LISTED = "othello-8x8";

/** @param {Reading} reading */
function requireCells({ game, only_places }) {
  if (!only_places)
    throw new Error(`The explorer draws m,n,k games, Connect Four and Othello, but not ${game}.`);
}

/** Decides which game the panel shows, from the Game menu, pasted text, links and the browser's history. */
export class GamePicker {
  panel = new PlayPanel((error) => this.#reportPosition(error));
  #menu = /** @type {HTMLSelectElement} */ (byId("game"));
  /** @type {Source | undefined} */
  #source;
  #question = new AbortController();

  constructor() {
    this.#menu.onchange = () => this.#start(this.#menu.value);
    // Whoever pastes a link or goes Back wants to see that position, not the reply to it.
    window.onpopstate = () => {
      problem.clear();
      this.#show(readLink(), true);
    };
  }

  /**
   * The game in hand goes on if the source holds it.
   * @param {Source} source
   */
  async use(source) {
    const link = readLink();
    const isFirst = !this.#source;
    const linked =
      isFirst || !link
        ? undefined
        : await source.read({ game: link.question.game }).catch(() => {});
    this.#source = source;
    this.listGames();
    byId("settings").hidden = false;
    if (isFirst || source.games.includes(linked?.game ?? ""))
      await this.#show(link, link?.saved?.paused ?? false);
    else await this.#start(source.games[0] ?? "tictactoe");
  }

  listGames() {
    const names = new Set([...(this.#source?.games ?? []), ALWAYS_LISTED]);
    this.#menu.replaceChildren(
      Object.assign(new Option("Choose a game", ""), { disabled: true }),
      ...[...names].map((name) => new Option(name, name)),
    );
    if (this.panel.line) this.#select(this.panel.line.game);
  }

  restart() {
    const { line } = this.panel;
    if (!line || !this.#source) return;
    problem.clear();
    if (line.points.length > 1 || line.here.board !== line.game.start_board)
      pushLink(line.game.game);
    this.panel.show(this.#source, new Line(line.game));
  }

  /**
   * A position or a game in any notation, or a game's rules. If it is none, the game in hand stays.
   * @param {string} text
   */
  async paste(text) {
    const source = this.#source;
    if (!source || !text.trim()) return;
    const game = this.panel.line && keyOf(this.panel.line.game);
    const reading =
      /^\s*\{/.test(text) && /"width"/.test(text) && !/"board"/.test(text)
        ? await source.read({ game: text })
        : await source.read({ game, board: text }).catch((error) =>
            // The text may be of another game. If not, the first reason is the better one.
            source.read({ board: text }).catch(() => Promise.reject(error)),
          );
    requireCells(reading);
    problem.clear();
    pushLink(reading.game);
    this.#display(source, reading, Line.of(reading), true, []);
    byId("position").scrollIntoView();
  }

  /** @param {string} name */
  #start(name) {
    problem.clear();
    pushLink(name);
    return this.#show(readLink(), false);
  }

  /**
   * @param {Link | undefined} link none shows the first game
   * @param {boolean} paused
   */
  async #show(link, paused) {
    const source = this.#source;
    if (!source) return;
    const { question = {}, saved, unknown = [] } = link ?? {};
    if (saved) this.panel.settings.choices = saved.choices;
    this.panel.hide(true);
    this.#question.abort();
    const { signal } = (this.#question = new AbortController());
    try {
      const isBlank = !question.game && !question.board && !question.moves;
      const reading = await source.read(isBlank ? { game: source.games[0] } : question, signal);
      if (signal.aborted) return;
      requireCells(reading);
      const line = saved
        ? new Line(reading, structuredClone(saved.points), saved.at)
        : Line.of(reading);
      this.#display(source, reading, line, paused, unknown);
    } catch (error) {
      if (signal.aborted) return;
      this.panel.hide();
      this.#menu.value = "";
      const retry = { "Try again": () => (problem.clear(), this.#show(link, paused)) };
      const { game = "", board, moves } = question;
      /** @type {Record<string, () => void>} */
      const anew = game && (board || moves) ? { "New game": () => this.#start(game) } : {};
      problem.show(messageOf(error), error instanceof NoAnswerError ? retry : anew);
    }
  }

  /**
   * @param {Source} source
   * @param {Reading} reading
   * @param {Line} line
   * @param {boolean} paused
   * @param {string[]} unknown fields of its link
   */
  #display(source, reading, line, paused, unknown) {
    this.#question.abort();
    this.#select(reading);
    this.panel.show(source, line, paused);
    const notes = [
      ...unknown.map(
        (name) =>
          `the link's field "${name}" is unknown; a link has game, board, to_move and moves`,
      ),
      ...(reading.notes ?? []),
    ];
    if (notes.length > 0)
      problem.show(notes.map(sentence).join(" "), { Close: () => problem.clear() });
  }

  /**
   * A source answers for more games than it lists.
   * @param {import("./source.js").Game} game
   */
  #select(game) {
    const value = this.#source?.games.includes(game.game) ? game.game : keyOf(game);
    if (![...this.#menu.options].some((option) => option.value === value)) {
      this.#menu.add(new Option(game.game, value));
    }
    this.#menu.value = value;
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
