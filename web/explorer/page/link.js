// A whole game lives in the URL's fragment, which any static host leaves alone. Its positions are
// numbered from 0, along `moves` and then along each `variation`, which begins with the number of the
// position that it leaves from.

import { GameTree, transcriptOf } from "./game-tree.js";
import { NoAnswerError, keyOf, messageOf } from "./source.js";

/** @import { TreeNode } from "./game-tree.js" */
/** @import { Question, Source } from "./source.js" */

/**
 * @typedef {object} Link
 * @property {Question} question
 * @property {string[]} variations
 * @property {string} [at] the position to show, and otherwise the end of `moves`
 * @property {string} [file] the name of the user's own database
 * @property {string[]} unknown the names of its other fields
 */

const FIELDS = ["game", "board", "to_move", "moves", "variation", "at", "file"];

/**
 * @param {string} hash
 * @returns {Link | undefined}
 */
export function readLink(hash) {
  // The + of othello-4x4+misere is a plus sign, not a space.
  const fields = new URLSearchParams(hash.slice(1).replaceAll("+", "%2B"));
  const { game, board, to_move, moves, at, file } = Object.fromEntries(fields);
  if (!game && !board && !moves) return undefined;
  return {
    question: {
      game,
      board,
      to_move,
      moves: moves?.startsWith("[") ? moves : moves?.replaceAll("+", " "),
    },
    variations: fields.getAll("variation"),
    at,
    file,
    unknown: [...fields.keys()].filter((name) => !FIELDS.includes(name)),
  };
}

/**
 * @param {Source} source
 * @param {Link} link
 * @param {AbortSignal} signal
 */
export async function treeOf(source, { question, variations, at }, signal) {
  const reading = await source.read(question, signal);
  const tree = GameTree.of(reading);
  const nodes = tree.line();
  const nodeAt = (/** @type {string} */ number) => {
    if (/^\d+$/.test(number) && nodes[Number(number)]) return nodes[Number(number)];
    throw new Error(`There is no position ${number}.`);
  };
  const notes = reading.notes ?? [];
  try {
    for (const variation of variations) {
      const [number, ...moves] = variation.split(" ");
      const from = nodeAt(number);
      const place = { game: keyOf(reading), board: from.board, to_move: from.toMove };
      const line = await source.read({ ...place, moves: moves.join(" ") }, signal);
      nodes.push(...tree.addLine(from, line));
    }
    if (at !== undefined) tree.here = nodeAt(at);
  } catch (error) {
    if (error instanceof NoAnswerError) throw error;
    notes.push(`The link's variations or its place cannot all be read. ${messageOf(error)}`);
  }
  return { tree, notes };
}

/** @param {string[][]} fields */
export const hashOf = (fields) => `#${new URLSearchParams(fields)}`.replaceAll("+", "%20");

/**
 * @param {GameTree} tree
 * @param {string} [file]
 */
export function linkTo(tree, file) {
  const { game, root, here } = tree;
  const textOf = (/** @type {TreeNode[]} */ line) => transcriptOf(line.map(({ move }) => move));
  const [main, ...variations] = tree.lines();
  const nodes = [main, ...variations].flat();
  const end = main.at(-1);
  const fields = [["game", keyOf(game)]];
  if (!tree.beginsAtStart) fields.push(["board", root.board], ["to_move", String(root.toMove)]);
  if (end !== root) fields.push(["moves", textOf(main.slice(1))]);
  for (const line of variations) {
    fields.push(["variation", `${nodes.indexOf(line[0].parent ?? root)} ${textOf(line)}`]);
  }
  if (here !== end) fields.push(["at", String(nodes.indexOf(here))]);
  if (file) fields.push(["file", file]);
  return hashOf(fields);
}

let retry = 0;
/** If the address is another, the user has just left, and the event is still on its way. */
let address = location.hash;

/**
 * Browsers ration changes to the history, so it may have to try again.
 * @param {string} hash
 */
export function showInAddress(hash) {
  clearTimeout(retry);
  if (location.hash !== address || hash === address) return;
  try {
    history.replaceState(null, "", hash);
  } catch {
    // Safari throws where the others do nothing.
  }
  if (location.hash === address) retry = window.setTimeout(() => showInAddress(hash), 1000);
  address = location.hash;
}

/** For a page that follows the address to another game. */
export function acceptAddress() {
  clearTimeout(retry);
  address = location.hash;
}

/** Begins a history entry, so that Back returns to the game as it is now. */
export function keepInHistory() {
  history.pushState(null, "", location.href);
}
