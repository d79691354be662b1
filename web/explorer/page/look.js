/**
 * @typedef {object} Look How a game is drawn and spoken of.
 * @property {string} style the board's CSS class
 * @property {[string, string]} players
 * @property {number} hottest the score that gets the strongest colour
 */

/**
 * @param {import("./source.js").Game} game
 * @returns {Look}
 */
export function lookOf({ game, width, height, rules }) {
  if (!rules && game.startsWith("othello")) {
    return { style: "othello", players: ["Black", "White"], hottest: width * height };
  }
  const style = (rules ? rules.falls : game.startsWith("connect")) ? "connect4" : "lines";
  return { style, players: ["O", "X"], hottest: 1 };
}
