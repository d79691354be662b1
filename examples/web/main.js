// Connect Four against an opponent of any strength. You are red, and begin.

import { open } from "plybase";

const find = (/** @type {string} */ id) =>
  /** @type {HTMLInputElement} */ (document.getElementById(id));
const opening = open();
const game = "connect4";
/** @type {string[]} */
let moves = [];
let turn = new AbortController();

const cells = Array.from({ length: 42 }, (_, index) => {
  const cell = document.createElement("button");
  cell.name = "abcdefg"[index % 7] + (Math.floor(index / 7) + 1);
  cell.ariaLabel = `Column ${(index % 7) + 1}`;
  return cell;
});
find("board").append(...cells);

/** @param {Error} error */
function report(error) {
  if (error.name !== "AbortError") find("status").textContent = error.message;
}

/** @param {string[]} played */
async function goOn(played) {
  turn.abort();
  const { signal } = (turn = new AbortController());
  moves = played;
  const db = await opening;
  // This solves nothing, so the board is drawn at once.
  const now = await db.lookup({ game, moves, values: "none", signal });
  const isMyTurn = now.status !== "over" && now.to_move === 1;
  cells.forEach((cell, index) => {
    cell.dataset.piece = now.board[index];
    cell.className = now.ending_line?.includes(cell.name) ? "ending" : "";
    const drop = now.moves.find(({ action }) => action === index % 7);
    // The second click of a double click would answer the opponent's reply.
    cell.onclick = ({ detail }) =>
      isMyTurn && drop && detail < 2 && goOn([...played, drop.move]).catch(report);
  });
  find("hint").disabled = !isMyTurn;
  const ending = !now.ending_line
    ? "A draw."
    : now.to_move === 2
      ? "You have won."
      : "You have lost.";
  find("status").textContent =
    now.status === "over" ? ending : isMyTurn ? "Your move." : "Thinking…";
  if (isMyTurn || now.status === "over") return;

  const slips = 1 - find("strength").valueAsNumber / 10;
  const reply = await db.choose({
    game,
    moves,
    player: slips > 0 ? `slips:${slips}` : "quickest",
    signal,
  });
  await goOn([...played, reply.move]);
}

async function hint() {
  const { move, score, distance } = await (
    await opening
  ).choose({ game, moves, signal: turn.signal });
  cells.find(({ name }) => name === move)?.classList.add("hint");
  const result = score === 0 ? "draws" : `${score === 1 ? "wins" : "loses"} in ${distance} moves`;
  find("status").textContent = `The green cell is best, and ${result}.`;
}

find("hint").onclick = () => hint().catch(report);
find("restart").onclick = () => goOn([]).catch(report);
goOn([]).catch(report);
