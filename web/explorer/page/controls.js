// The buttons and keys of the game in hand.

import { byId, focusBoard } from "./dom.js";
import { Editor } from "./editor.js";
import { transcriptOf } from "./game-tree.js";
import { problem } from "./notice.js";
import { keyOf } from "./source.js";

/** @import { Analysis } from "./analysis.js" */

/** @type {Record<string, string>} the button that each key presses */
const KEYS = {
  home: "to-start",
  arrowleft: "back",
  b: "back",
  arrowright: "forward",
  f: "forward",
  end: "to-end",
  p: "pass",
  u: "undo",
  n: "restart",
  e: "edit",
};

/** @param {import("./explorer.js").Explorer} explorer */
export function connectControls(explorer) {
  const editor = new Editor((reading) => explorer.begin(reading));
  /** @type {Record<string, (analysis: Analysis) => unknown>} */
  const actions = {
    "to-start": (analysis) => analysis.goTo(analysis.tree.root),
    back: (analysis) => analysis.goTo(analysis.tree.here.parent),
    forward: (analysis) => analysis.goTo(analysis.tree.here.children[0]),
    "to-end": (analysis) => analysis.goTo(analysis.tree.line().at(-1)),
    pass: (analysis) => analysis.tree.game.has_passes && analysis.play("pass"),
    undo: (analysis) => analysis.undo(),
    nudge: (analysis) =>
      analysis.isPaused ? analysis.goTo(analysis.tree.here, false) : analysis.resume(true),
    promote: (analysis) => analysis.promote(),
    remove: (analysis) => analysis.remove(),
    "play-out": (analysis) => analysis.followBestLine(Infinity, true),
    restart: () => explorer.restart(),
    edit: (analysis) => editor.open(analysis),
    share: () => copy(location.href, "the link to this game"),
    "copy-game": (analysis) => copy(gameText(analysis), "this line of the game"),
  };
  for (const [id, action] of Object.entries(actions)) {
    byId(id).onclick = ({ detail }) => {
      if (explorer.analysis && !(id === "remove" && detail > 1)) action(explorer.analysis);
    };
  }

  document.onkeydown = (event) => {
    const { target, repeat } = event;
    const key = event.key.toLowerCase();
    if (
      !explorer.analysis ||
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey
    )
      return;
    // In a menu, a field or a dialog, the keys are its own.
    if (target instanceof Element && target.closest("select, input, dialog[open]")) return;
    if (repeat && !["back", "forward"].includes(KEYS[key])) return;
    if (key === "arrowdown" && target === document.body) focusBoard();
    else if (key === "h") explorer.settings.nextMeasure();
    else if (Object.hasOwn(KEYS, key)) byId(KEYS[key]).click();
    else return;
    event.preventDefault();
  };
}

/**
 * As this page and `plybase review` read it. The moves alone might fit another game too.
 * @param {Analysis} analysis
 */
function gameText({ tree }) {
  const { game, root } = tree;
  const moves = transcriptOf(
    tree
      .line()
      .slice(1)
      .map(({ move }) => move),
  );
  const start = tree.beginsAtStart && moves ? {} : { board: root.board, to_move: root.toMove };
  return JSON.stringify({ game: keyOf(game), ...start, moves });
}

/** @type {(text: string, what: string) => Promise<void>} */
async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    problem.show(`Copied ${what}.`);
  } catch {
    problem.show(`Copy ${what}: ${text}`);
  }
}
