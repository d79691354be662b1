import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { siteFiles } from "../tools/site-files.js";
import { newPage, staticUrl, waitForText, press } from "./browser.js";
import { build } from "./programs.js";

const missing = (route) => route.fulfill({ status: 404 });
const cutOff = (route) => route.abort();
const homePage = (route) => route.fulfill({ contentType: "text/html", body: "<p>Welcome</p>" });
const damaged = (route) => {
  const body = readFileSync(siteFiles().get(new URL(route.request().url()).pathname.slice(1)));
  return route.fulfill({ body: body.fill(7, 2000) });
};

for (const [file, fail, cause] of [
  ["worker.js", cutOff, /^The explorer could not start: the worker failed/],
  ["native.wasm", missing, /^The explorer could not start: native.wasm did not load.*404/],
  ["native.wasm", homePage, /^The explorer could not start: native.wasm did not load/],
  ["connect4-7x6.sqlite", cutOff, /^connect4-7x6.sqlite did not load/],
  ["connect4-7x6.sqlite", damaged, /damaged/],
  ["wording.js", missing, /^The explorer could not start/],
  ["plybase.sqlite.zst", missing, /^Cannot open plybase.sqlite.zst.*404/],
]) {
  test(`${file} (${fail.name}) gives the cause and a retry`, async (t) => {
    const page = await newPage(t);
    await page.route(`**/${file}`, fail, { times: 1 });
    await page.goto(`${await staticUrl()}#game=connect4`);
    await waitForText(page, "#problem", cause);
    await press(page, "Try again");
    await waitForText(page, "#outcome", "Red wins in 41 moves");
    assert.equal(await page.innerText("#problem"), "");
  });
}

test("without the site's file and the books, the other games go on", async (t) => {
  const page = await newPage(t);
  await page.route(/\.(zst|sqlite)$/, missing);
  await page.goto(await staticUrl());
  await waitForText(page, "#problem", "Cannot open");
  await page.click("#families a[href$='nim-3-4-5']");
  await waitForText(page, "#outcome", "First wins");
});

test("a library that never arrives is given up", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => {
    const set = window.setTimeout;
    window.setTimeout = (action, delay) => set(action, delay / 100);
  });
  await page.route("**/native.wasm", () => {});
  await page.goto(await staticUrl());
  await waitForText(page, "#problem", "took too long");
});

test("a site's own games appear when its file has come", async (t) => {
  const body = readFileSync(
    build(
      "site.sqlite.zst",
      new URL("../../../examples/games/dare.jsonl", import.meta.url).pathname,
    ),
  );
  for (const [hash, selector] of [
    ["", "#own-games h3"],
    ["#game=dare", "#title"],
  ]) {
    const page = await newPage(t);
    await page.route("**/plybase.sqlite.zst", (route) => route.fulfill({ body }));
    await page.goto((await staticUrl()) + hash);
    await waitForText(page, selector, /dare/i);
    assert.equal(await page.innerText("#problem"), "");
  }
});

test("a link to Connect Four is answered before any other game is fetched", async (t) => {
  const page = await newPage(t);
  await page.route(
    /\.(zst|sqlite|nnue)$/,
    (route) => route.request().url().includes("connect4") && route.continue(),
  );
  await page.goto(`${await staticUrl()}#game=connect4`);
  await waitForText(page, "#outcome", "Red wins in 41 moves");
});

test("the gallery fetches no book", async (t) => {
  const page = await newPage(t);
  await page.route(/\.(zst|sqlite|nnue)$/, () => {});
  await page.goto(await staticUrl());
  await waitForText(page, "#families", "Teeko");
});

test("a link to tic-tac-toe fetches its file once", async (t) => {
  const page = await newPage(t);
  const files = [];
  page.on("request", (request) => request.url().endsWith(".zst") && files.push(request.url()));
  await page.goto(`${await staticUrl()}#game=tictactoe`);
  await waitForText(page, "#outcome", "Draw");
  assert.equal(files.length, 1);
});
