"""A naive solver on strings and exact fractions, written from the rules' descriptions alone.

It shares nothing with the product: no bitboards, no symmetry, not even the language.
"""

import re
from collections import namedtuple
from fractions import Fraction
from functools import cache
from itertools import product

VALUE_NAMES = "score distance random_win random_draw random_loss random_score".split()
Values = namedtuple("Values", VALUE_NAMES)
DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def rules_of_name(name):
    base, *options = name.replace("tictactoe", "mnk-3x3-3").split("+")
    family, width, height, length = re.match(r"(\w+)-(\d+)x(\d+)-?(\d*)", base).groups()
    if family.startswith("connect"):
        family, length, options = "connect", family.removeprefix("connect"), [*options, "falls"]
    return dict(name=name, family=family, width=int(width), height=int(height), k=int(length or 0),
                **dict.fromkeys(options, True))


class Game:
    def __init__(self, name):
        """From a game's name, or the object of a rules file."""
        rules = name if isinstance(name, dict) else rules_of_name(name)
        self.name, self.width, self.height = rules["name"], rules["width"], rules["height"]
        self.family = rules.get("family", "mnk")
        self.options = [key for key, value in rules.items() if value is True]
        self.blocked = {self.cell(name) for name in rules.get("blocked", [])}
        self.lines = {*self.runs(rules.get("k", 0)),
                      *(frozenset(map(self.cell, line)) for line in rules.get("lines", []))}
        self.moves = cache(self.moves)
        self.values = cache(self.values)

    def cell(self, name):
        return (int(name[1:]) - 1) * self.width + ord(name[0]) - ord("a")

    def runs(self, length):
        for x, y, (dx, dy) in product(range(self.width), range(self.height), DIRECTIONS):
            run = {(x + i * dx, y + i * dy) for i in range(length)}
            if "wrap" in self.options:
                run = {(x % self.width, y if "falls" in self.options else y % self.height) for x, y in run}
            if len(run) == length > 0 and all(0 <= x < self.width and 0 <= y < self.height for x, y in run):
                yield frozenset(y * self.width + x for x, y in run)

    def start(self):
        cells = ["0"] * (self.width * self.height)
        if self.family == "othello":
            at = (self.height // 2 - 1) * self.width + self.width // 2 - 1
            rows = ("22", "11") if "parallel" in self.options else ("21", "12")
            cells[at:at + 2], cells[at + self.width:at + self.width + 2] = rows
        return "".join(cells), 1

    def ray(self, cell, dx, dy):
        x, y = cell % self.width + dx, cell // self.width + dy
        while 0 <= x < self.width and 0 <= y < self.height:
            yield y * self.width + x
            x, y = x + dx, y + dy

    def has_line(self, board, side):
        held = {cell for cell, piece in enumerate(board) if piece == str(side)}
        return any(line <= held for line in self.lines)

    @cache
    def rays(self, cell):
        """Those long enough to hold a run and the disc that closes it."""
        return [cells for way in DIRECTIONS if len(cells := list(self.ray(cell, *way))) > 1]

    def flips(self, board, side, cell):
        own, other = str(side), str(3 - side)
        for cells in self.rays(cell):
            if board[cells[0]] == other:
                rest = "".join([board[i] for i in cells]).lstrip(other)
                if rest.startswith(own):
                    yield from cells[:len(cells) - len(rest)]

    def placements(self, board, side):
        found = {}
        if self.family != "othello" and self.has_line(board, 3 - side):
            return found
        free = [i for i, piece in enumerate(board) if piece == "0" and i not in self.blocked]
        for cell in free:
            changed = list(self.flips(board, side, cell)) if self.family == "othello" else []
            floats = "falls" in self.options and any(i in free for i in self.ray(cell, 0, 1))
            if not floats and (changed or self.family != "othello"):
                name = chr(ord("a") + cell % self.width) + str(cell // self.width + 1)
                after = list(board)
                for i in cell, *changed:
                    after[i] = str(side)
                found[name] = "".join(after)
        return found

    def moves(self, board, side):
        """The next board of each legal move, in the order of the cells."""
        found = self.placements(board, side)
        if not found and self.family == "othello" and self.placements(board, 3 - side):
            return {"pass": board}
        return found

    def status(self, board, side):
        moves = self.moves(board, side)
        return "over" if not moves else "pass" if "pass" in moves else "playing"

    def final_score(self, board, side):
        if self.family != "othello":
            return self.has_line(board, 3 - side) * (1 if "misere" in self.options else -1)
        lead = board.count(str(side)) - board.count(str(3 - side))
        if "tournament" in self.options and lead:
            lead += board.count("0") if lead > 0 else -board.count("0")
        return -lead if "misere" in self.options else lead

    def move_values(self, board, side):
        found = {}
        for move, after in self.moves(board, side).items():
            reply = self.values(after, 3 - side)
            found[move] = Values(-reply.score, reply.distance + (move != "pass"), reply.random_loss,
                                 reply.random_draw, reply.random_win, -reply.random_score)
        return found

    def values(self, board, side):
        moves = list(self.move_values(board, side).values())
        if not moves:
            score = self.final_score(board, side)
            return Values(score, 0, *map(Fraction, (score > 0, score == 0, score < 0, score)))
        score = max(move.score for move in moves)
        distance = (min if score > 0 else max)(m.distance for m in moves if m.score == score)
        means = (sum(move[i] for move in moves) / len(moves) for i in range(2, 6))
        return Values(score, distance, *means)

    def best_first(self, board, side):
        def order(item):
            values = item[1]
            distance = values.distance if values.score > 0 else -values.distance
            return -values.score, distance, -values.random_score
        return dict(sorted(self.move_values(board, side).items(), key=order))

    @cache
    def positions(self):
        found, waiting = {self.start()}, [self.start()]
        while waiting:
            board, side = waiting.pop()
            for after in self.moves(board, side).values():
                if (after, 3 - side) not in found:
                    found.add((after, 3 - side))
                    waiting.append((after, 3 - side))
        return sorted(found)

    def replay(self, moves, position=None):
        board, side = position or self.start()
        for move in moves:
            board, side = self.moves(board, side)[move], 3 - side
        return board, side


game = cache(Game)


def differences(found, expected, chances=1e-12, score=1e-12):
    """The names of the values in the mapping `found` that are not as expected."""
    allowed = 0, 0, chances, chances, chances, score
    return [name for name, value, most in zip(VALUE_NAMES, expected, allowed)
            if not abs(float(found[name]) - float(value)) <= most]
