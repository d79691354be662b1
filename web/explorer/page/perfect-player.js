/** @import { Move, Position } from "./source.js" */

/**
 * Picks among the best moves: a winner hurries, a loser holds out, and chance settles the rest.
 * @param {Position} position
 * @returns {Move | undefined} undefined when the source knows no best move
 */
export function perfectMove({ score, moves }) {
  /** @param {Move} move */
  const cost = (move) => Math.sign(score ?? 0) * (move.distance ?? 0);
  const best = moves.filter((move) => move.is_best);
  const least = Math.min(...best.map(cost));
  const choices = best.filter((move) => cost(move) === least);
  return choices[Math.floor(Math.random() * choices.length)];
}
