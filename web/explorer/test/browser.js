import assert from "node:assert/strict";
import { existsSync, mkdtempSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../tools/server.js";
import { scratch } from "./database.js";

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const found = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  assert.ok(found, "Install Chromium, or set CHROMIUM to its path.");
  return found;
}

let site;
let browser;

before(async () => {
  site = await serve(0);
  browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
});

after(async () => {
  await browser?.close();
  site?.server.close();
});

/** Opens the explorer in a new profile. An uncaught error in the page fails the test. */
export async function visit(t, fragment = "", options = {}) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(site.url + fragment);
  await loaded(page);
  return page;
}

function loaded(page) {
  return page.waitForFunction(
    () => !/^Loading/.test(document.querySelector("#file-name").textContent),
  );
}

export async function upload(page, name, buffer) {
  // Handing the browser a path is much faster than sending it the bytes.
  const path = join(mkdtempSync(join(scratch, "upload-")), name);
  writeFileSync(path, buffer);
  await page.setInputFiles("#file", path);
  await loaded(page);
}

/** Changes the fragment as a user does in the address bar, and waits for the page to react. */
export function follow(page, fragment) {
  return page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(), { once: true });
        location.hash = hash;
      }),
    fragment,
  );
}

export const cell = (name) => `[data-cell="${name}"]`;

export async function play(page, moves) {
  for (const move of moves.split(" ")) await page.click(move === "pass" ? "#pass" : cell(move));
}

export function cellValues(page) {
  return page.locator(".cell").allInnerTexts();
}
