import { unlessTooHard } from "./source.js";

/** @import { Question, Source } from "./source.js" */

export const FULL_STRENGTH = 10;
const SECONDS_TO_SOLVE = 10;

/**
 * The library's players do the choosing. Where none can solve the position, a search stands in.
 * @param {Source} source
 * @param {Question} question
 * @param {{strength: number, isHurried: boolean}} how
 * @param {AbortSignal} signal
 */
export async function chooseMove(source, question, { strength, isHurried }, signal) {
  /** @param {string} player */
  const ask = (player) => {
    const seed = Math.floor(Math.random() * 2 ** 31);
    const effort = /** @type {const} */ ({ values: "none", time: SECONDS_TO_SOLVE });
    return unlessTooHard(source.choose({ ...question, ...effort, player, seed }, signal));
  };
  const slips = (FULL_STRENGTH - strength) / FULL_STRENGTH;
  const player = slips === 0 ? "quickest" : slips === 1 ? "random" : `slips:${slips}`;
  const exact = isHurried ? undefined : await ask(player);
  if (exact) return { move: exact, isGuess: false };
  const simulations = Math.round(10 ** (4 - 3.5 * slips));
  const move = (await ask(`mcts:${simulations}`)) ?? (await ask("random"));
  if (!move) throw new Error("The opponent found no move in time.");
  return { move, isGuess: true };
}
