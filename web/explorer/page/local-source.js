// The source on a static host, which is the JavaScript package.

import { FileError, InputError, LimitError, open } from "./plybase/index.js";
import { NoAnswerError, QUICK_SECONDS, TooHardError, messageOf, sentence } from "./source.js";

/** @import { Database } from "./plybase/index.js" */
/** @import { Effort, Position, Question, Source } from "./source.js" */
/** @typedef {"rules" | "stored" | "solver"} Lane */

/**
 * One file, or the shipped books. A worker answers one call at a time and can only be stopped by
 * ending it, so quick questions have workers of their own.
 */
export class Holder {
  /** @type {readonly string[]} */
  games = [];
  #file;
  #name;
  /** @type {Map<Lane, {opened: Promise<Database>, queue: Promise<unknown>}>} */
  #lanes = new Map();

  /**
   * @param {Blob | null} file
   * @param {string} [name]
   */
  constructor(file, name) {
    this.#file = file;
    this.#name = name;
  }

  /**
   * @param {Blob | null} file
   * @param {string} [name]
   * @param {AbortSignal} [signal]
   */
  static async open(file, name, signal) {
    // A copy, since the file may have changed when another worker starts.
    const holder = new Holder(file && new Blob([await file.arrayBuffer()]), name);
    holder.games = (await holder.#lane("rules", signal).opened).games;
    return holder;
  }

  /**
   * @template T
   * @param {Lane} name
   * @param {(db: Database, signal?: AbortSignal) => Promise<T>} call
   * @param {AbortSignal} [signal]
   */
  ask(name, call, signal) {
    // Only the shipped books must wait for a download.
    const lane = this.#lane(name === "stored" && this.#file ? "rules" : name);
    const answer = lane.queue.then(async () => {
      const db = await lane.opened;
      signal?.throwIfAborted();
      return call(db, name === "solver" ? signal : undefined);
    });
    lane.queue = answer.catch(() => {});
    return answer;
  }

  close() {
    for (const { opened } of this.#lanes.values()) opened.then((db) => db.close()).catch(() => {});
  }

  /**
   * @param {Lane} name
   * @param {AbortSignal} [signal]
   */
  #lane(name, signal) {
    let lane = this.#lanes.get(name);
    if (!lane) {
      lane = { opened: open(this.#file, { name: this.#name, signal }), queue: Promise.resolve() };
      lane.opened.catch(() => this.#lanes.delete(name));
      this.#lanes.set(name, lane);
    }
    return lane;
  }
}

/** The package would fetch its own copy of what is usually the site's file. */
const GAMES_OF_SITE_FILE = ["tictactoe", "othello-4x4"];

/** @implements {Source} */
export class LocalSource {
  #books;
  #file;
  #comingFile;

  /**
   * @param {Holder} books
   * @param {Holder} [file] it is asked first
   * @param {() => Promise<Holder | undefined>} [comingFile] the site's, while that is not there
   */
  constructor(books, file, comingFile) {
    this.#books = books;
    this.#file = file;
    this.#comingFile = comingFile;
    this.games = [...new Set([...(file?.games ?? []), ...books.games])];
  }

  families() {
    return this.#books.ask("rules", (db) => db.families()).catch(explain);
  }

  /**
   * Only a file knows the names of its own games, and only the books find one of theirs by its size.
   * @param {Question} question
   * @param {AbortSignal} [signal]
   */
  read(question, signal) {
    const readIn = (/** @type {Holder} */ holder) =>
      holder.ask("rules", (db) => db.read(question), signal);
    return readIn(this.#file ?? this.#books)
      .catch((error) => {
        if (!this.#file || !(error instanceof InputError)) throw error;
        if (this.#file.games.includes(question.game ?? "")) throw error;
        return readIn(this.#books);
      })
      .catch(explain);
  }

  /**
   * @param {Question & Effort} question
   * @param {AbortSignal} [signal]
   */
  async lookup(question, signal) {
    const solvesNothing = question.values === "none" && !question.playouts;
    const holder = await this.#holderOf(question, !solvesNothing);
    const isStored = question.time === QUICK_SECONDS && holder.games.includes(nameIn(question));
    const answer = holder.ask(
      solvesNothing ? "rules" : isStored ? "stored" : "solver",
      (db, stop) => db.lookup({ ...question, signal: stop }),
      signal,
    );
    return /** @type {Promise<Position>} */ (answer.catch(explain));
  }

  /**
   * @param {Question & Effort & {player: string}} question
   * @param {AbortSignal} signal
   */
  async choose(question, signal) {
    return (await this.#holderOf(question, true))
      .ask("solver", (db) => db.choose({ ...question, signal }), signal)
      .catch(explain);
  }

  /** @type {(question: Question, needsValues: boolean) => Promise<Holder>} */
  async #holderOf(question, needsValues) {
    const name = nameIn(question);
    const waits = needsValues && GAMES_OF_SITE_FILE.includes(name);
    const file = this.#file ?? (waits ? await this.#comingFile?.() : undefined);
    return file?.games.includes(name) ? file : this.#books;
  }
}

/** @param {Question} question */
function nameIn({ game = "" }) {
  return game.startsWith("{") ? JSON.parse(game).name : game;
}

/**
 * @param {unknown} cause
 * @returns {never}
 */
function explain(cause) {
  const kind =
    cause instanceof LimitError ? TooHardError : cause instanceof FileError ? NoAnswerError : Error;
  throw new kind(sentence(messageOf(cause)), { cause });
}
