// Draws a game's look as SVG, in widths of a cell. The colours are in board.css.

import { svg } from "./dom.js";

/** @import { Look, Spot } from "./source.js" */
/** @typedef {Look["cells"][number]} Cell */
/** @typedef {{from: Spot, at: Spot, kind: string}} Arrow */

/**
 * The part of the plane that the picture takes.
 * @param {Look} look
 * @param {boolean} hasLabels
 */
export function frameOf(look, hasLabels) {
  const [width, height] = look.size;
  const letter = Math.min(0.42, Math.max(0.15, 0.04 * Math.max(width, height)));
  const rim = look.ground === "hexagons" ? 0.26 : 0.06;
  const room = (/** @type {string} */ side) =>
    rim + (hasLabels && labelsOf(look).some(({ place }) => place === side) ? 1.5 * letter : 0);
  const [left, top] = [room("left"), room("above")];
  return {
    x: -left,
    y: -top,
    width: width + left + rim,
    height: height + top + room("below"),
    letter,
    rim,
  };
}

/**
 * @param {Look} look
 * @returns {Look["labels"]}
 */
function labelsOf({ picks_column, columns, labels }) {
  if (!picks_column) return labels;
  return columns.map((_, x) => ({ text: String(x + 1), at: [x + 0.5, 0], place: "above" }));
}

/**
 * @param {Look} look
 * @param {number[]} contents
 * @param {{hasLabels?: boolean, arrows?: Arrow[]}} extras
 */
export function boardPicture(look, contents, { hasLabels = false, arrows = [] } = {}) {
  const { x, y, width, height, letter, rim } = frameOf(look, hasLabels);
  const labels = (hasLabels ? labelsOf(look) : []).map(({ text, at, place }) => {
    const away = rim + 0.7 * letter;
    const [across, down] = { above: [0, -away], left: [-away, 0], below: [0, away] }[place];
    return words(text, [at[0] + across, at[1] + down], letter, "coordinate");
  });
  const [links, dots] = [false, true].map((isDot) =>
    look.strokes
      .filter(({ from, to }) => isDot === (from[0] === to[0] && from[1] === to[1]))
      .map(({ from, to, side }) =>
        stroke(from, to, isDot ? "dot" : side ? `edge side-${side}` : "link"),
      ),
  );
  const atCell = (/** @type {(cell: Cell, index: number) => Element[]} */ draw) =>
    look.cells.map((cell, index) =>
      svg("g", { transform: `translate(${cell.x + 0.5} ${cell.y + 0.5})` }, ...draw(cell, index)),
    );
  const pieces = atCell((cell, index) => content(look, cell, contents[index]));
  pieces.forEach((group, index) => group.setAttribute("data-index", String(index)));
  return svg(
    "svg",
    {
      class: `picture ${look.ground}`,
      viewBox: `${x} ${y} ${width} ${height}`,
      "aria-hidden": "true",
    },
    svg("rect", {
      class: "ground",
      x: -0.04,
      y: -0.04,
      width: look.size[0] + 0.08,
      height: look.size[1] + 0.08,
    }),
    ...look.strokes.flatMap(({ from, to, side }) => (side ? stroke(from, to, "rim") : [])),
    ...links,
    ...atCell((cell) => (cell.shape ? [] : [ground(look, cell)])),
    ...pieces,
    ...dots,
    ...labels,
    ...arrows.map(arrow),
  );
}

/** @type {(look: Look, cell: Cell) => Element} */
function ground(look, { x, y, blocked }) {
  const shade = blocked ? "tile blocked" : (x + y) % 2 === 1 ? "tile odd" : "tile";
  if (look.ground === "hexagons") {
    const [side, tip] = [0.5 / Math.sqrt(3), 1 / Math.sqrt(3)];
    const points = `0,${tip} .5,${side} .5,${-side} 0,${-tip} -.5,${-side} -.5,${side}`;
    return svg("polygon", { class: shade, points });
  }
  if (look.ground === "rack") return svg("circle", { class: shade, r: 0.42 });
  if (look.ground === "points" && !blocked) return svg("circle", { class: shade, r: 0.07 });
  return svg("rect", { class: shade, x: -0.5, y: -0.5, width: 1, height: 1 });
}

