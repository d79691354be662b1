// The value through the line shown, with the first player's wins above the middle.

import { byId, svg, write } from "./dom.js";
import { seenBy } from "./evaluator.js";
import { judge } from "./judgement.js";
import { sideName } from "./wording.js";

/** So that the first moves do not fill the whole width. */
const LEAST_MOVES = 9;

/** @param {import("./analysis.js").Analysis} analysis */
export function showGraph(analysis) {
  const { tree, evaluator } = analysis;
  const line = tree.line();
  const scores = line.map((node) => {
    const { score } = evaluator.of(node);
    return score === undefined ? undefined : seenBy(1, node, score);
  });
  const most = Math.max(1, ...scores.map((score) => Math.abs(score ?? 0)));
  const heights = scores.map((score) => (score === undefined ? undefined : -score / most));
  const width = Math.max(line.length, LEAST_MOVES + 1);

  const shapes = line.flatMap((node, x) => {
    const [before, y] = [heights[x - 1], heights[x]];
    if (y === undefined) {
      const kind = evaluator.of(node).isHardToJudge ? "hard" : "waiting";
      return svg("rect", { class: kind, x: x - 0.5, y: -1.2, width: 1, height: 2.4 });
    }
    if (before === undefined) return [];
    const area = svg("polygon", {
      class: "area",
      points: `${x - 1},0 ${x - 1},${before} ${x},${y} ${x},0`,
    });
    return [area, svg("line", { class: "value", x1: x - 1, y1: before, x2: x, y2: y })];
  });
  const points = line.flatMap((node, x) => {
    const y = heights[x];
    const kind = `point ${judge(analysis, node).kind}`;
    return y === undefined ? [] : svg("line", { class: kind, x1: x, y1: y, x2: x + 0.001, y2: y });
  });
  const here = line.indexOf(tree.here);
  const plot = byId("plot");
  plot.setAttribute("viewBox", `-0.5 -1.2 ${width} 2.4`);
  plot.replaceChildren(
    svg("line", { class: "middle", x1: -0.5, y1: 0, x2: width, y2: 0 }),
    ...shapes,
    svg("line", { class: "here", x1: here, y1: -1.2, x2: here, y2: 1.2 }),
    ...points,
  );
  plot.onclick = ({ clientX }) => {
    const box = plot.getBoundingClientRect();
    analysis.goTo(line[Math.floor((width * (clientX - box.left)) / box.width)]);
  };
  const margin = tree.game.max_score > 1 ? ` by ${most}` : "";
  write("graph-top", `${sideName(tree.game, 1)} wins${margin}`);
  write("graph-bottom", `${sideName(tree.game, 2)} wins${margin}`);
}
