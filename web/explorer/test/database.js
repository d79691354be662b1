// The shipped file as the sqlite3 shell reads it: the source of expected values and of fixtures.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./scratch.js";

export const compressed = readFileSync(
  new URL("../../../data/plybase.sqlite.zst", import.meta.url),
);
export const plainPath = join(scratch, "plain.sqlite");
execFileSync("zstd", ["-dq", "-o", plainPath], { input: compressed });
export const plain = readFileSync(plainPath);

function query(sql) {
  return JSON.parse(
    execFileSync("sqlite3", ["-json", plainPath, sql], { encoding: "utf8" }) || "[]",
  );
}

export function lookUp(game, board, toMove) {
  const where = `WHERE game = '${game}' AND board = '${board}' AND to_move = ${toMove}`;
  const [position] = query(`SELECT * FROM positions ${where}`);
  return { ...position, moves: query(`SELECT * FROM moves ${where}`) };
}

export function startOf(game) {
  return lookUp(
    game,
    query(`SELECT start_board FROM games WHERE game = '${game}'`)[0].start_board,
    1,
  );
}

export function afterMove(position, name) {
  const { next_board } = position.moves.find(({ move }) => move === name);
  return lookUp(position.game, next_board, 3 - position.to_move);
}

/** The bytes of a copy of the shipped file, changed by some SQL. */
export function altered(sql) {
  const path = join(scratch, "altered.sqlite");
  copyFileSync(plainPath, path);
  execFileSync("sqlite3", [path, sql]);
  return readFileSync(path);
}