/** @type {(look: Look, cell: Cell, held: number) => Element[]} */
function content(look, { shape }, held) {
  const side = 2 - (held % 2);
  switch (shape) {
    case "pit":
    case "store": {
      const height = shape === "store" ? 1.84 : 0.84;
      const hollow = svg("rect", {
        class: "pit",
        x: -0.42,
        y: -height / 2,
        width: 0.84,
        height,
        rx: 0.42,
      });
      return [
        hollow,
        ...seeds(held),
        words(String(held), [0, 0], 0.28, held ? "count" : "count none"),
      ];
    }
    case "line_across":
      return [stroke([-0.5, 0], [0.5, 0], held ? "drawn" : "undrawn")];
    case "line_down":
      return [stroke([0, -0.5], [0, 0.5], held ? "drawn" : "undrawn")];
    case "box": {
      const box = svg("rect", {
        class: `box side-${side}`,
        x: -0.46,
        y: -0.46,
        width: 0.92,
        height: 0.92,
      });
      return held ? [box, words(look.sides[side - 1].name, [0, 0], 0.4, "owner")] : [];
    }
    case "heap":
      return Array.from({ length: held }, (_, cx) =>
        svg("circle", { class: "object", cx, r: 0.38 }),
      );
    default: {
      const age = words(String(Math.ceil(held / 2)), [0.37, 0.37], 0.17, "age");
      return held ? [piece(look, side), ...(look.shows_ages ? [age] : [])] : [];
    }
  }
}

/**
 * Around the origin.
 * @param {Look} look
 * @param {number} side
 */
export function piece(look, side) {
  const kind = look.ground === "rack" ? `counter side-${side}` : look.sides[side - 1].piece;
  const radius = look.ground === "rack" || look.ground === "felt" ? 0.41 : 0.36;
  if (kind !== "ring" && kind !== "cross")
    return svg("circle", { class: `piece ${kind}`, r: radius });
  const isOnToken = look.ground === "points";
  const reach = isOnToken ? 0.14 : 0.24;
  const mark =
    kind === "ring"
      ? svg("circle", { r: 1.15 * reach })
      : svg("path", {
          d: `M${-reach} ${-reach}L${reach} ${reach}M${-reach} ${reach}L${reach} ${-reach}`,
        });
  const token = isOnToken ? [svg("circle", { class: "token", r: 0.31 })] : [];
  return svg("g", { class: `piece ${kind}` }, ...token, mark);
}

/** @param {number} count */
function seeds(count) {
  const shown = Math.min(count, 14);
  return Array.from({ length: shown }, (_, index) => {
    const angle = (2 * Math.PI * (index + 0.5)) / shown;
    return svg("circle", {
      class: "seed",
      cx: 0.29 * Math.sin(angle),
      cy: 0.29 * Math.cos(angle),
      r: 0.06,
    });
  });
}

/** @type {(from: Spot, to: Spot, kind: string) => Element} */
function stroke([x1, y1], [x2, y2], kind) {
  return svg("line", { class: kind, x1, y1, x2, y2 });
}

/**
 * Scaled down from a usual size, since browsers set tiny fonts badly.
 * @type {(text: string, at: Spot, size: number, kind: string) => Element}
 */
function words(text, [x, y], size, kind) {
  return svg(
    "text",
    { class: kind, y: 7, transform: `translate(${x} ${y}) scale(${size / 20})` },
    text,
  );
}

/** @param {Arrow} given */
function arrow({ from, at, kind }) {
  const [across, down] = [at[0] - from[0], at[1] - from[1]];
  const tip = Math.hypot(across, down) - 0.14;
  const neck = tip - 0.22;
  return svg("polygon", {
    class: `arrow ${kind}`,
    points: `.3,.045 ${neck},.045 ${neck},.13 ${tip},0 ${neck},-.13 ${neck},-.045 .3,-.045`,
    transform: `translate(${from}) rotate(${(180 * Math.atan2(down, across)) / Math.PI})`,
  });
}

/**
 * A game of placements has a digit for each cell as its board.
 * @param {{board: string, contents?: number[]}} position
 */
export function contentsOf({ board, contents }) {
  return contents ?? [...board].map(Number);
}
