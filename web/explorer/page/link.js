// A position lives in the URL's fragment, which any static host leaves alone. The rest of the game
// lives in the browser's history entry, which outlasts a reload and stays out of a copied link.

/**
 * @typedef {object} SavedPlay
 * @property {import("./line.js").Point[]} points
 * @property {number} at
 * @property {import("./settings.js").Choices} choices
 * @property {boolean} paused whether the perfect player waits to be told to move
 *
 * @typedef {object} Link
 * @property {import("./source.js").Question} question
 * @property {string[]} unknown the names of its other fields
 * @property {SavedPlay} [saved]
 */

const FIELDS = ["game", "board", "to_move", "moves"];

/** An error page in between wipes the history entry, so the tab keeps a copy of the latest. */
function copyFromBeforeReload() {
  try {
    const { hash, saved } = JSON.parse(sessionStorage.getItem(location.pathname) ?? "{}");
    return hash === location.hash ? saved : undefined;
  } catch {
    return undefined;
  }
}
if (!history.state && copyFromBeforeReload()) history.replaceState(copyFromBeforeReload(), "");

/** @returns {Link | undefined} */
export function readLink() {
  // The + of othello-4x4+misere is a plus sign, not a space.
  const fields = [...new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"))];
  if (fields.length === 0) return undefined;
  const question = Object.fromEntries(fields.filter(([name]) => FIELDS.includes(name)));
  return {
    question: { ...question, moves: question.moves?.replaceAll("+", " ") },
    unknown: fields.map(([name]) => name).filter((name) => !FIELDS.includes(name)),
    saved: history.state?.points ? history.state : undefined,
  };
}

/** @param {Record<string, string>} fields */
const hashOf = (fields) => `#${new URLSearchParams(fields)}`.replaceAll("+", "%20");

/**
 * @param {string} game
 * @param {import("./line.js").Line} line
 * @param {Pick<SavedPlay, "choices" | "paused">} rest
 */
export function writeLink(game, { here, points, at }, rest) {
  const hash = hashOf({ game, board: here.board, to_move: String(here.toMove) });
  const saved = {
    points: points.map(({ board, toMove, move }) => ({ board, toMove, move })),
    at,
    ...rest,
  };
  const text = JSON.stringify({ hash, saved });
  // Browsers ration changes to the history.
  if (text === JSON.stringify({ hash: location.hash, saved: history.state })) return;
  history.replaceState(saved, "", hash);
  try {
    sessionStorage.setItem(location.pathname, text);
  } catch {
    // The user has turned storage off.
  }
}

/**
 * Begins a history entry, so that Back returns to the game before.
 * @param {string} game
 */
export function pushLink(game) {
  history.pushState(null, "", hashOf({ game }));
}
