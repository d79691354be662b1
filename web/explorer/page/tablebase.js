// All that the page knows about a game comes from these three queries on the public views.

/**
 * @typedef {object} Game
 * @property {string} game
 * @property {number} width
 * @property {number} height
 * @property {string} layout
 * @property {string} start_board
 *
 * @typedef {object} Values Null where the file leaves a value out.
 * @property {number | null} score
 * @property {number | null} distance
 * @property {number | null} random_win
 * @property {number | null} random_draw
 * @property {number | null} random_loss
 * @property {number | null} random_score
 *
 * @typedef {Values & {move: string, next_board: string, is_best: number | null}} Move
 * @typedef {Values & {board: string, to_move: number, status: string, moves: Move[]}} Position
 */

const GAMES = "SELECT game, width, height, layout, start_board FROM games";
const POSITION = "SELECT * FROM positions WHERE game = ? AND board = ? AND to_move = ?";
// The order of the command line: a winner hurries, anyone else holds out.
const MOVES = `
  SELECT * FROM moves WHERE game = ? AND board = ? AND to_move = ?
  ORDER BY score DESC, iif(score > 0, distance, -distance), round(random_score, 9) DESC,
    CAST(substr(move, 2) AS INTEGER), move`;

export class Tablebase {
  #database;

  /** @param {import("sql.js").Database} database */
  constructor(database) {
    this.#database = database;
    this.games = /** @type {Game[]} */ (this.#rows(GAMES, []));
    if (!this.games.every(isDrawable)) throw new Error("A game's size does not fit its board.");
  }

  /**
   * @param {Game} game
   * @param {string} board
   * @param {number} toMove
   * @returns {Position | undefined} undefined when the file does not hold it
   */
  find(game, board, toMove) {
    const key = [game.game, board, toMove];
    const [row] = /** @type {Omit<Position, "moves">[]} */ (this.#rows(POSITION, key));
    if (!row) return undefined;
    const position = { ...row, moves: /** @type {Move[]} */ (this.#rows(MOVES, key)) };
    if (!agreesWithMoves(position)) {
      throw new Error(`The file is damaged: the values of ${board} disagree with its moves.`);
    }
    return position;
  }

  close() {
    this.#database.close();
  }

  /**
   * @param {string} sql
   * @param {(string | number)[]} parameters
   * @returns {unknown[]}
   */
  #rows(sql, parameters) {
    const [result] = this.#database.exec(sql, parameters);
    if (!result) return [];
    return result.values.map((row) =>
      Object.fromEntries(result.columns.map((column, index) => [column, row[index]])),
    );
  }
}

/** @param {Game} game */
function isDrawable({ game, width, height, start_board }) {
  return (
    typeof game === "string" &&
    [width, height].every((side) => Number.isInteger(side) && side > 0) &&
    /^[012]{1,64}$/.test(start_board) &&
    start_board.length === width * height
  );
}

/**
 * The views carry no checksums, but a changed score shows: a position is worth its best move in
 * perfect play, and the mean of its moves in random play.
 * @param {Position} position
 */
function agreesWithMoves({ status, score, random_score, moves }) {
  if (moves.length === 0) return status === "over";
  if (moves.some((move) => move.score === null)) return true;
  if (score !== moves[0].score) return false;
  if (random_score === null) return true;
  const sum = moves.reduce((total, move) => total + (move.random_score ?? NaN), 0);
  return Math.abs(sum / moves.length - random_score) < 1e-6;
}
