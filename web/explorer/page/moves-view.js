// The numbered list of moves, with its variations.

import { byId, element } from "./dom.js";
import { MARKS, judge } from "./judgement.js";
import { moveText, sideName } from "./wording.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { GameTree, TreeNode } from "./game-tree.js" */

export class MovesView {
  #list = byId("transcript");
  /** @type {Map<TreeNode, HTMLElement>} they stay while they can, so that no click or focus is lost */
  #buttons = new Map();
  /** @type {{tree?: GameTree, revision?: number, here?: TreeNode}} */
  #shown = {};

  /** @param {Analysis} analysis */
  show(analysis) {
    const { tree, settings } = analysis;
    const { game, root, here, revision } = tree;
    if (tree !== this.#shown.tree || revision !== this.#shown.revision) {
      const { scrollTop } = this.#list;
      this.#buttons.clear();
      this.#list.dataset.ground = game.look.ground;
      const [first] = root.children;
      const none = element("p", { class: "note" }, "No moves yet.");
      this.#list.replaceChildren(...(first ? this.#line(analysis, first) : [none]));
      const lengths = [...this.#buttons.values()].map(
        ({ textContent }) => textContent?.length ?? 0,
      );
      this.#list.style.setProperty(
        "--letters",
        String(lengths.reduce((one, other) => Math.max(one, other), 2)),
      );
      this.#list.scrollTop = scrollTop;
    }
    for (const [node, button] of this.#buttons) {
      const { kind, text } = settings.measure ? judge(analysis, node) : { kind: "sound", text: "" };
      const name = `${sideName(game, node.parent?.toMove ?? 1)}'s ${moveText(game, node.move)}`;
      button.className = kind;
      button.dataset.mark = MARKS[/** @type {keyof MARKS} */ (kind)];
      button.title = button.ariaLabel =
        `${node.isPass ? "" : `Move ${node.number}: `}${name} ${text}`.trim();
      button.setAttribute("aria-current", String(node === here));
    }
    if (here !== this.#shown.here) this.#scrollTo(this.#buttons.get(here));
    this.#shown = { tree, revision, here };
  }

  /**
   * Each variation stands after the move that it departs from.
   * @type {(analysis: Analysis, first: TreeNode) => HTMLElement[]}
   */
  #line(analysis, first) {
    return first.onward().flatMap((node) => {
      const button = element("button", { type: "button" }, moveText(analysis.tree.game, node.move));
      button.dataset.number = node.isPass ? "" : String(node.number);
      button.dataset.side = String(node.parent?.toMove);
      button.onclick = () => analysis.goTo(node);
      this.#buttons.set(node, button);
      const [main, ...others] = node.parent?.children ?? [];
      const variations = (main === node ? others : []).map((other) =>
        element(
          "div",
          { class: "variation", role: "group", "aria-label": "Variation" },
          ...this.#line(analysis, other),
        ),
      );
      return [button, ...variations];
    });
  }

  /** @param {HTMLElement | undefined} button the list scrolls only if none of it is in view */
  #scrollTo(button) {
    const list = this.#list;
    const top = button ? button.offsetTop - list.scrollTop : -Infinity;
    const height = button?.offsetHeight ?? 0;
    if (top + height > 0 && top < list.clientHeight - height / 2) return;
    list.scrollTop = button ? button.offsetTop - (list.clientHeight - height) / 2 : 0;
  }
}
