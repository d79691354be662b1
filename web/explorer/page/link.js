// A position lives in the URL's fragment, which any static host leaves alone. The rest of the game
// lives in the browser's history entry, which outlasts a reload and stays out of a copied link.

import { Line } from "./line.js";

/**
 * @typedef {object} SavedPlay
 * @property {import("./line.js").Step[]} steps
 * @property {import("./settings.js").Choices} choices
 * @property {boolean} paused whether the perfect player waits to be told to move
 *
 * @typedef {{game: string, board: string | null, toMove: string | null, saved?: SavedPlay}} Link
 */

/** @returns {Link | undefined} */
export function readLink() {
  // The + of othello-4x4+misere is a plus sign, not a space.
  const fields = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  if (!["game", "board", "to_move"].some((name) => fields.has(name))) return undefined;
  return {
    game: fields.get("game") ?? "",
    board: fields.get("board"),
    toMove: fields.get("to_move"),
    saved: history.state ?? undefined,
  };
}

/**
 * @param {import("./source.js").Game} game
 * @param {Link} link
 */
export function lineFromLink(game, { board, toMove, saved }) {
  if (board === null) return new Line(game);
  if (toMove === null) return new Line(game, board, null);
  if (![1, 2].includes(Number(toMove))) throw new Error("The link's to_move must be 1 or 2.");
  return new Line(game, board, Number(toMove), [...(saved?.steps ?? [])]);
}

/**
 * @param {Line} line
 * @param {Omit<SavedPlay, "steps">} rest
 */
export function writeLink({ game, board, toMove, steps }, rest) {
  const fields = new URLSearchParams({ game: game.game, board });
  if (toMove !== null) fields.set("to_move", String(toMove));
  const saved = { steps, ...rest };
  // Browsers ration changes to the history.
  const before = JSON.stringify([location.hash, history.state]);
  if (before !== JSON.stringify([`#${fields}`, saved])) {
    history.replaceState(saved, "", `#${fields}`);
  }
}

/**
 * Begins a history entry, so that Back returns to the game before.
 * @param {string} game
 */
export function pushLink(game) {
  history.pushState(null, "", `#${new URLSearchParams({ game })}`);
}
