// Finds out what pasted text is. The library reads it; this only tries the games that it may be of.

import { NoAnswerError, keyOf, messageOf } from "./source.js";
import { counted, sideName } from "./wording.js";

/** @import { Game, Question, Reading, Source } from "./source.js" */

/**
 * Either a reading, or why there is none, with the readings that the user may have meant.
 * @typedef {object} Finding
 * @property {Reading} [reading]
 * @property {string} [note] what was assumed, or the cause of the failure
 * @property {Record<string, Reading>} [choices] by their labels
 * @property {[number, number]} [fault] where in the text it lies
 *
 * @typedef {{question: Question, reading?: Reading, cause: string}} Attempt
 */

const MOST_CHOICES = 6;

/**
 * @param {Source} source
 * @param {string} text
 * @param {Game | undefined} inHand
 * @param {AbortSignal} signal
 * @returns {Promise<Finding>}
 */
export async function interpret(source, text, inHand, signal) {
  /** @type {(questions: Question[]) => Promise<Attempt[]>} */
  const tryAll = (questions) => Promise.all(questions.map((one) => attempt(source, one, signal)));
  const stated = statedQuestion(text);
  if (stated) {
    const [{ reading, cause }] = await tryAll([stated]);
    return reading ? { reading } : { note: cause };
  }
  const records = text.split(/\n\s*\n(?=\[[A-Z])/);
  if (records.length > 1) {
    const games = await tryAll(records.map((board) => ({ board })));
    const choices = games.flatMap(({ reading }, index) =>
      reading ? [[`Game ${index + 1}`, reading]] : [],
    );
    if (choices.length > 0)
      return {
        note: `That has ${records.length} games. Which one?`,
        choices: Object.fromEntries(choices),
      };
  }
  /** @type {(game: string) => Question[]} */
  const inGame = (game) => [
    { game, board: text },
    { game, moves: text },
  ];
  // Three letters that are not all marks of a board.
  const isName = /^\s*(?![xobwry]{3})[a-z]{3}[\w +-]*\s*$/i.test(text);
  const likely = await tryAll([
    ...(inHand ? inGame(keyOf(inHand)) : []),
    { board: text },
    ...(isName ? [{ game: text.trim() }] : []),
  ]);
  const fitting = likely.find(({ reading }) => reading);
  if (fitting) return { reading: fitting.reading };

  const families = await source.families();
  // Each family's usual game is tried first, and stands for it.
  const groups = families.map(({ example, sizes }) =>
    sizes.length ? [example, ...[...sizes].reverse()] : [],
  );
  groups.push(
    ...source.games.filter((game) => !groups.flat().includes(game)).map((game) => [game]),
  );
  const tried = await Promise.all(
    groups.map((group) => tryAll([...new Set(group)].flatMap(inGame))),
  );
  const fits = tried.flatMap((group) => group.find(({ reading }) => reading)?.reading ?? []);
  if (fits.length === 1) return { reading: fits[0], note: `That was read as ${fits[0].title}.` };
  if (fits.length > 1) {
    const choices = Object.fromEntries(fits.slice(0, MOST_CHOICES).map((fit) => [fit.title, fit]));
    return { note: "That fits several games. Which is it?", choices };
  }
  if (isName) return { note: likely.at(-1)?.cause };
  const boards = likely.filter(({ question }) => question.board).map(({ question }) => question);
  for (const question of boards) {
    const sides = (await tryAll([1, 2].map((to_move) => ({ ...question, to_move })))).flatMap(
      ({ reading }) => reading ?? [],
    );
    const choices = Object.fromEntries(
      sides.map((one) => [`${sideName(one, one.to_move)} to move`, one]),
    );
    if (sides.length > 0) return { note: "The board does not say who is to move.", choices };
  }
  return explain(source, text, [...likely, ...tried.flat()], signal);
}

/**
 * Rules, or a game as the page copies it.
 * @param {string} text
 * @returns {Question | undefined}
 */
function statedQuestion(text) {
  if (/^\s*\{/.test(text) && /"width"/.test(text) && !/"board"/.test(text))
    return { game: text.trim() };
  try {
    const { game, board, to_move, moves = "" } = JSON.parse(text);
    const isOurs =
      (board || moves) && [game, board ?? "", moves].every((field) => typeof field === "string");
    return isOurs ? { game, board, to_move, moves: moves || undefined } : undefined;
  } catch {
    return undefined;
  }
}

/** @type {(source: Source, question: Question, signal: AbortSignal) => Promise<Attempt>} */
async function attempt(source, question, signal) {
  try {
    return { question, reading: await source.read(question, signal), cause: "" };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof NoAnswerError) throw error;
    return { question, cause: messageOf(error) };
  }
}

/**
 * The real cause is that of the game in which the text got furthest.
 * @type {(source: Source, text: string, attempts: Attempt[], signal: AbortSignal) => Promise<Finding>}
 */
async function explain(source, text, attempts, signal) {
  const reach = (/** @type {Attempt} */ { cause }) =>
    Number(cause.match(/\bmove (\d+):/i)?.[1] ?? 1);
  const furthest = attempts.reduce((one, other) =>
    reach(other) > Math.max(2, reach(one)) ? other : one,
  );
  const { question, cause } = furthest;
  const word = cause.match(/'([^' ]+)/)?.[1].toLowerCase();
  if (!word || reach(furthest) === 1) return { note: cause };
  // The message has the word but not its place, so each place is tried.
  const lower = text.toLowerCase();
  for (let at = lower.lastIndexOf(word), tries = 0; at > 0 && tries < 50; tries++) {
    const before = text.slice(0, at).replace(/\s\d+\.\s*$/, "");
    const field = question.board ? "board" : "moves";
    const { reading } = await attempt(source, { ...question, [field]: before }, signal);
    if (reading?.steps.length) {
      const label = `Show the first ${counted(reach(furthest) - 1, "move")}`;
      return {
        note: `${reading.title}: ${cause}`,
        choices: { [label]: reading },
        fault: [at, at + word.length],
      };
    }
    at = lower.lastIndexOf(word, at - 1);
  }
  return { note: cause };
}
