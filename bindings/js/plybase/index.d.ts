/** A line game of your own, with the keys of a rules file. */
export interface Rules {
  name: string;
  width: number;
  height: number;
  k?: number;
  lines?: string[][];
  blocked?: string[];
  falls?: boolean;
  wrap?: boolean;
  misere?: boolean;
  pieces?: number;
  then?: "slide" | "king" | "jump" | "vanish";
  links?: string[][];
  start?: string;
  first_lines?: string[][];
  second_lines?: string[][];
  full?: "draw" | "first" | "second";
}

/** A position. With neither a board nor moves, it is the start. */
export interface Position {
  /** Such as "connect4" or "othello-6x6". Without it, the board's size picks one. */
  game?: string | Rules;
  /** Text in any notation, or cells as numbers: 0 empty, 1 the first player and 2 the second. */
  board?: string | ArrayLike<unknown> | object;
  to_move?: number | string;
  /** To play from there first: a transcript, such as "4453" or "f5 d6", or a list. */
  moves?: string | ArrayLike<string | number | bigint>;
  /** How bare numbers among the moves are counted. A list of numbers needs this or a dialect. */
  count_from?: 0 | 1;
  /** Reads boards, sides and actions as that program writes them, such as "openspiel". */
  dialect?: string;
  /** The most seconds to spend, by default 60. */
  time?: number;
  /** For this call, in the place of the database's bound. */
  memory?: number | string;
  /** Rejects the call with the signal's reason, and stops its work. */
  signal?: AbortSignal;
}

export interface Question extends Position {
  /** The mark that begins in the line games. */
  first?: "x" | "o";
}

export interface Effort {
  /** How much to find out. By default, all that is stored or quick. */
  values?: "none" | "score" | "minimax" | "all";
  /** Adds `random_estimate`, from so many random games. */
  playouts?: number;
  /** From 0 to 2,147,483,647. */
  seed?: number | bigint;
}

export interface LookupOptions extends Question, Effort {
  /** The position alone, which is several times quicker. `moves`, `best` and `best_line` are null. */
  no_moves?: boolean;
  /** Leaves `best_line` null. It may take a search, even where the values are stored. */
  no_line?: boolean;
}

export interface ChooseOptions extends Question, Effort {
  /** "quickest" (the default), "perfect", "slips:0.2", "depth:4", "mcts:100", "random" or another. */
  player?: string;
}

export interface ReviewOptions extends Position {
  values?: "score" | "minimax" | "all";
  /** Only the last so many moves. */
  last?: number;
}

export interface MatchOptions extends Position {
  /** Built-in players, as for `choose`. */
  first: string;
  second: string;
  games?: number;
  /** The players change sides after each game. */
  swap?: boolean;
  seed?: number | bigint;
}

export interface SearchOptions extends Position {
  /** The moves to look ahead, by default to the end. */
  depth?: number;
  algorithm?: "minimax" | "alphabeta" | "tuned";
  /** Othello's estimate, such as "corners" or "5,1,1". */
  weights?: string;
}

export interface TreeOptions extends Question {
  depth?: number;
  algorithm?: "minimax" | "alphabeta";
  weights?: string;
  backup?: "minimax" | "random";
  trace?: boolean;
  merge?: boolean;
  count?: boolean;
  view?: "first" | "mover";
  playouts?: number;
  seed?: number | bigint;
}

/** The mean of random games. */
export interface Estimate {
  playouts: number;
  win: number;
  draw: number;
  loss: number;
  score: number;
  /** The standard error. */
  score_error: number;
}

/** For the side to move, or for the player who makes a move. The six values are exact or null. */
export interface Values {
  /** The result of perfect play: +1, 0 or -1, or a margin such as Othello's disc difference. */
  score: number | null;
  /** The moves left in that play, without passes. */
  distance: number | null;
  /** Whether it is a draw that can go on for ever, and so has no distance. */
  endless: boolean;
  random_win: number | null;
  random_draw: number | null;
  random_loss: number | null;
  random_score: number | null;
  random_estimate: Estimate | null;
}

export interface Move extends Values {
  /** Such as "d6", "pass" or "a1-b2". */
  move: string;
  /** Its number among the game's `actions`, from 0. */
  action: number;
  next_board: string;
  /** The same side again, after a move that gives an extra turn. */
  next_to_move: 1 | 2;
  /** Where it is shown, in a game that is more than placements. A piece that moves comes `from`. */
  at?: Spot;
  from?: Spot | null;
}

export interface Answer extends Values {
  game: string;
  /** One digit a cell, row by row from the top left, or as its game or its graph writes it. */
  board: string;
  to_move: 1 | 2;
  status: "playing" | "pass" | "over";
  source: "database" | "search" | "none";
  /** The moves that keep the score. */
  best: string[] | null;
  best_line: string[] | null;
  /** Best first. */
  moves: Move[];
  /** Of a game that is more than placements: what people are shown. */
  text?: string;
  /** Of such a game with a look: the number for each of its cells. */
  contents?: number[];
  ending_line?: string[];
  blocked?: string[];
  /** Of a game that rules of your own describe. */
  width?: number;
  /** What was assumed about the input. */
  notes?: string[];
}

