// What a move of the game gave away.

import { seenBy } from "./evaluator.js";
import { counted, moveText, sideName } from "./wording.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { TreeNode } from "./game-tree.js" */

/**
 * @typedef {object} Judgement
 * @property {"waiting" | "hard" | "sound" | "blunder" | "mistake" | "hasty"} kind
 * @property {string} text what the move did, to follow its name
 * @property {number} [cut] by how many moves it shortened the defence
 */

export const MARKS = {
  waiting: "…",
  hard: "–",
  sound: "",
  blunder: "??",
  mistake: "?",
  hasty: "?!",
};

/** @param {number} score */
const resultOf = (score) => ["a loss", "a draw", "a win"][Math.sign(score) + 1];

/**
 * @param {Analysis} analysis
 * @param {TreeNode} node after the move
 * @returns {Judgement}
 */
export function judge({ evaluator, tree }, node) {
  if (!node.parent || node.isPass) return { kind: "sound", text: "was forced" };
  const [before, after] = [evaluator.of(node.parent), evaluator.of(node)];
  if (before.score === undefined || after.score === undefined) {
    const isHard = [before, after].some((one) => one.score === undefined && one.isHardToJudge);
    return isHard
      ? { kind: "hard", text: "is too hard to judge" }
      : { kind: "waiting", text: "is not judged yet" };
  }
  const kept = seenBy(node.parent.toMove, node, after.score);
  if (Math.sign(kept) < Math.sign(before.score))
    return { kind: "blunder", text: `changed ${resultOf(before.score)} into ${resultOf(kept)}` };
  if (kept < before.score) return { kind: "mistake", text: `gave away ${before.score - kept}` };
  if (
    kept < 0 &&
    tree.game.max_score === 1 &&
    before.distance &&
    typeof after.distance === "number"
  ) {
    const left = after.distance + 1;
    const text = `cut the defence from ${counted(before.distance, "move")} to ${left}`;
    if (left < before.distance) return { kind: "hasty", text, cut: before.distance - left };
  }
  return { kind: "sound", text: "gave nothing away" };
}

/**
 * Where the line shown was decided, as far as that is known yet.
 * @param {Analysis} analysis
 */
export function reviewText(analysis) {
  const { game } = analysis.tree;
  const judged = analysis.tree
    .line()
    .flatMap((node) => (node.parent && !node.isPass ? { node, ...judge(analysis, node) } : []));
  if (judged.length === 0) return "";
  /** @param {(typeof judged)[number]} one */
  const deed = ({ node, text }) =>
    `move ${node.number}: ${sideName(game, node.parent?.toMove ?? 1)}'s ${moveText(game, node.move)} ${text}.`;
  const at = judged.findLastIndex(({ kind }) => ["blunder", "waiting", "hard"].includes(kind));
  const last = judged[at];
  if (last?.kind === "waiting") return "Judging the moves, from the last one back…";
  const [hasty] = judged
    .slice(at + 1)
    .filter(({ cut }) => cut)
    .sort((one, other) => (other.cut ?? 0) - (one.cut ?? 0));
  const ending = hasty ? ` At ${deed(hasty)}` : "";
  if (!last) return `No move has changed who should win.${ending}`;
  if (last.kind === "blunder") return `The game turned at ${deed(last)}${ending}`;
  const since = at + 1 < judged.length ? " No later move has changed who should win." : "";
  return `Move ${last.node.number} is too hard to judge.${since}${ending}`;
}
