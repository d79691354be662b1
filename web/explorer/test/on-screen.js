// Checks of what a user can see without scrolling.

import assert from "node:assert/strict";
import { PHONE } from "./browser.js";

export const SCREENS = {
  "a laptop": { viewport: { width: 1280, height: 800 } },
  "a small laptop": { viewport: { width: 1000, height: 650 } },
  "an upright phone": PHONE,
  "a sideways phone": { ...PHONE, viewport: { width: 740, height: 360 } },
};

export const TIGHT_SCREENS = {
  "a low laptop": { viewport: { width: 1366, height: 625 } },
  "a small sideways phone": { ...PHONE, viewport: { width: 568, height: 320 } },
};

export async function assertInView(page, ...selectors) {
  for (const selector of selectors) {
    const isInView = await page.$eval(selector, (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) =>
        [left + 12, right - 12].every((x) => element.contains(document.elementFromPoint(x, y))),
      );
    });
    assert.ok(isInView, `${selector} is off the screen or covered`);
  }
}

/** The figures on the board are large enough, and no text spills out of its place. */
export async function assertLegible(page) {
  const faults = await page.$$eval("html, #turn, .card, .legal .chip", (all) =>
    all
      .filter(
        (each) =>
          parseFloat(getComputedStyle(each).fontSize) < 10 ||
          (!each.matches(".chip") && each.scrollWidth > each.clientWidth + 1) ||
          (each.matches(".chip") && each.offsetWidth > each.parentNode.offsetWidth + 1) ||
          (each.id === "turn" && each.scrollHeight > each.clientHeight + 1),
      )
      .map((each) => each.id || each.className || each.tagName),
  );
  assert.deepEqual(faults, []);
}
