import assert from "node:assert/strict";
import { test } from "node:test";
import { holdTimers, loaded, newPage, press, staticUrl, upload, waitForText } from "./browser.js";

const missing = (route) => route.fulfill({ status: 404 });
const cutOff = (route) => route.abort();
const homePage = (route) => route.fulfill({ contentType: "text/html", body: "<p>Welcome</p>" });

for (const [file, fail, cause] of [
  ["worker.js", cutOff, /^The explorer could not start: the worker failed/],
  ["native.wasm", missing, /^The explorer could not start: native.wasm did not load.*404/],
  ["native.wasm", homePage, /^The explorer could not start: native.wasm did not load/],
  ["connect4-7x6.sqlite", cutOff, /^connect4-7x6.sqlite did not load/],
  ["wording.js", missing, /^The explorer could not start/],
  ["plybase.sqlite.zst", missing, /^Cannot open plybase.sqlite.zst.*404/],
]) {
  test(`${file} (${fail.name}) gives the cause and a retry`, async (t) => {
    const page = await newPage(t);
    await page.route(`**/${file}`, fail, { times: 1 });
    await page.goto(
      `${await staticUrl()}#game=${file.startsWith("connect4") ? "connect4" : "tictactoe"}`,
    );
    await waitForText(page, "#problem", cause);
    await press(page, "Try again");
    await waitForText(page, "#status", "O to move");
  });
}

test("a library that never arrives is given up", async (t) => {
  const page = await newPage(t);
  await holdTimers(page);
  await page.route("**/native.wasm", () => {});
  await Promise.all([page.waitForRequest("**/native.wasm"), page.goto(await staticUrl())]);
  await page.evaluate(() => window.runTimers());
  await waitForText(page, "#problem", "took too long");
});

test("a bad file that is chosen during the first load leaves the shipped games", async (t) => {
  const page = await newPage(t);
  const held = new Promise((resolve) => page.route("**/plybase.sqlite.zst", resolve));
  await page.goto(await staticUrl());
  const route = await held;
  await upload(page, "bad.sqlite", "some text");
  assert.match(await page.innerText("#problem"), /not a Plybase database/);
  await route.continue();
  await waitForText(page, "#status", "O to move");
});

test("a link to Connect Four is answered before any other game is fetched", async (t) => {
  const page = await newPage(t);
  await page.route(
    /\.(zst|sqlite|nnue)$/,
    (route) => route.request().url().includes("connect4") && route.continue(),
  );
  await page.goto(`${await staticUrl()}#game=connect4`);
  await loaded(page);
  assert.equal(await page.innerText("#outcome"), "O wins, after 41 more placements");
});
