import { byId, element } from "./dom.js";
import { moveText, reviewText } from "./wording.js";

/**
 * Shows the moves of the line, each of which leads to the position that it was made in.
 * @param {import("./line.js").Line} line
 * @param {boolean} showsValues
 * @param {(at: number) => void} onPoint
 */
export function showMoves(line, showsValues, onPoint) {
  const list = byId("transcript");
  const labels = line.points.flatMap(({ move }) => (move ? moveText(line.game, move) : []));
  // The buttons stay while they can, so that a click or the focus is not lost.
  if (list.textContent !== labels.join(" ") || labels.length === 0) {
    const buttons = labels.flatMap((label) => [" ", element("button", { type: "button" }, label)]);
    list.replaceChildren(...(labels.length > 0 ? buttons.slice(1) : ["None yet"]));
  }
  list.querySelectorAll("button").forEach((button, at) => {
    const { before = 0, after = 0 } = (showsValues && line.scoresAround(at)) || {};
    button.className =
      Math.sign(after) < Math.sign(before) ? "blunder" : after < before ? "mistake" : "";
    button.title = `Move ${at + 1}${after < before ? `, which gave away ${before - after}` : ""}`;
    button.setAttribute("aria-current", String(at === line.at));
    button.onclick = () => onPoint(at);
  });
  byId("review").textContent = showsValues ? reviewText(line) : "";
}
