import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { serve } from "../tools/server.js";
import { compressed } from "./database.js";
import { firefox, webkit } from "./other-browsers.js";
import { plybaseServe } from "./programs.js";
import { scratch } from "./scratch.js";

async function assertSoon(browser, id, pattern) {
  const read = () => browser.run(`document.getElementById("${id}")?.textContent ?? ""`);
  const deadline = Date.now() + 20_000;
  while (!pattern.test(await read()) && Date.now() < deadline) await setTimeout(50);
  assert.match(await read(), pattern);
}

const choose = (browser, id, value) =>
  browser.run(`Object.assign(document.getElementById("${id}"), { value: "${value}" })
    .dispatchEvent(new Event("change"))`);

for (const launch of [firefox, webkit]) {
  test(launch.name, async (t) => {
    const browser = await launch(t);
    const { server, url } = await serve(0);
    t.after(() => server.close());

    await t.test("a game outlasts a reload", async () => {
      await browser.visit(`${url}#game=othello`);
      await assertSoon(browser, "score", /^-8$/);
      await choose(browser, "heat", "none");
      for (const move of ["b1", "c1", "d3"]) await browser.click(`[data-cell=${move}]`);
      await choose(browser, "opponent", "1");
      await browser.reload();
      await assertSoon(browser, "transcript", /^b1 c1 d3$/);
      assert.equal(await browser.run("document.getElementById('values').hidden"), true);
      await browser.click("[data-cell=a1]");
      await assertSoon(browser, "status", /^Black passed/);
    });

    await t.test("Back returns from another game and from a link", async () => {
      await choose(browser, "game", "tictactoe");
      await assertSoon(browser, "status", /^O played/);
      await browser.run("location.hash = 'game=tictactoe&board=120000000&to_move=1'");
      await assertSoon(browser, "hint", /is waiting/);
      await browser.run("history.back()");
      await assertSoon(browser, "status", /^O played/);
      await browser.run("history.back()");
      await assertSoon(browser, "transcript", /^b1 c1 d3 a1 pass$/);
    });

    await t.test("a file opens, and a damaged one does not", async () => {
      const damaged = Buffer.from(compressed);
      damaged[damaged.length - 1] ^= 1;
      for (const [name, bytes, id, pattern] of [
        ["damaged.zst", damaged, "problem", /damaged\.zst.*damaged/],
        ["mine.zst", compressed, "file-name", /^mine\.zst$/],
      ]) {
        writeFileSync(join(scratch, name), bytes);
        await browser.upload(join(scratch, name));
        await assertSoon(browser, id, pattern);
      }
      await assertSoon(browser, "score", /^0$/);
    });

    await t.test("plybase serve answers", async (subtest) => {
      await browser.visit(`${(await plybaseServe(subtest)).url}#game=connect4`);
      await assertSoon(browser, "outcome", /^O wins, after 41/);
      await browser.click("[data-cell=d1]");
      await assertSoon(browser, "outcome", /^O wins, after 40/);
    });
  });
}
