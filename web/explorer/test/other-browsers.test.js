import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { serve } from "../tools/server.js";
import { siteFiles } from "../tools/site-files.js";
import { compressed } from "./database.js";
import { chromium, firefox, webkit } from "./other-browsers.js";
import { plybaseServe } from "./programs.js";
import { scratch } from "./scratch.js";

async function assertSoon(browser, id, pattern) {
  const read = () => browser.run(`document.getElementById("${id}")?.textContent ?? ""`);
  const deadline = Date.now() + 20_000;
  while (!pattern.test(await read()) && Date.now() < deadline) await setTimeout(50);
  assert.match(await read(), pattern);
}

async function play(browser, cell) {
  const open = `[data-cell=${cell}][aria-disabled=false]`;
  for (
    let tries = 0;
    tries < 1000 && !(await browser.run(`!!document.querySelector("${open}")`));
    tries++
  ) {
    await setTimeout(20);
  }
  await browser.click(open);
}

const choose = (browser, id, value) =>
  browser.run(`Object.assign(document.getElementById("${id}"), { value: "${value}" })
    .dispatchEvent(new Event("change"))`);

for (const launch of [chromium, firefox, webkit]) {
  test(launch.name, async (t) => {
    const browser = await launch(t);
    // Under a sub-path, as on most static hosts.
    const { server, url: root } = await serve(
      0,
      new Map([...siteFiles()].map(([name, path]) => [`my/games/${name}`, path])),
    );
    const url = `${root}my/games/`;
    t.after(() => server.close());

    await t.test("a game outlasts a reload", async () => {
      await browser.visit(`${url}#game=othello`);
      await assertSoon(browser, "score", /^-8$/);
      await choose(browser, "heat", "none");
      for (const move of ["b1", "c1", "d3"]) await play(browser, move);
      await choose(browser, "opponent", "1");
      await browser.reload();
      await assertSoon(browser, "transcript", /^b1 c1 d3$/);
      assert.equal(await browser.run("document.getElementById('values').hidden"), true);
      await play(browser, "a1");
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
      await assertSoon(browser, "score", /^-8$/);
    });

    await t.test("7×6 Connect Four is played to its end", async () => {
      await browser.visit("about:blank");
      await browser.visit(`${url}#game=connect4`);
      await assertSoon(browser, "outcome", /^O wins, after 41/);
      await choose(browser, "opponent", "1");
      for (let moves = 1; ; moves += 2) {
        await assertSoon(browser, "transcript", new RegExp(`^(\\d ){${moves - 1}}\\d$`));
        await assertSoon(browser, "status", /X to move|Game over/);
        if (/over/.test(await browser.run("document.getElementById('status').textContent"))) break;
        await play(browser, await browser.run("document.querySelector('.legal').dataset.cell"));
      }
      await assertSoon(browser, "reason", /^O made 4 in a row/);
    });

    await t.test(
      "plybase serve answers, and the game outlasts a reload while it is down",
      async (subtest) => {
        const served = await plybaseServe(subtest);
        await browser.visit(`${served.url}#game=connect4`);
        await assertSoon(browser, "outcome", /^O wins, after 41/);
        await play(browser, "d1");
        await assertSoon(browser, "outcome", /^O wins, after 40/);
        await choose(browser, "heat", "random_score");
        const address = await browser.run("location.href");
        await served.stop();
        await browser.reload().catch(() => {});
        await plybaseServe(subtest, "--port", new URL(served.url).port);
        await browser.retry(address);
        await assertSoon(browser, "transcript", /^4$/);
        assert.equal(await browser.run("document.getElementById('heat').value"), "random_score");
      },
    );
  });
}
