// Files, errors, stopping and memory.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { importFrom, inRepository, install } from "./installed.js";

const project = install();
const { open, DamagedFileError, FileError, InputError, LimitError } = await importFrom(project);
const HARD = { game: "connect4-7x7", moves: "4444" };
const PACKED = inRepository("tests/files/format-1-packed.sqlite");

const runScript = (script) =>
  execFileSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: project,
    encoding: "utf8",
  });

function altered(sql) {
  const path = join(project, "altered.sqlite");
  copyFileSync(PACKED, path);
  execFileSync("sqlite3", [path, sql]);
  return readFileSync(path);
}

test("files of each released format open, however they are handed over", async () => {
  const rows = readFileSync(inRepository("tests/files/format-1-rows.sqlite.zst"));
  const withLog = altered("PRAGMA journal_mode = WAL");
  const withIndex =
    altered(`CREATE TABLE mine (a TEXT); CREATE INDEX by_a ON mine (a COLLATE NOCASE);
    PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, 'NOCASE', 'own') WHERE name = 'by_a'`);
  for (const file of [
    rows,
    new Blob([rows]),
    new Uint8Array(readFileSync(PACKED)).buffer,
    withLog,
    withIndex,
  ]) {
    const db = await open(file);
    assert.ok(db.games.includes("tictactoe"));
    const { score, distance, source } = await db.lookup({ board: "010200000" });
    assert.deepEqual([score, distance, source], [1, 5, "database"]);
    db.close();
  }
});

test("a file that is cut, changed or foreign is refused", async () => {
  const whole = readFileSync(PACKED);
  for (const [bytes, kind, message] of [
    [new Uint8Array(), FileError, /'mine' is empty/],
    [Buffer.from("some text"), FileError, /not a Plybase database/],
    [whole.subarray(0, -1), DamagedFileError, /cut short/],
    [altered("PRAGMA user_version = 3"), FileError, /format version 3/],
    [altered("UPDATE game_rows SET width = 4"), DamagedFileError, /damaged/],
    ["games.sqlite", InputError, /not its name/],
  ]) {
    await assert.rejects(
      open(bytes, { name: "mine" }),
      (error) => error instanceof kind && message.test(error.message),
    );
  }
  const db = await open(altered("UPDATE blocks SET checksum = checksum + 1"));
  await assert.rejects(db.lookup({ game: "tictactoe" }), DamagedFileError);
  db.close();
});

test("a bad question is named, and the next one is answered", async () => {
  const db = await open();
  for (const [question, kind, message] of [
    [{ board: "111111111" }, InputError, /impossible position/],
    [{ game: "conect4" }, InputError, /did you mean/],
    [{ game: "connect4", moves: [3, 3] }, InputError, /names/],
    [{ game: "connect4", moves: ["3", "3"] }, InputError, /count_from=1/],
    [{ seed: 2n ** 40n }, InputError, /^seed needs /],
    [{ noMoves: true }, InputError, /unknown option 'noMoves'/],
    [{ time: -1 }, InputError, /^time needs /],
    [{ time: NaN }, InputError, /^time needs /],
    ["4453", InputError, /takes an object/],
    [{ ...HARD, time: 0.05 }, LimitError, /0.05 s/],
  ]) {
    await assert.rejects(
      db.lookup(question),
      (error) => error instanceof kind && message.test(error.message),
    );
  }
  await assert.rejects(db.choose({ moves: "a1 b1 a2 b2 a3" }), /is over/);
  assert.equal((await db.lookup()).score, 0);
  db.close();
  await assert.rejects(db.lookup(), /closed/);
});

test("numbers may be BigInts, and moves a list of them", async () => {
  const db = await open();
  const estimate = (seed) => db.lookup({ playouts: 100, seed, no_moves: true });
  assert.deepEqual(await estimate(5n), await estimate(5));
  const board = BigInt64Array.of(0n, 1n, 0n, 2n, 0n, 0n, 0n, 0n, 0n);
  assert.equal((await db.read({ board })).board, "010200000");
  for (const question of [
    { moves: [1, 3], count_from: 0 },
    { moves: [2n, 4n], count_from: 1 },
    { moves: Uint8Array.of(1, 3), dialect: "openspiel" },
  ])
    assert.equal((await db.read(question)).board, "010200000");
  db.close();
});

test("a book that arrives wrong is asked for again", async () => {
  const base = join(project, "elsewhere");
  cpSync(join(project, "node_modules/plybase"), base, { recursive: true });
  const book = join(base, "games/connect4-7x6.sqlite");
  const whole = readFileSync(book);
  const db = await open(null, { base });
  const question = { game: "connect4", no_moves: true };
  for (const wrong of ["<!doctype html><title>Sign in</title>", whole.subarray(0, 8192)]) {
    writeFileSync(book, wrong);
    await assert.rejects(db.lookup(question), { name: "LoadError" });
  }
  writeFileSync(book, whole);
  assert.equal((await db.lookup(question)).distance, 41);
  db.close();
  await assert.rejects(open(null, { base: project }), { name: "LoadError" });
});

test("a signal stops its own call alone, and close stops all", async () => {
  const db = await open(readFileSync(PACKED));
  const [running, waiting] = [new AbortController(), new AbortController()];
  const calls = Promise.allSettled([
    db.lookup({ ...HARD, time: 1e6, signal: running.signal }),
    db.lookup({ ...HARD, time: 1e6, signal: waiting.signal }),
    db.lookup({ board: "010200000" }),
  ]);
  waiting.abort("no longer");
  // This timer could not fire if the search were on this thread.
  setTimeout(() => running.abort(), 200);
  const [first, second, third] = await calls;
  assert.deepEqual(
    [first.reason.name, second.reason, third.value.source],
    ["AbortError", "no longer", "database"],
  );

  const unfinished = [db.lookup({ ...HARD, time: 1e6 }), db.lookup()];
  setTimeout(() => db.close(), 50);
  await Promise.all(unfinished.map((call) => assert.rejects(call, /closed/)));
});

test("a program ends without close, and keeps its memory over games", () => {
  const growth = runScript(`
    import { open } from "plybase";
    const db = await open(null, { memory: "40M" });
    await db.lookup();
    const before = process.resourceUsage().maxRSS;
    for (const game of ["connect4-7x7", "connect4-8x6", "connect4-6x7"]) {
      await db.lookup({ game, moves: "4444", time: 1 }).catch(() => {});
    }
    console.log(process.resourceUsage().maxRSS - before);`);
  assert.ok(Number(growth) < 80 << 10, growth);
});

test("the declarations serve TypeScript, and the notices are there", () => {
  writeFileSync(
    join(project, "use.ts"),
    `import { open, LimitError } from "plybase";
     const db = await open();
     export const action: number = (await db.lookup({ game: "connect4" })).moves[0].action;
     await db.lookup({ moves: [4, 0], dialect: "openspiel", seed: 1n });
     await open(null, { base: "/plybase/" });
     // @ts-expect-error
     await db.lookup({ noMoves: new LimitError() });`,
  );
  const words = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "use.ts"];
  execFileSync(inRepository("bindings/js/node_modules/.bin/tsc"), words, { cwd: project });
  const notices = readFileSync(
    join(project, "node_modules/plybase/THIRD-PARTY-NOTICES.txt"),
    "utf8",
  );
  for (const library of ["sqlite", "zstd", "utf8proc", "musl", "Emscripten", "Boost Software License"])
    assert.ok(notices.includes(library));
});
