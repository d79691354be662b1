// The gallery, and each kind of game from its start to its end.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  newPage,
  staticUrl,
  visit,
  loaded,
  click,
  reload,
  waitForText,
  upload,
  follow,
  cell,
  tap,
  play,
  mainLine,
  variations,
  marked,
  keys,
} from "./browser.js";
import { ask, build, plybaseServe } from "./programs.js";
import { scratch } from "./scratch.js";

const families = ask("games").families.filter(({ sizes }) => sizes.length > 0);

/** The places to click, from the start on, and how the rules end that game. */
const GAMES = {
  tictactoe: ["a1 b1 a2 c1 a3", "O wins", "O made 3 in a row."],
  "othello-4x4": [
    "b1 c1 d1 a1 a3 pass d4",
    "Black wins by 8",
    "Neither side can move. Discs: Black 9, White 1.",
  ],
  "mnk-4x4-3": ["a1 d4 b1 d3 c1", "O wins", "O made 3 in a row."],
  "connect4-7x6": ["a1 b1 a2 b6 a1 b3 a6", "Red wins", "Red made 4 in a row."],
  "hex-4x4": ["a1 b1 a2 b2 a3 b3 a4", "Black wins", "Black has joined its two edges."],
  "kalah-2x2": [
    ["South's house 1", "South's house 2"],
    "North wins by 4",
    "One side's houses are empty. Seeds: South 2, North 6.",
  ],
  "dots-2x1": [
    "a1-b1 a2-b2 a1-a2 b1-b2 b1-c1 b2-c2 c1-c2",
    "B wins by 2",
    "All lines are drawn. Boxes: A 0, B 2.",
  ],
  "breakthrough-4x4": [
    "a1 a2 d4 d3 a2 a3 d3 d2 a3 b4",
    "Black wins",
    "Black has reached the far row.",
  ],
  "hexapawn-3x3": ["b1 b2 a3 a2 b2 c3", "Black wins", "Black has reached the far row."],
  "nim-1-3-5-7": [
    [4, 3, 2, 1].map((heap) => `heap ${heap}, object 1`),
    "Second wins",
    "Second took the last object.",
  ],
  tapatan: ["a1 b1 a2 c1 b3 c2 b3 a3", "O wins", "O made a line."],
  achi: ["a1 b1 a2 c1 a3", "O wins", "O made a line."],
  teeko: ["a1 e5 b1 e4 a2 e3 c3 d1 c3 b2", "O wins", "O made a line."],
  "tictactoe+vanishing": ["c3 b1 a1 c1 a2 b2 a3", "O wins", "O made a line."],
};

test("the page opens on a gallery of every family, with its picture, rules and sizes", async (t) => {
  const page = await visit(t);
  assert.deepEqual(
    await page.locator("#families h3").allInnerTexts(),
    families.map(({ title }) => title),
  );
  assert.equal(await page.locator("#families .picture").count(), families.length);
  assert.equal(await page.isVisible("#own"), false);
  for (const { example } of families)
    assert.ok(
      Object.keys(GAMES).some((game) => game.split("-")[0] === example.split("-")[0]),
      example,
    );
  await page.click("#families a[href$='mnk-6x6-4']");
  await waitForText(page, "#title", "Four in a row, 6×6");
  assert.match(await page.innerText("#description"), /first to hold 4 or more in a row/);
});

for (const [game, [clicks, result, reason]] of Object.entries(GAMES)) {
  test(`${game} is played to its end on the board`, async (t) => {
    const page = await newPage(t);
    await page.goto(`${await staticUrl()}#game=${game}`);
    await tap(page, ...(Array.isArray(clicks) ? clicks : clicks.split(" ")));
    await waitForText(page, "#status", `Game over: ${result}.`);
    assert.deepEqual(
      [await page.innerText("#reason"), await page.innerText("#problem")],
      [reason, ""],
    );
  });
}

test("a piece moves by two clicks, a drag or the keyboard", async (t) => {
  const page = await visit(t, "#game=breakthrough-4x4");
  await tap(page, "b1");
  assert.deepEqual(await marked(page, "legal"), ["a2", "b2", "c2"]);
  await play(page, "a1 a2");
  await page.dragAndDrop(cell("d4"), cell("c3"));
  await loaded(page);
  await page.dragAndDrop(cell("b1"), cell("b3"), { force: true });
  await page.focus(cell("c1"));
  await keys(page, "Enter Escape ArrowRight Enter ArrowDown Enter");
  assert.equal(await mainLine(page), "a1-a2 d4-c3 d1-d2");
});

test("extra turns and endless draws are explained", async (t) => {
  const page = await visit(t, "#game=kalah-3x2&moves=2");
  assert.equal(await page.innerText("#status"), "South played 2. South moves again.");
  assert.match(await page.innerText("#reason"), /extra turn/);
  assert.equal(await page.innerText("#review"), "No move has changed who should win.");
  await follow(page, "#game=tapatan&moves=a1");
  assert.match(await page.innerText("#explanation"), /go on for ever/);
  await follow(page, "#game=tapatan&moves=a1 b1 c1 a3 b3 c3 a1-a2 c3-c2 a2-a1 c2-c3");
  assert.match(await page.innerText("#reason"), /has come before/);
});

const MARKUP = "<img src=x onerror=fail()>";
const graph = join(scratch, "own.jsonl");
writeFileSync(
  graph,
  [
    { name: "own" },
    {
      board: "a & b",
      to_move: 1,
      text: `${MARKUP}\n  two lines`,
      moves: { "go on": "#2", [MARKUP]: "lost", "a+b": "lost" },
    },
    { board: "#2", to_move: 1, moves: { pass: "won", back: "a & b" } },
    { board: "won", result: 1 },
    { board: "lost", result: -1 },
  ]
    .map((line) => JSON.stringify(line) + "\n")
    .join(""),
);
const own = build("own.sqlite", graph);

for (const host of ["static", "served"]) {
  test(`a user's own game shows its text and its named moves (${host})`, async (t) => {
    const page = await visit(t, host === "served" ? (await plybaseServe(t, "--db", own)).url : "");
    if (host === "served") await page.click("#own-games a");
    else await upload(page, "own.sqlite", readFileSync(own));
    await waitForText(page, "#outcome", /wins in 2 moves/);
    assert.equal(await page.innerText("#board pre"), `${MARKUP}\n  two lines`);
    const pick = async (name) => (
      await page.locator("#board").getByRole("button", { name }).click(),
      loaded(page)
    );
    for (const name of [MARKUP, "a+b"]) {
      await pick(name);
      await click(page, "#back");
    }
    await pick("go on");
    await pick("pass");
    if (host === "served") await reload(page);
    assert.deepEqual(
      [await mainLine(page), await variations(page)],
      [MARKUP, ["a+b", "go on pass"]],
    );
    assert.match(await page.innerText("#status"), /Game over/);
    assert.equal(await page.locator("main img").count(), 0);
    assert.equal(await page.isVisible("#edit"), false);
  });
}
