// The file's values are for the side to move. The page shows them all for the first player.

/** @typedef {"score" | "random_score"} Measure */

/**
 * @param {import("./source.js").Values} values
 * @param {Measure} measure
 * @param {number} toMove
 */
export function forFirstPlayer(values, measure, toMove) {
  const value = values[measure];
  return value === null || toMove === 1 ? value : -value;
}

/**
 * @param {number | null} value
 * @param {Measure} measure
 */
export function formatValue(value, measure) {
  if (value === null) return "?";
  if (measure === "score" && value === 0) return "0";
  const digits = Math.abs(value).toFixed(measure === "score" ? 0 : 2);
  return (value < 0 && Number(digits) > 0 ? "-" : "+") + digits;
}

const NEUTRAL = [238, 236, 230];
const RED = [240, 96, 84];
const BLUE = [84, 148, 240];

/**
 * Red for positive, blue for negative, and always light enough for dark text.
 * @param {number | null} value
 * @param {number} hottest
 */
export function heatColour(value, hottest) {
  const share = (value ?? 0) / hottest;
  // The root keeps small advantages visible.
  const strength = Math.sqrt(Math.min(1, Math.abs(share)));
  const tint = share > 0 ? RED : BLUE;
  const mixed = NEUTRAL.map((base, index) => Math.round(base + (tint[index] - base) * strength));
  return `rgb(${mixed.join(" ")})`;
}
