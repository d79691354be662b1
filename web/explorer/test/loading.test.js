import assert from "node:assert/strict";
import { test } from "node:test";
import {
  holdTimers,
  loaded,
  newPage,
  press,
  runTimers,
  staticUrl,
  waitForText,
} from "./browser.js";

const missing = (route) => route.fulfill({ status: 404 });
const cutOff = (route) => route.abort();
const homePage = (route) => route.fulfill({ contentType: "text/html", body: "<p>Welcome</p>" });

for (const [file, fail, cause] of [
  ["lib/fzstd.js", cutOff, /^The library lib\/fzstd.js did not load/],
  ["lib/sql-wasm.js", missing, /^The library lib\/sql-wasm.js did not load/],
  ["lib/sql-wasm.wasm", missing, /^The library lib\/sql-wasm.wasm did not load.*404/],
  ["lib/sql-wasm.wasm", homePage, /^The library lib\/sql-wasm.wasm did not load/],
  ["wording.js", missing, /^The explorer could not start/],
  ["plybase.sqlite.zst", missing, /^Cannot open plybase.sqlite.zst.*404/],
]) {
  test(`${file} (${fail.name}) gives the cause and a retry`, async (t) => {
    const page = await newPage(t);
    await page.route(`**/${file}`, fail, { times: 1 });
    await page.goto(`${await staticUrl()}#game=othello-4x4`);
    await loaded(page);
    assert.match(await page.innerText("#problem"), cause);
    await press(page, "Try again");
    await waitForText(page, "#status", "Black to move");
  });
}

test("a library that never arrives is given up", async (t) => {
  const page = await newPage(t);
  await holdTimers(page);
  await page.route("**/sql-wasm.wasm", () => {});
  await Promise.all([page.waitForRequest("**/sql-wasm.wasm"), page.goto(await staticUrl())]);
  await runTimers(page);
  await waitForText(page, "#problem", "took too long");
});

test("a static host that answers every path is not taken for plybase serve", async (t) => {
  const page = await newPage(t);
  await page.route("**/api/games", homePage);
  await page.goto(await staticUrl());
  await waitForText(page, "#status", "O to move");
});
