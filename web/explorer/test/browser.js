import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../tools/server.js";
import { CHROMIUM_NAMES, findProgram, plybaseServe } from "./programs.js";
import { scratch } from "./scratch.js";

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

let site;
let browser;
/** By their options. A new profile takes much longer than a new tab. */
const profiles = new Map();

before(async () => {
  browser = await chromium.launch({
    executablePath: findProgram("CHROMIUM", "chromium-headless-shell", ...CHROMIUM_NAMES),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
});

after(async () => {
  await browser?.close();
  site?.server.close();
});

/** A blank page in a new tab. An uncaught error in it fails the test. */
export async function newPage(t, options = {}) {
  const key = JSON.stringify(options);
  if (!profiles.has(key)) {
    profiles.set(key, await browser.newContext(options));
    // Keeps the window open between tests.
    await profiles.get(key).newPage();
  }
  const page = await profiles.get(key).newPage();
  page.setDefaultTimeout(15_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

export async function staticUrl() {
  site ??= await serve(0);
  return site.url;
}

/** How to get the address of each kind of host, for a test. */
export const HOSTS = { static: staticUrl, served: async (t) => (await plybaseServe(t)).url };

/** Opens a fragment of the static explorer, or a whole URL. */
export async function visit(t, address = "", options = {}) {
  const page = await newPage(t, options);
  await page.goto(address.startsWith("http") ? address : (await staticUrl()) + address);
  await loaded(page);
  return page;
}

const IS_SETTLED = `!document.querySelector("#loading:not([hidden], :empty)") &&
  !document.querySelector("body[aria-busy=true], main[aria-busy=true]:not([hidden]), dialog[aria-busy=true]")`;

/** Until the game is open and every answer has come. */
export function loaded(page) {
  return page.waitForFunction(IS_SETTLED, null, { polling: 10, timeout: 90_000 });
}

export async function click(page, selector, options) {
  await page.click(selector, options);
  await loaded(page);
}

export async function choose(page, selector, value) {
  await page.selectOption(selector, value);
  await loaded(page);
}

export async function reload(page) {
  await page.reload();
  await loaded(page);
}

export const waitForText = (page, selector, hasText) =>
  page.locator(selector, { hasText }).waitFor();

export const press = (page, label) => page.locator(".notice button", { hasText: label }).click();

export async function centreOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return [x + width / 2, y + height / 2];
}

export async function upload(page, name, buffer) {
  // Handing the browser a path is much faster than sending it the bytes.
  const path = join(mkdtempSync(join(scratch, "upload-")), name);
  writeFileSync(path, buffer);
  await page.setInputFiles("#file", path);
  await loaded(page);
}

/** Changes the fragment as a user does in the address bar, and waits for the page to react. */
export async function follow(page, fragment) {
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(), { once: true });
        location.hash = hash;
      }),
    fragment,
  );
  await loaded(page);
}

export async function paste(page, text) {
  if (!(await page.isVisible("#pasted"))) await page.click("#import");
  await page.fill("#pasted", text);
  await click(page, "#load");
}

export const cell = (name) => `#board [data-cell="${name}"]`;

/** By clicks on the board. It waits for the rules, and not for the values. */
export async function tap(page, ...cells) {
  for (const name of cells) {
    await page.click(
      name === "pass" ? "#pass" : `#board:not([aria-busy=true]) [data-cell="${name}"]`,
    );
  }
}

export async function play(page, moves) {
  await tap(page, ...moves.split(" "));
  await loaded(page);
}

export const mainLine = async (page) =>
  (await page.locator("#transcript > button").allInnerTexts()).join(" ");

export const variations = (page) =>
  page.$$eval(".variation", (all) =>
    all.map((one) =>
      [...one.querySelectorAll(":scope > button")].map((move) => move.textContent).join(" "),
    ),
  );

export const marked = (page, name) =>
  page.$$eval(`#board .cell.${name}`, (all) => all.map((each) => each.dataset.cell));

export const cellValues = (page) => page.locator("#board .cell").allTextContents();

export async function keys(page, names) {
  for (const key of names.split(" ")) await page.keyboard.press(key).then(() => loaded(page));
}