/** Across and down from the board's top left corner, in widths of a cell. */
export type Spot = [number, number];

/** What is needed to draw a game. */
export interface Look {
  ground:
    | "paper"
    | "rack"
    | "felt"
    | "hexagons"
    | "chequers"
    | "points"
    | "pits"
    | "dots"
    | "heaps";
  size: Spot;
  sides: { name: string; mark: string; piece: "ring" | "cross" | "black_disc" | "white_disc" }[];
  /** Whether a player picks a column, and not a cell. */
  picks_column: boolean;
  columns: string[];
  rows: string[];
  /** In the order of `board`, each with its top left corner in widths of a cell. */
  cells: {
    name: string;
    x: number;
    y: number;
    blocked?: true;
    shape?: "pit" | "store" | "line_across" | "line_down" | "box" | "heap";
  }[];
  /** Coordinates, each outside a point of the board's edge. */
  labels: { text: string; at: Spot; place: "above" | "left" | "below" }[];
  /** Links between cells, edges that belong to a side, and dots, which have no length. */
  strokes: { from: Spot; to: Spot; side: 1 | 2 | null }[];
  /** Whether the first player's pieces are 1, 3, 5 from the oldest on, and the second's 2, 4, 6. */
  shows_ages: boolean;
}

/** What a question was read as. */
export interface Reading {
  game: string;
  /** Null for a game that was solved from a graph, whose look has no cells. */
  width: number | null;
  height: number | null;
  start_board: string;
  title: string;
  /** The rules in words. */
  description: string;
  max_score: number;
  actions: number;
  has_cycles: boolean;
  has_passes: boolean;
  /** Whether each move fills a cell, and the sides alternate with the same aim. */
  only_places: boolean;
  look: Look;
  rules?: Rules;
  /** After the moves. */
  board: string;
  to_move: 1 | 2;
  /** Why the game is over there, or why the side must pass. */
  reason?: string;
  /** Each move, with the position in which it was made. */
  steps: { board: string; to_move: 1 | 2; move: string }[];
  notes?: string[];
}

/** A kind of built-in game. */
export interface Family {
  /** The form of its names, such as "hex-WxH". */
  names: string;
  title: string;
  /** The rules in a sentence. */
  description: string;
  example: string;
  /** Games to offer, from small to large. */
  sizes: string[];
  /** The first moves of the example, for a picture. */
  opening: string;
}

/** It answers one call at a time, in the order in which they were made. */
export interface Database {
  /** The games that it holds, whole or as opening books. It solves any other. */
  readonly games: readonly string[];
  /** The object of `plybase show --json`. */
  lookup(options?: LookupOptions & { no_moves?: false }): Promise<Answer>;
  lookup(options: LookupOptions): Promise<Omit<Answer, "moves"> & { moves: Move[] | null }>;
  /** One of the position's moves, as that player picks it. Without a seed, it varies. */
  choose(options?: ChooseOptions): Promise<Move>;
  /** Reads a position or a whole game, and solves nothing. */
  read(options?: Question): Promise<Reading>;
  families(): Promise<Family[]>;
  /** These give the objects of their commands' `--json`. */
  review(options: ReviewOptions): Promise<Record<string, any>>;
  match(options: MatchOptions): Promise<Record<string, any>>;
  search(options?: SearchOptions): Promise<Record<string, any>>;
  tree(options?: TreeOptions): Promise<Record<string, any>>;
  /** Frees the worker. Calls that have not ended are rejected. */
  close(): void;
}

export interface OpenOptions {
  /** A bound for the tables, in bytes or as text such as "500M". The default is 192M. */
  memory?: number | string;
  /** The address of the package's own folder, for a bundler that leaves its files behind. */
  base?: string | URL;
  /** What errors call the file. */
  name?: string;
  signal?: AbortSignal;
}

/** Opens a plain or compressed Plybase file, or without one the shipped games and books. */
export function open(
  file?: ArrayBuffer | ArrayBufferView | Blob | null,
  options?: OpenOptions,
): Promise<Database>;

/** The base of the others. */
export class PlybaseError extends Error {}
/** A board, move, name or option is wrong. */
export class InputError extends PlybaseError {}
/** The request is too large, or was not solved in the time allowed. */
export class LimitError extends InputError {}
/** A file is not a Plybase database, or cannot be had. */
export class FileError extends PlybaseError {}
/** A Plybase file was cut or altered. */
export class DamagedFileError extends FileError {}
/** A part of the package did not load. The same call may work later. */
export class LoadError extends FileError {}
