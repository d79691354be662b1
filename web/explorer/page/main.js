// Finds the source, and connects the controls.

import { findApi } from "./api.js";
import { byId } from "./dom.js";
import { FilePicker } from "./file-picker.js";
import { GamePicker } from "./game-picker.js";
import { hint } from "./notice.js";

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
  ["u", () => games.panel.undo()],
  ["n", () => games.restart()],
  ["h", () => games.panel.settings.nextHeatMap()],
]);

document.onkeydown = (event) => {
  // In a menu, a letter picks an entry.
  if (event.target instanceof HTMLSelectElement) return;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  SHORTCUTS.get(event.key.toLowerCase())?.();
};
byId("restart").onclick = () => games.restart();
byId("share").onclick = copyLink;

const api = await findApi();
if (api) {
  byId("file-name").textContent = "For another file, run plybase serve --db FILE";
  games.use(api);
} else {
  new FilePicker((file) => games.use(file, (name) => file.gameNamed(name))).openShipped();
}
