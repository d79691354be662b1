"""Notakto: both sides mark crosses, a board with three in a row is dead, and the last to move loses.

Run it to solve one and two boards into notakto.sqlite.
"""

import plybase

#: The boards, and who moves. A dead board is empty, since its crosses no longer matter.
State = tuple[tuple[str, ...], int]
LINES = [slice(first, first + 2 * step + 1, step)
         for first, step in [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)]]


class Notakto:
    def __init__(self, boards: int = 2) -> None:
        self.name = f"notakto-{boards}"
        self.boards = boards

    def start(self) -> State:
        return ("." * 9,) * self.boards, 1

    def to_move(self, state: State) -> int:
        return state[1]

    def moves(self, state: State) -> dict[str, State]:
        boards, player = state
        return {f"{at + 1}{'abc'[cell % 3]}{cell // 3 + 1}":
                (boards[:at] + (marked(board, cell),) + boards[at + 1:], 3 - player)
                for at, board in enumerate(boards) for cell, mark in enumerate(board) if mark == "."}

    def result(self, state: State) -> int:
        return 1 if state[1] == 1 else -1

    def text(self, state: State) -> str:
        return "\n".join(" ".join(board[row:row + 3] or "###" for board in state[0]) for row in (0, 3, 6))


def marked(board: str, cell: int) -> str:
    board = board[:cell] + "x" + board[cell + 1:]
    return "" if any(board[line] == "xxx" for line in LINES) else board


if __name__ == "__main__":
    with plybase.open(plybase.build(Notakto(1), Notakto(2), output="notakto.sqlite")) as db:
        for name in db.games:
            print(db.lookup(game=name))
