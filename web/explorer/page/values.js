// A source's values are for the side to move. The page shows them all for the first player.

/** @import { Game, Move, Position, Values } from "./source.js" */
/** @typedef {"score" | "random_score"} Measure */

/**
 * The exact value, or else the estimate.
 * @param {Values} values
 * @param {Measure} measure
 */
export function valueOf(values, measure) {
  return values[measure] ?? (measure === "score" ? null : (values.random_estimate?.score ?? null));
}

/**
 * @param {Values} values
 * @param {Measure} measure
 * @returns {number} 0 for an exact value
 */
export function errorOf(values, measure) {
  return measure === "score" || values.random_score !== null
    ? 0
    : (values.random_estimate?.score_error ?? 0);
}

/**
 * @param {Move} move
 * @param {Position} position
 */
export function isBest(move, position) {
  return move.score !== null && move.score === position.score;
}

/**
 * @param {Values} values
 * @param {Measure} measure
 * @param {number} toMove
 */
export function forFirstPlayer(values, measure, toMove) {
  const value = valueOf(values, measure);
  return value === null || toMove === 1 ? value : -value;
}

/**
 * @param {Values} values
 * @param {Measure} measure
 * @param {number} toMove
 */
export function formatValue(values, measure, toMove) {
  const [value, error] = [forFirstPlayer(values, measure, toMove), errorOf(values, measure)];
  if (value === null) return "?";
  if (measure === "score" && value === 0) return "0";
  const digits = Math.abs(value).toFixed(measure === "score" ? 0 : error > 0.02 ? 1 : 2);
  return (error > 0 ? "~" : "") + (value < 0 && Number(digits) > 0 ? "-" : "+") + digits;
}

const NEUTRAL = [238, 236, 230];
const RED = [240, 96, 84];
const BLUE = [84, 148, 240];

/**
 * Red for positive, blue for negative, and always light enough for dark text.
 * @param {number | null} value
 * @param {Game} game
 */
export function heatColour(value, game) {
  const share = (value ?? 0) / game.max_score;
  // The root keeps small advantages visible.
  const strength = Math.sqrt(Math.min(1, Math.abs(share)));
  const tint = share > 0 ? RED : BLUE;
  const mixed = NEUTRAL.map((base, index) => Math.round(base + (tint[index] - base) * strength));
  return `rgb(${mixed.join(" ")})`;
}
