// For the benchmark: click-time.js PLYBASE prints the milliseconds from each click on a stored
// position to the frame that shows its values.

import { chromium } from "playwright-core";
import { serve } from "../tools/server.js";
import { CHROMIUM_NAMES, findProgram, plybaseServe } from "./programs.js";

const GAMES = {
  tictactoe: "b2 a1 c1 a3 a2",
  othello: "b1 c1 d3 a1",
  connect4: "d1 d1 d1 c1 e1 e1 b1",
};

function timeOfClick(name) {
  const start = performance.now();
  const [status, table] = ["status", "moves"].map((id) => document.getElementById(id));
  const before = status.textContent;
  document.querySelector(`#board [data-cell=${name}]`).click();
  return new Promise((resolve) => {
    const look = () =>
      status.textContent !== before &&
      table.rows.length > 0 &&
      !/not solved/.test(table.textContent)
        ? resolve(performance.now() - start)
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });
}

process.env.PLYBASE = process.argv[2];
const [site, served] = [await serve(0), await plybaseServe({ after() {} })];
const browser = await chromium.launch({
  executablePath: findProgram("CHROMIUM", "chromium-headless-shell", ...CHROMIUM_NAMES),
});
const times = { static: [], served: [] };
for (const [host, { url }] of Object.entries({ static: site, served })) {
  for (const [game, moves] of Object.entries(GAMES)) {
    const page = await browser.newPage();
    await page.goto(`${url}#game=${game}`);
    await page.waitForSelector("#moves tr");
    for (const move of moves.split(" ")) {
      // As a quick player clicks, while the best line may still be solved.
      await page.waitForTimeout(300);
      times[host].push(await page.evaluate(timeOfClick, move));
    }
    await page.close();
  }
}
console.log(JSON.stringify(times));
await Promise.all([browser.close(), served.stop()]);
site.server.close();
