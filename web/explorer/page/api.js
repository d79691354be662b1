// The source that asks `plybase serve`.

import { NoAnswerError, TooHardError, sentence } from "./source.js";

/** @import { Family, Game, Source } from "./source.js" */

/** A solver that this page has just left needs a moment to notice and be free again. */
const BUSY_DELAYS_MS = [250, 750];
/** The server may have been started with other defaults. */
const DEFAULTS = { dialect: "auto", values: "auto", playouts: 0 };

/** @returns {Promise<Source>} */
export async function serverSource() {
  /** @type {{games: Game[], families: Family[]}} */
  const { games, families } = await ask("api/games");
  return {
    games: games.map(({ game }) => game),
    families: async () => families,
    read: (question, signal) => ask(urlOf("api/read", question), signal),
    lookup: (question, signal) =>
      ask(urlOf("api/position", { no_moves: false, ...question }), signal),
    choose: (question, signal) => ask(urlOf("api/choose", question), signal),
  };
}

/**
 * @param {string} path
 * @param {object} question
 */
function urlOf(path, question) {
  const given = Object.entries({ ...DEFAULTS, ...question }).filter(
    ([, value]) => value !== undefined,
  );
  return `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * @param {string} url
 * @param {AbortSignal} [signal]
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
  if (response.status === 422) throw new TooHardError(message);
  throw response.status === 400 || response.status === 431
    ? new Error(message)
    : new NoAnswerError(message);
}
