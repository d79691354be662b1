// The source that asks `plybase serve`.

import { NoAnswerError } from "./source.js";

/** @import { Game, Position, Query } from "./source.js" */

/** A solver that this page has just left needs a moment to notice and be free again. */
const BUSY_DELAYS_MS = [250, 750];
/** The server may have been started with other defaults. */
const WHAT_THE_PAGE_NEEDS = { dialect: "plybase", values: "auto", no_moves: "0" };

/** @returns {Promise<Api | undefined>} undefined on a static host */
export async function findApi() {
  const response = await fetch("api/games").catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  if (response && response.status >= 500 && typeof body?.error === "string") {
    throw new Error(sentence(body.error));
  }
  return Array.isArray(body?.games) ? new Api(body.games) : undefined;
}

export class Api {
  /** @type {Map<string, Position>} so that Undo never waits for a second solve */
  #answers = new Map();

  /** @param {Game[]} games */
  constructor(games) {
    this.games = games;
    this.firstGame = games.at(0);
  }

  /**
   * @param {string} name
   * @param {AbortSignal} signal
   * @returns {Promise<Game>}
   */
  async findGame(name, signal) {
    const listed = this.games.find(({ game }) => game === name);
    if (listed) return listed;
    if (!name) throw new Error("The link names no game. Choose one.");
    return (await ask(`api/games?${new URLSearchParams({ game: name })}`, signal)).games[0];
  }

  /**
   * @param {Query} query
   * @param {AbortSignal} signal
   */
  async findPosition({ game, board, toMove }, signal) {
    const fields = new URLSearchParams({ game: game.game, board, ...WHAT_THE_PAGE_NEEDS });
    if (toMove !== null) fields.set("to_move", String(toMove));
    const url = `api/position?${fields}`;
    const position = this.#answers.get(url) ?? markBest(await ask(url, signal));
    this.#answers.set(url, position);
    return position;
  }
}

/**
 * @param {Position & {best: string[]}} answer
 * @returns {Position}
 */
function markBest({ best, moves, ...rest }) {
  return { ...rest, moves: moves.map((move) => ({ ...move, is_best: best.includes(move.move) })) };
}

/**
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function ask(url, signal) {
  const send = () =>
    fetch(url, { signal }).catch((cause) => {
      throw new NoAnswerError("The server does not answer. Is plybase serve running?", { cause });
    });
  let response = await send();
  for (const delay of BUSY_DELAYS_MS) {
    if (response.status !== 503) break;
    await new Promise((resolve) => setTimeout(resolve, delay));
    response = await send();
  }
  const body = await response.json().catch(() => undefined);
  if (response.ok && body) return body;
  const message = sentence(body?.error ?? `the server's answer (${response.status}) is unreadable`);
  throw response.status === 400 ? new Error(message) : new NoAnswerError(message);
}

/** @param {string} line as the command line words it, with no capital and no full stop */
function sentence(line) {
  // A game's name keeps its small letter.
  return line.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/\.?$/, ".");
}
