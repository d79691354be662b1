// Links, reloads and Back.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  visit,
  loaded,
  click,
  choose,
  reload,
  waitForText,
  press,
  upload,
  follow,
  cell,
  play,
  mainLine,
  variations,
  marked,
  cellValues,
  keys,
} from "./browser.js";
import { lookUp, startOf } from "./database.js";
import { build } from "./programs.js";
import { assertShows } from "./shown-values.js";

test("a link and a reload keep the game with its variations, and the place in it", async (t) => {
  const page = await visit(t, "#game=othello-4x4");
  await play(page, "b1 c1 d3 a1 pass");
  await keys(page, "Home f");
  await play(page, "a1 a2 c1");
  await keys(page, "b");
  await play(page, "a3");
  await keys(page, "b");
  await page.selectOption("#heat", "none");
  await reload(page);
  assert.equal((await cellValues(page)).join(""), "");
  for (const one of [page, await visit(t, page.url())]) {
    assert.deepEqual(
      [await mainLine(one), await variations(one)],
      ["b1 c1 d3 a1 pass", ["a1 a2 c1", "a3"]],
    );
    assert.deepEqual(await marked(one, "last"), ["a2"]);
  }
});

test("links of a position alone still open", async (t) => {
  const page = await visit(t, "#game=othello");
  await assertShows(page, startOf("othello-4x4"));
  for (const side of [1, 2]) {
    await follow(page, `#game=othello-4x4&board=2220111002110200&to_move=${side}`);
    await assertShows(page, lookUp("othello-4x4", "2220111002110200", side));
  }
  await follow(page, "#board=.x.o.....&theme=dark");
  assert.equal(await page.getAttribute(cell("b1"), "data-piece"), "1");
  assert.match(await page.innerText("#problem"), /"theme" is unknown/);
});

test("a bad link says why, and shows no position", async (t) => {
  const page = await visit(t, "#game=chess");
  await waitForText(page, "#problem", /Unknown game 'chess'/);
  for (const [fragment, message] of [
    ["#game=tictactoe&board=111111111&to_move=1", /Impossible position/],
    ["#game=tictactoe&board=000000000&to_move=7", /'7'/],
    ["#game=connect4&moves=4444444", /move 7/i],

    ["#game=<b>bold</b>", /'<b>bold<\/b>'/],
  ]) {
    await follow(page, fragment);
    assert.match(await page.innerText("#problem"), message);
    assert.equal(await page.isVisible("#position"), false);
  }
});

test("after a reload the page asks for one's own file, and the game goes on", async (t) => {
  const page = await visit(t);
  const mine = readFileSync(build("wide.sqlite", "mnk-4x3-3"));
  await upload(page, "mine.sqlite", mine);
  await play(page, "b2 a1");
  await reload(page);
  assert.match(await page.innerText("#problem"), /from mine\.sqlite.*Choose it again/);
  await Promise.all([page.waitForEvent("filechooser"), press(page, "Choose the file")]);
  await upload(page, "mine.sqlite", mine);
  assert.deepEqual([await mainLine(page), await page.innerText("#problem")], ["b2 a1", ""]);
});

test("the opponent waits at a pasted link, and after Back", async (t) => {
  const page = await visit(t, "#game=tictactoe&moves=b2");
  const before = page.url();
  await follow(page, "#game=tictactoe");
  await choose(page, "#opponent", "2");
  await follow(page, "#game=tictactoe&board=100000000&to_move=2");
  assert.equal(await mainLine(page), "");
  await page.evaluate(() => history.go(-2));
  await waitForText(page, "#transcript", "b2");
  await loaded(page);
  assert.equal(page.url(), before);
  await click(page, "#nudge");
  assert.match(await mainLine(page), /^b2 [ac][13]$/);
});

test("the gallery, another game and New game lose no game", async (t) => {
  const page = await visit(t, "#game=tictactoe&moves=b2 a1");
  await page.click("#home");
  await page.waitForSelector("#families a");
  await keys(page, "ArrowDown ArrowRight");
  await page.click("#resume");
  await waitForText(page, "#transcript", "a1");
  await page.click("#home");
  await page.click("#families a[href$='othello-4x4']");
  await play(page, "b1");
  await click(page, "#restart");
  await waitForText(page, "#transcript", "No moves yet");
  await click(page, "#restart");
  await page.goBack();
  await waitForText(page, "#transcript", "b1");
  await page.goBack();
  await page.goBack();
  await waitForText(page, "#transcript", "a1");
});

test("the theme follows the system's until one is chosen, which outlasts a reload", async (t) => {
  const page = await visit(t, "", { colorScheme: "dark" });
  const red = () =>
    page.evaluate(() =>
      Number(getComputedStyle(document.documentElement).backgroundColor.match(/\d+/)),
    );
  assert.ok((await red()) < 60);
  await page.click("#theme");
  await reload(page);
  assert.ok((await red()) > 200);
});

test("a link that was cut short shows what it has", async (t) => {
  for (const ending of ["variation=4 a1", "variation=1 a1 c", "at=9"]) {
    const page = await visit(t, `#game=tictactoe&moves=b2 b1&${ending}`);
    assert.equal(await mainLine(page), "b2 b1");
    assert.match(await page.innerText("#problem"), /cannot all be read/);
  }
});

test("Back brings back what Undo took, and Undo makes no variation the main line", async (t) => {
  const page = await visit(t, "#game=tictactoe&moves=b2 b1 a1 c3&variation=1 c1");
  await keys(page, "u u u");
  assert.deepEqual([await mainLine(page), await variations(page)], ["b2 b1", ["c1"]]);
  await page.goBack();
  await waitForText(page, "#transcript", "c3");
});
