// Each browser as distributions ship it, behind one interface. Playwright can drive only Chromium.

import { spawn } from "node:child_process";
import { once } from "node:events";
import puppeteer from "puppeteer-core";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { CHROMIUM_NAMES, findProgram } from "./programs.js";

export const firefox = (t) =>
  underPuppeteer(t, {
    browser: "firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
  });

export const chromium = (t) =>
  underPuppeteer(t, {
    executablePath: findProgram("CHROMIUM", ...CHROMIUM_NAMES),
    args: [
      "--disable-gpu",
      "--disable-quic",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });

async function underPuppeteer(t, options) {
  const browser = await puppeteer.launch(options);
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 1100, height: 900 });
  return {
    visit: (url) => page.goto(url),
    reload: () => page.reload(),
    retry: (url) => page.goto("about:blank").then(() => page.goto(url)),
    run: (script) => page.evaluate(script),
    click: (selector) => page.click(selector),
    type: (selector, text) => page.type(selector, text),
    upload: async (path) => (await page.$("#file")).uploadFile(path),
  };
}

export async function webkit(t) {
  const port = await findFreePort("127.0.0.1");
  const program = findProgram("WEBKIT_DRIVER", "WebKitWebDriver");
  // WebKitGTK has no headless mode. Its own process group lets the display end with it.
  const server = spawn(findProgram("XVFB_RUN", "xvfb-run"), ["-a", program, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const exited = once(server, "exit");
  let driver;
  t.after(async () => {
    await driver?.quit().catch(() => {});
    process.kill(-server.pid);
    await exited;
  });
  const url = `http://127.0.0.1:${port}`;
  await waitForServer(url, 20_000);
  driver = await new Builder()
    .usingServer(url)
    .withCapabilities({ browserName: "MiniBrowser" })
    .build();
  return {
    visit: (address) => driver.get(address),
    reload: () => driver.navigate().refresh(),
    retry: (address) => driver.get("about:blank").then(() => driver.get(address)),
    run: (script) => driver.executeScript(`return ${script}`),
    click: (css) => driver.findElement({ css }).click(),
    type: (css, text) => driver.findElement({ css }).sendKeys(text),
    upload: (path) => driver.findElement({ id: "file" }).sendKeys(path),
  };
}
