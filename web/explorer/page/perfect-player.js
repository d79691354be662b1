import { valueOf } from "./values.js";

/** @import { Move, Position } from "./source.js" */

/**
 * Among the best moves a winner hurries, a loser holds out, and chance settles the rest. Where no move
 * is known to be best, it goes by random play.
 * @param {Position} position
 * @returns {Move | undefined} undefined when the game is over
 */
export function perfectMove({ score, moves }) {
  const best = moves.filter((move) => score !== null && move.score === score);
  const open = moves.filter((move) => move.score === null);
  /** @param {Move} move */
  const cost = (move) =>
    best.length > 0
      ? Math.sign(score ?? 0) * (move.distance ?? 0)
      : -(valueOf(move, "random_score") ?? 0);
  const candidates = best.length > 0 ? best : open;
  const least = Math.min(...candidates.map(cost));
  const choices = candidates.filter((move) => cost(move) === least);
  return choices[Math.floor(Math.random() * choices.length)];
}
