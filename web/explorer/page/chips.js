// A move's value in a few characters. It is always for the player who makes the move.

import { element } from "./dom.js";

/** @import { Game, Move } from "./source.js" */
/** @typedef {"score" | "random_score"} Measure */
/** @typedef {{text: string, detail?: string, value: number | null}} Chip */

/**
 * Where all wins score alike, a winner hurries and a loser holds out.
 * @param {Game} game
 * @param {Move} move
 */
export function meritOf(game, { score, distance }) {
  if (score === null) return -Infinity;
  return game.max_score === 1 && distance !== null ? score * (1 + 1 / (1 + distance)) : score;
}

/**
 * @param {Game} game
 * @param {import("./evaluator.js").Known} known
 */
export function bestMoves(game, { position, score }) {
  const keeping = position?.moves.filter((move) => move.score === score) ?? [];
  const most = Math.max(...keeping.map((move) => meritOf(game, move)));
  return keeping.filter((move) => meritOf(game, move) === most);
}

/**
 * @param {Game} game
 * @param {Move} move
 * @param {Measure} measure
 * @returns {Chip}
 */
export function chipOf(game, move, measure) {
  const { score, distance, random_score, random_estimate } = move;
  if (measure === "random_score") {
    const value = random_score ?? random_estimate?.score ?? null;
    if (value === null) return { text: "?", value };
    const error = random_score === null ? (random_estimate?.score_error ?? 0) : 0;
    const digits = Math.abs(value).toFixed(error > 0.02 ? 1 : 2);
    const sign = value < 0 && Number(digits) > 0 ? "−" : "+";
    return { text: `${random_score === null ? "~" : ""}${sign}${digits}`, value };
  }
  if (score === null) return { text: "?", value: null };
  if (game.max_score > 1)
    return { text: `${["−", "", "+"][Math.sign(score) + 1]}${Math.abs(score)}`, value: score };
  const detail = score !== 0 && distance !== null ? `in ${distance}` : undefined;
  return { text: ["Loss", "Draw", "Win"][score + 1], detail, value: score };
}

/**
 * @param {Game} game
 * @param {Chip} chip
 */
export function chipElement(game, { text, detail, value }) {
  const tone = value === null ? "unknown" : ["loss", "draw", "win"][Math.sign(value) + 1];
  const made = element("span", { class: `chip ${tone}` }, text);
  if (detail) made.append(" ", element("small", {}, detail));
  // The root keeps small advantages visible.
  const share = Math.sqrt(Math.min(1, Math.abs(value ?? 0) / game.max_score));
  made.style.setProperty("--share", `${Math.round(25 + 75 * share)}%`);
  return made;
}
