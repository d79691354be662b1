// Chooses the file and the game, and connects the controls.

import { byId } from "./dom.js";
import { readLink } from "./link.js";
import { openFile } from "./open-file.js";
import { PlayPanel } from "./play-panel.js";
import { lineFromLink, lineFromStart } from "./start-line.js";

const SHIPPED_FILE = "plybase.sqlite.zst";

const gameMenu = /** @type {HTMLSelectElement} */ (byId("game"));
const fileInput = /** @type {HTMLInputElement} */ (byId("file"));
const panel = new PlayPanel(showOnlyProblem);

/** @type {import("./tablebase.js").Tablebase | undefined} */
let tablebase;
let openFileName = "No file is open";
let latestLoad = 0;

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Hides the board too, lest its values be taken for the ones that were asked for.
 * @param {unknown} error
 */
function showOnlyProblem(error) {
  panel.show(undefined);
  // With no game chosen, choosing the same one again counts as a change.
  gameMenu.value = "";
  byId("problem").textContent = messageOf(error);
}

/**
 * @param {string} name
 * @param {import("./link.js").Link} [link] the position to show in place of the start
 */
function showGame(name, link) {
  if (!tablebase) return;
  try {
    const game = tablebase.games.find((each) => each.game === name);
    if (!game) {
      throw new Error(`This file has no game "${name}". Choose one, or open a file that has it.`);
    }
    gameMenu.value = name;
    panel.show(link ? lineFromLink(tablebase, game, link) : lineFromStart(tablebase, game));
  } catch (error) {
    showOnlyProblem(error);
    // The arrow keys could not get past a packed game if the menu jumped back.
    if (tablebase.games.some((each) => each.game === name && each.layout !== "rows")) {
      gameMenu.value = name;
    }
  }
}

/** @param {import("./link.js").Link | undefined} link */
function showLinkOrFirstGame(link) {
  const games = tablebase?.games ?? [];
  const first = games.find((game) => game.layout === "rows") ?? games.at(0);
  if (link) showGame(link.game, link);
  else if (first) showGame(first.game);
  else showOnlyProblem("This file holds no games.");
}

/**
 * Opens a file. If that fails, the one that was open stays.
 * @param {string} name
 * @param {() => Promise<ArrayBuffer>} read
 * @returns {Promise<boolean>} whether it is now the open file
 */
async function load(name, read) {
  const thisLoad = ++latestLoad;
  byId("file-name").textContent = `Loading ${name}…`;
  try {
    const opened = await openFile(new Uint8Array(await read()));
    if (thisLoad !== latestLoad) {
      opened.close();
      return false;
    }
    tablebase?.close();
    tablebase = opened;
    openFileName = name;
    gameMenu.replaceChildren(
      Object.assign(new Option("Choose a game", ""), { disabled: true }),
      ...opened.games.map(({ game }) => new Option(game, game)),
    );
    byId("settings").hidden = false;
    return true;
  } catch (error) {
    if (thisLoad === latestLoad) {
      byId("problem").textContent = `Cannot open ${name}. ${messageOf(error)}`;
    }
    return false;
  } finally {
    if (thisLoad === latestLoad) byId("file-name").textContent = openFileName;
  }
}

async function fetchShippedFile() {
  const response = await fetch(SHIPPED_FILE);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.arrayBuffer();
}

async function loadOwnFile() {
  const file = fileInput.files?.[0];
  if (!file) return;
  // Lets the same file be chosen again after a rebuild.
  fileInput.value = "";
  if (!(await load(file.name, () => file.arrayBuffer()))) return;
  // A link that the last file could not show may have been meant for this one.
  const link = panel.line ? undefined : readLink();
  showLinkOrFirstGame(tablebase?.games.some(({ game }) => game === link?.game) ? link : undefined);
}

function restart() {
  if (panel.line) showGame(panel.line.game.game);
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    byId("shared").textContent = "Copied the link to this position.";
  } catch {
    byId("shared").textContent = `Copy this link: ${location.href}`;
  }
}

const SHORTCUTS = new Map([
  ["p", () => panel.play("pass")],
  ["u", () => panel.undo()],
  ["n", restart],
  ["h", () => panel.nextHeatMap()],
]);

document.onkeydown = (event) => {
  // In a menu, a letter picks an entry.
  if (event.target instanceof HTMLSelectElement) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  SHORTCUTS.get(event.key.toLowerCase())?.();
};
window.onhashchange = () => {
  if (tablebase) showLinkOrFirstGame(readLink());
};
gameMenu.onchange = () => showGame(gameMenu.value);
fileInput.onchange = loadOwnFile;
byId("open").onclick = () => fileInput.click();
byId("restart").onclick = restart;
byId("share").onclick = copyLink;

if (await load(SHIPPED_FILE, fetchShippedFile)) showLinkOrFirstGame(readLink());
