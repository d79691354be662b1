// Finds the source, and connects the controls.

import { serverSource } from "./api.js";
import { focusBoard } from "./board-view.js";
import { byId } from "./dom.js";
import { GamePicker } from "./game-picker.js";
import { isStatic } from "./host.js";
import { hint, problem } from "./notice.js";
import { messageOf } from "./source.js";

const games = new GamePicker();

async function copyLink() {
  const actions = { Close: () => games.panel.refresh() };
  try {
    await navigator.clipboard.writeText(location.href);
    hint.show("Copied the link to this position.", actions);
  } catch {
    hint.show(`Copy this link: ${location.href}`, actions);
  }
}

const SHORTCUTS = new Map([
  ["p", () => games.panel.play("pass")],
  ["b", () => games.panel.step(-1)],
  ["f", () => games.panel.step(1)],
  ["u", () => games.panel.undo()],
  ["n", () => games.restart()],
  ["h", () => games.panel.settings.nextHeatMap()],
]);

document.onkeydown = (event) => {
  // In a menu or a field, the keys are its own.
  if (event.target instanceof HTMLSelectElement || event.target instanceof HTMLTextAreaElement)
    return;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.key.startsWith("Arrow") && !event.defaultPrevented && games.panel.line) {
    event.preventDefault();
    focusBoard();
  }
  SHORTCUTS.get(event.key.toLowerCase())?.();
};
byId("restart").onclick = () => games.restart();
byId("share").onclick = copyLink;

const pasted = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
byId("load").onclick = () =>
  games
    .paste(pasted.value)
    .catch((error) => problem.show(messageOf(error), { Close: () => problem.clear() }));
pasted.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  byId("load").click();
};

if (isStatic) {
  const { FilePicker } = await import("./file-picker.js");
  await new FilePicker(games).openSite();
} else {
  await games.use(await serverSource());
  byId("file-name").textContent = "For another file, run plybase serve --db FILE";
}
