// A position lives in the URL's fragment, which any static host leaves alone.

/** @typedef {{game: string, board: string | null, toMove: string | null}} Link */

/** @returns {Link | undefined} */
export function readLink() {
  // The + of othello-4x4+misere is a plus sign, not a space.
  const fields = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  if (!["game", "board", "to_move"].some((name) => fields.has(name))) return undefined;
  return {
    game: fields.get("game") ?? "",
    board: fields.get("board"),
    toMove: fields.get("to_move"),
  };
}

/** @param {import("./line.js").Line} line */
export function writeLink({ game, position }) {
  const fields = { game: game.game, board: position.board, to_move: String(position.to_move) };
  history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
}
