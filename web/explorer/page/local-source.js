// The source on a static host, which is the JavaScript package.

import { InputError, LimitError, LoadError } from "./plybase/index.js";
import { NoAnswerError, TooHardError, messageOf, sentence } from "./source.js";

/** @import { Database } from "./plybase/index.js" */
/** @import { Effort, Position, Question, Source } from "./source.js" */

/** @implements {Source} */
export class LocalSource {
  /** Each is asked about what those before it do not hold. */
  databases;
  #onAnswer = () => {};
  /** @type {Promise<void>} */
  firstAnswer = new Promise((resolve) => (this.#onAnswer = resolve));

  /** @param {Database[]} databases */
  constructor(...databases) {
    this.databases = databases;
  }

  get games() {
    // The page draws no pits, though Kalah has books.
    const names = new Set(this.databases.flatMap(({ games }) => games));
    return [...names].filter((name) => !name.startsWith("kalah-6x4"));
  }

  /**
   * Only a file knows the names of its own games, and only the shipped games a book by its size.
   * @param {Question} question
   * @param {AbortSignal} [signal]
   */
  async read(question, signal) {
    const [first, second] = this.databases;
    return first
      .read({ ...question, signal })
      .catch((error) => {
        if (!second || !(error instanceof InputError)) throw error;
        return second.read({ ...question, signal });
      })
      .catch(explain);
  }

  /**
   * @param {Question & Effort} question
   * @param {AbortSignal} signal
   */
  async lookup(question, signal) {
    const holder = this.databases.find(({ games }) => games.includes(question.game ?? ""));
    const found = await (holder ?? this.databases[0])
      .lookup({ ...question, signal })
      .catch(explain);
    this.#onAnswer();
    return /** @type {Position} */ (found);
  }
}

/**
 * @param {unknown} cause
 * @returns {never}
 */
function explain(cause) {
  const kind =
    cause instanceof LimitError ? TooHardError : cause instanceof LoadError ? NoAnswerError : Error;
  throw new kind(sentence(messageOf(cause)), { cause });
}
