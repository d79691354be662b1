import { byId, element } from "./dom.js";
import { lookOf } from "./look.js";
import { forFirstPlayer, formatValue, heatColour } from "./values.js";
import { chancesText, outcomeText } from "./wording.js";

/** @import { Values } from "./tablebase.js" */
/** @import { Measure } from "./values.js" */

/**
 * Shows the position's values and the table of its moves.
 * @param {import("./line.js").Line} line
 * @param {import("./tablebase.js").Move[]} playable the moves that the user may make now
 * @param {(move: string) => void} onMove
 */
export function showValues(line, playable, onMove) {
  const { position } = line;
  const { players, hottest } = lookOf(line.game);

  /** @type {(values: Values, measure: Measure) => string} */
  const text = (values, measure) =>
    formatValue(forFirstPlayer(values, measure, position.to_move), measure);

  /** @type {(values: Values, measure: Measure) => HTMLElement} */
  const heatCell = (values, measure) => {
    const chip = element("span", {}, text(values, measure));
    chip.style.background = heatColour(forFirstPlayer(values, measure, position.to_move), hottest);
    return element("td", {}, chip);
  };

  byId("values-title").textContent = `Values for the first player (${players[0]})`;
  byId("score").textContent = text(position, "score");
  byId("outcome").textContent = outcomeText(line);
  byId("random-score").textContent = text(position, "random_score");
  byId("chances").textContent = chancesText(line);

  const rows = position.moves.map((move) => {
    const button = element(
      "button",
      { type: "button", "aria-disabled": String(!playable.includes(move)) },
      move.is_best ? `${move.move} ★` : move.move,
    );
    button.onclick = () => onMove(move.move);
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, button),
      heatCell(move, "score"),
      element("td", {}, String(move.distance ?? "?")),
      heatCell(move, "random_score"),
    );
  });
  byId("moves").replaceChildren(...rows);
  byId("move-table").hidden = rows.length === 0;
}
