"""The rules files with moving pieces, a start or aims for each side, played naively."""

import random

import reference
from graphs import graph_of


def graph_of_rules(rules):
    """A side is the tuple of its cells, the oldest first. Each board ends in a slash and the side."""
    plain = reference.Game({key: value for key, value in rules.items() if key not in ("first_lines", "then")})
    width, cells, then = plain.width, plain.width * plain.height, rules.get("then")
    lines = [plain.lines | {frozenset(map(plain.cell, line)) for line in rules.get(key, [])}
             for key in ("first_lines", "second_lines")]
    links = [set(map(plain.cell, link)) for link in rules.get("links", [])]

    def name(cell):
        return chr(ord("a") + cell % width) + str(cell // width + 1)

    def is_step(one, other):
        across, down = abs(one % width - other % width), abs(one // width - other // width)
        return {one, other} in links or {"slide": across + down == 1, "king": max(across, down) == 1,
                                         "jump": True}[then]

    def board(sides, mover):
        digits = ["0"] * cells
        for side, own in enumerate(sides):
            for age, cell in enumerate(own):
                digits[cell] = str(side + 1 + (2 * age if then == "vanish" else 0))
        return f"{''.join(digits)}/{mover + 1}"

    def moves(sides, mover):
        own = sides[mover]
        free = [cell for cell in range(cells) if cell not in {*sides[0], *sides[1], *plain.blocked}]
        if rules.get("falls"):
            free = [cell for cell in free if not set(range(cell + width, cells, width)) & set(free)]
        if len(own) < rules.get("pieces", cells):
            return {name(to): (*own, to) for to in free}
        if then == "vanish":
            return {name(to): (*own[1:], to) for to in free}
        return {f"{name(cell)}-{name(to)}": tuple(to if one == cell else one for one in own)
                for cell in own for to in free if is_step(cell, to)}

    start = rules.get("start", "")
    waiting = [(tuple(tuple(start.index(digit) if then == "vanish" else cell
                            for digit, cell in sorted(zip(start, range(cells))) if digit in own)
                      for own in ("1357", "2468")), 0)]
    found = {}
    for sides, mover in waiting:
        if board(sides, mover) in found:
            continue
        line = found[board(sides, mover)] = {"board": board(sides, mover), "to_move": mover + 1}
        for_mover = 1 - 2 * mover
        if any(one <= set(sides[1 - mover]) for one in lines[1 - mover]):
            line["result"] = for_mover if rules.get("misere") else -for_mover
        elif not (legal := moves(sides, mover)):
            line["result"] = (
                -for_mover if then else {"draw": 0, "first": 1, "second": -1}[rules.get("full", "draw")]
            )
        else:
            after = {move: ((own, sides[1]) if mover == 0 else (sides[0], own), 1 - mover)
                     for move, own in legal.items()}
            line["moves"] = {move: board(*state) for move, state in after.items()}
            waiting += after.values()
    return graph_of(*found.values())


def random_rules(seed):
    """On a board of five or six cells, so that a solver with fractions can follow."""
    rng = random.Random(seed)
    width, height = rng.choice([(3, 2), (2, 3), (5, 1)])
    names = [column + str(row + 1) for row in range(height) for column in "abcde"[:width]]
    then = rng.choice([None, "slide", "king", "jump", "vanish"])
    rules = {"name": "mine", "width": width, "height": height, "lines": [rng.sample(names, 2)]}
    if then == "vanish" or rng.random() < 0.3 and len(names) == 6:
        rules["blocked"] = names[5:]
    open_cells = len(names) - len(rules.get("blocked", []))
    optional = {
        "k": 2,
        "misere": True,
        "first_lines": [rng.sample(names, 2)],
        "second_lines": [rng.sample(names, 2)],
        "start": "".join(rng.sample([rng.choice("12"), *"0" * (open_cells - 1)], open_cells)).ljust(
            len(names), "0"
        ),
    }
    optional |= {None: {"falls": True}, "slide": {"links": [rng.sample(names, 2)]}}.get(then, {})
    rules |= {"pieces": 2, "then": then} if then else {"full": rng.choice(["first", "second"])}
    rules |= {key: value for key, value in optional.items() if rng.random() < 0.35}
    if rules.get("falls"):
        rules.pop("start", None)
    return rules
