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
  const open = `#board:not([aria-busy=true]) [data-cell=${cell}][aria-disabled=false]`;
  const deadline = Date.now() + 20_000;
  while (!(await browser.run(`!!document.querySelector("${open}")`)) && Date.now() < deadline)
    await setTimeout(20);
  await browser.click(open);
}

const choose = (browser, id, value) =>
  browser.run(`Object.assign(document.getElementById("${id}"), { value: "${value}" })
    .dispatchEvent(new Event("change", { bubbles: true }))`);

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

    await t.test("a game from the gallery outlasts a reload", async () => {
      await browser.visit(url);
      await assertSoon(browser, "families", /Teeko/);
      await browser.click("#families a[href$='othello-4x4']");
      await assertSoon(browser, "outcome", /^White wins by 8/);
      await choose(browser, "heat", "none");
      for (const move of ["b1", "c1", "d3"]) await play(browser, move);
      await choose(browser, "opponent", "1");
      await browser.reload();
      await assertSoon(browser, "transcript", /^b1c1d3$/);
      assert.equal(await browser.run("document.getElementById('heat').value"), "none");
      await play(browser, "a1");
      await assertSoon(browser, "status", /^Black passed/);
      await choose(browser, "opponent", "0");
      await choose(browser, "heat", "score");
    });

    await t.test(
      "a pasted game is stepped through, gains a variation, and Back returns",
      async () => {
        await browser.click("#import");
        await browser.type("#pasted", "b2 b1 a1");
        await browser.click("#load");
        await assertSoon(browser, "review", /turned at move 2: X's b1/);
        for (const [button, status] of [
          ["#to-start", /^O to move/],
          ["#to-end", /^O played a1/],
          ["#back", /^X played b1/],
          ["#transcript button", /^O played b2/],
        ]) {
          await browser.click(button);
          await assertSoon(browser, "status", status);
        }
        await play(browser, "c3");
        await browser.reload();
        await assertSoon(browser, "transcript", /^b2b1c3a1$/);
        await browser.run("history.back()");
        await assertSoon(browser, "transcript", /^b1c1d3a1pass$/);
      },
    );

    await t.test("a file opens, and a damaged one does not", async () => {
      const damaged = Buffer.from(compressed);
      damaged[damaged.length - 1] ^= 1;
      for (const [name, bytes, id, pattern] of [
        ["damaged.zst", damaged, "import-problem", /damaged\.zst.*damaged/],
        ["mine.zst", compressed, "file-name", /^mine\.zst$/],
      ]) {
        writeFileSync(join(scratch, name), bytes);
        await browser.upload(join(scratch, name));
        await assertSoon(browser, id, pattern);
      }
      await assertSoon(browser, "outcome", /^White wins by 8/);
    });

    await t.test("pieces move, and 7×6 Connect Four is played to its end", async () => {
      await browser.retry(`${url}#game=hexapawn`);
      for (const cell of ["b1", "b2"]) await play(browser, cell);
      await assertSoon(browser, "status", /^Black played b1-b2/);
      await browser.run("location.hash = 'game=connect4'");
      await assertSoon(browser, "outcome", /^Red wins in 41/);
      await choose(browser, "opponent", "1");
      for (let moves = 1; ; moves += 2) {
        await assertSoon(browser, "transcript", new RegExp(`^\\d{${moves}}$`));
        await assertSoon(browser, "status", /Yellow to move|Game over/);
        if (/over/.test(await browser.run("document.getElementById('status').textContent"))) break;
        await play(browser, await browser.run("document.querySelector('.legal').dataset.cell"));
      }
      await assertSoon(browser, "reason", /^Red made 4 in a row/);
    });

    await t.test(
      "plybase serve answers, and the game outlasts a reload while it is down",
      async (subtest) => {
        const served = await plybaseServe(subtest);
        await browser.visit(`${served.url}#game=connect4`);
        await assertSoon(browser, "outcome", /^Red wins in 41/);
        await play(browser, "d1");
        await assertSoon(browser, "outcome", /^Red wins in 40/);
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
