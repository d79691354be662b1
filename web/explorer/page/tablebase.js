// The source that reads a file, through queries on its public views.

/** @import { Game, Move, Position, Query } from "./source.js" */

const GAMES = "SELECT game, width, height, layout, start_board FROM games";
const HAS_RULES = "SELECT 1 FROM sqlite_master WHERE name = 'plybase_rules'";
const RULES = "SELECT rules FROM plybase_rules WHERE game = ?";
const POSITION = "SELECT * FROM positions WHERE game = ? AND board = ? AND to_move = ?";
// The order of the command line: a winner hurries, anyone else holds out.
const MOVES = `
  SELECT * FROM moves WHERE game = ? AND board = ? AND to_move = ?
  ORDER BY score DESC, iif(score > 0, distance, -distance), round(random_score, 9) DESC,
    CAST(substr(move, 2) AS INTEGER), move`;

const SHORT_NAMES = new Map([
  ["othello", "othello-4x4"],
  ["connect4", "connect4-7x6"],
]);

export class Tablebase {
  #database;

  /** @param {import("sql.js").Database} database */
  constructor(database) {
    this.#database = database;
    this.games = /** @type {Game[]} */ (this.#rows(GAMES, []));
    if (!this.games.every(isDrawable)) throw new Error("A game's size does not fit its board.");
    for (const game of this.#rows(HAS_RULES, []).length > 0 ? this.games : []) {
      const [row] = /** @type {{rules: string}[]} */ (this.#rows(RULES, [game.game]));
      if (row) game.rules = JSON.parse(row.rules);
    }
    this.firstGame = this.games.find((game) => game.layout === "rows") ?? this.games.at(0);
  }

  /** @param {string} name a full name, or a short one as on the command line */
  gameNamed(name) {
    const fullName = name.toLowerCase().replace(/^[^+]*/, (base) => SHORT_NAMES.get(base) ?? base);
    return this.games.find(({ game }) => game === name || game === fullName);
  }

  /** @param {string} name */
  async findGame(name) {
    const game = this.gameNamed(name);
    if (!game) {
      throw new Error(`This file has no game "${name}". Choose one, or open a file that has it.`);
    }
    if (game.layout !== "rows") {
      throw new Error(
        `${game.game} is stored in the ${game.layout} layout, which a browser cannot read. ` +
          "Run plybase serve --db FILE, or build it with --layout rows.",
      );
    }
    return game;
  }

  /** @param {Query} query */
  async findPosition({ game, board, toMove }) {
    const sides = toMove === null ? [1, 2] : [toMove];
    const found = sides.flatMap((side) => this.#read(game, board, side) ?? []);
    if (found.length === 0) {
      throw new Error(`This file does not hold that position of ${game.game}.`);
    }
    if (found.length > 1) {
      throw new Error("Either side can be to move on this board. Add to_move=1 or 2 to the link.");
    }
    return found[0];
  }

  close() {
    this.#database.close();
  }

  /**
   * @param {Game} game
   * @param {string} board
   * @param {number} toMove
   * @returns {Position | undefined} undefined when the file does not hold it
   */
  #read(game, board, toMove) {
    const key = [game.game, board, toMove];
    const [row] = /** @type {Omit<Position, "moves">[]} */ (this.#rows(POSITION, key));
    if (!row) return undefined;
    const position = { ...row, moves: /** @type {Move[]} */ (this.#rows(MOVES, key)) };
    if (!agreesWithMoves(position)) {
      throw new Error(`The file is damaged: the values of ${board} disagree with its moves.`);
    }
    return position;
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
