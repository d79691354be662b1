import { byId, element } from "./dom.js";
import { forFirstPlayer, formatValue, heatColour, isBest } from "./values.js";
import { chancesText, moveText, outcomeText, playersOf } from "./wording.js";

/** @import { Values } from "./source.js" */
/** @import { Measure } from "./values.js" */

/**
 * Shows the position's values and the table of its moves.
 * @param {import("./line.js").Line} line
 * @param {import("./source.js").Move[]} playable the moves that the user may make now
 * @param {(move: string) => void} onMove
 */
export function showValues(line, playable, onMove) {
  const { game, position } = line;
  byId("values-title").textContent = `Values for the first player (${playersOf(game)[0]})`;
  byId("move-table").hidden = !position?.moves.length;
  if (!position) {
    for (const id of ["score", "random-score"]) byId(id).textContent = "…";
    for (const id of ["outcome", "chances", "moves"]) byId(id).replaceChildren();
    return;
  }

  /** @type {(values: Values, measure: Measure) => string} */
  const text = (values, measure) => formatValue(values, measure, position.to_move);

  /** @type {(values: Values, measure: Measure) => HTMLElement} */
  const heatCell = (values, measure) => {
    const chip = element("span", {}, text(values, measure));
    chip.style.background = heatColour(forFirstPlayer(values, measure, position.to_move), game);
    return element("td", {}, chip);
  };

  byId("score").textContent = text(position, "score");
  byId("outcome").textContent = outcomeText(game, position);
  byId("random-score").textContent = text(position, "random_score");
  byId("chances").textContent = chancesText(game, position);

  // A row stays while values come in, so that a click or the focus is not lost.
  const table = /** @type {HTMLTableSectionElement} */ (byId("moves"));
  position.moves.forEach((move, index) => {
    const row = table.rows[index] ?? table.insertRow();
    if (row.cells.length === 0)
      row.append(element("th", { scope: "row" }, element("button", { type: "button" })));
    const button = /** @type {HTMLElement} */ (row.querySelector("button"));
    button.textContent = moveText(game, move.move) + (isBest(move, position) ? " ★" : "");
    button.setAttribute("aria-disabled", String(!playable.includes(move)));
    button.classList.toggle("played", move.move === line.here.move);
    button.onclick = (event) => {
      // The second click of a double click lands on the next position's table.
      if (event.detail < 2) onMove(move.move);
    };
    while (row.cells.length > 1) row.deleteCell(1);
    row.append(
      heatCell(move, "score"),
      element("td", {}, String(move.distance ?? "?")),
      heatCell(move, "random_score"),
    );
  });
}
