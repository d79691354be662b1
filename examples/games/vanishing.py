"""Tic-tac-toe in which a side's fourth piece takes its oldest off, so positions come again.

Run it to grade an agent that never gives a win away, and still may never win.
"""

import plybase

#: Each side's cells, oldest first, and who moves.
State = tuple[tuple[str, ...], tuple[str, ...], int]
CELLS = [column + row for row in "123" for column in "abc"]
LINES = [{CELLS[first + i * step] for i in range(3)}
         for first, step in [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)]]


class Vanishing:
    name = "my-vanishing"

    def start(self) -> State:
        return (), (), 1

    def to_move(self, state: State) -> int:
        return state[2]

    def moves(self, state: State) -> dict[str, State]:
        first, second, player = state
        if self.result(state):
            return {}
        return {cell: ((*first[-2:], cell), second, 2) if player == 1 else (first, (*second[-2:], cell), 1)
                for cell in CELLS if cell not in first + second}

    def result(self, state: State) -> int:
        return (set(state[0]) in LINES) - (set(state[1]) in LINES)


if __name__ == "__main__":
    db = plybase.solve(Vanishing())
    print(db.lookup())

    def dawdler(state: State) -> str:
        return db.lookup(state).best[-1]

    print(db.grade(Vanishing(), dawdler))
