"""Kalah, a game with extra turns and margins. Run it to solve four houses with two seeds each."""

import plybase

#: The first player's houses and store, the second player's, and who moves.
State = tuple[tuple[int, ...], int]


class Kalah:
    description = (
        "Sow a house's seeds round the board. A last seed in your store gives another move, and one "
        "in an empty house of yours captures the house opposite."
    )

    def __init__(self, houses: int = 4, seeds: int = 2) -> None:
        self.name = f"my-kalah-{houses}x{seeds}"
        self.houses, self.seeds = houses, seeds

    def start(self) -> State:
        return ((self.seeds,) * self.houses + (0,)) * 2, 1

    def to_move(self, state: State) -> int:
        return state[1]

    def moves(self, state: State) -> dict[int, State]:
        pits, player = state
        if not any(pits[:self.houses]) or not any(pits[self.houses + 1:-1]):
            return {}
        first = 0 if player == 1 else self.houses + 1
        return {house + 1: self.sow(state, first, first + house)
                for house in range(self.houses) if pits[first + house]}

    def sow(self, state: State, first: int, at: int) -> State:
        pits, player = list(state[0]), state[1]
        store = first + self.houses
        other_store = (store + self.houses + 1) % len(pits)
        seeds, pits[at] = pits[at], 0
        while seeds:
            at = (at + 1) % len(pits)
            if at != other_store:
                pits[at] += 1
                seeds -= 1
        opposite = 2 * self.houses - at
        if first <= at < store and pits[at] == 1 and pits[opposite]:
            pits[store] += 1 + pits[opposite]
            pits[at] = pits[opposite] = 0
        return tuple(pits), player if at == store else 3 - player

    def result(self, state: State) -> int:
        return sum(state[0][:self.houses + 1]) - sum(state[0][self.houses + 1:])

    def text(self, state: State) -> str:
        pits = [f"{seeds:2}" for seeds in state[0]]
        return "\n".join(["   " + " ".join(pits[-2:self.houses:-1]),
                          pits[-1] + " " * (3 * self.houses + 1) + pits[self.houses],
                          "   " + " ".join(pits[:self.houses])])


if __name__ == "__main__":
    for move in plybase.solve(Kalah()).lookup().moves:
        print(f"House {move.move}: {move.score:+} in {move.distance} moves")
