/** @import { Game, Reading } from "./source.js" */

/** A position, as one line of play reaches it. */
export class TreeNode {
  /** @type {TreeNode[]} the first goes on with the line, and the others begin variations */
  children = [];

  /**
   * @param {string} board
   * @param {number} toMove
   * @param {TreeNode} [parent]
   * @param {string} move the one that led here
   * @param {boolean} isPass
   */
  constructor(board, toMove, parent, move = "", isPass = false) {
    this.board = board;
    this.toMove = toMove;
    this.parent = parent;
    this.move = move;
    this.isPass = isPass;
    /** @type {number} of that move, as players count, without passes */
    this.number = parent ? parent.number + Number(!isPass) : 0;
  }

  /** From the root to here. */
  path() {
    /** @type {TreeNode[]} */
    const nodes = [this];
    for (let node = this.parent; node; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** From here to the end of the line. */
  onward() {
    /** @type {TreeNode[]} */
    const nodes = [this];
    for (let node = this.children[0]; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }
}

/** A game with its variations, and the place in it that is shown. */
export class GameTree {
  /** Grows whenever moves come, go or change places. */
  revision = 0;

  /**
   * @param {Game} game
   * @param {string} board
   * @param {number} toMove
   */
  constructor(game, board, toMove) {
    this.game = game;
    this.root = new TreeNode(board, toMove);
    this.here = this.root;
  }

  /** @param {Reading} reading */
  static of(reading) {
    const start = reading.steps[0] ?? reading;
    const tree = new GameTree(reading, start.board, start.to_move);
    tree.here = tree.addLine(tree.root, reading).at(-1) ?? tree.root;
    return tree;
  }

  get beginsAtStart() {
    return this.root.board === this.game.start_board && this.root.toMove === 1;
  }

  /** The whole line that the place shown is on. */
  line() {
    return [...this.here.path(), ...this.here.onward().slice(1)];
  }

  /** The main line from the root, and then each variation from its first move. */
  lines() {
    const lines = [this.root.onward()];
    for (const line of lines) {
      for (const node of line) lines.push(...node.children.slice(1).map((child) => child.onward()));
    }
    return lines;
  }

  get isInVariation() {
    return this.here.path().some((node) => node.parent && node.parent.children[0] !== node);
  }

  /**
   * Another move than the line's own begins a variation.
   * @param {TreeNode} parent
   * @param {{move: string, next_board: string, next_to_move: number}} played
   */
  add(parent, { move, next_board, next_to_move }) {
    const known = parent.children.find((child) => child.move === move);
    if (known) return known;
    const isPass = this.game.has_passes && move === "pass";
    const child = new TreeNode(next_board, next_to_move, parent, move, isPass);
    parent.children.push(child);
    this.revision++;
    return child;
  }

  /**
   * @param {TreeNode} from
   * @param {Reading} reading of moves that begin there
   */
  addLine(from, reading) {
    let node = from;
    return reading.steps.map(({ move }, index) => {
      const { board, to_move } = reading.steps[index + 1] ?? reading;
      return (node = this.add(node, { move, next_board: board, next_to_move: to_move }));
    });
  }

  /** Makes the line that is shown the main one. */
  promote() {
    for (const node of this.here.path()) {
      node.parent?.children.sort((one, other) => Number(other === node) - Number(one === node));
    }
    this.revision++;
  }

  /** Removes the move that led here, with all that follows it. */
  remove() {
    const { parent } = this.here;
    if (!parent) return;
    parent.children.splice(parent.children.indexOf(this.here), 1);
    this.here = parent;
    this.revision++;
  }
}

/**
 * Moves as the library reads them. A user's game may have blanks in their names.
 * @param {string[]} moves
 */
export function transcriptOf(moves) {
  return moves.every((move) => /^[\w:-]+$/.test(move)) ? moves.join(" ") : JSON.stringify(moves);
}
