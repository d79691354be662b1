"""Games as graphs for the tests, and a naive solver of them that shares nothing with the product.

A graph is a dict from each board to its line of a graph file. The first is the start.
"""

import itertools
import json
import random
from fractions import Fraction
from pathlib import Path

from programs import ROOT, build

DARE = ROOT / "examples/games/dare.jsonl"


def graph_of(*positions):
    return {position["board"]: position for position in positions}


def text_of(name, graph, **header):
    return "".join(json.dumps(line) + "\n" for line in [{"name": name, **header}, *graph.values()])


def built(graph, name="g", *words, output="plybase.sqlite"):
    Path(f"{name}.jsonl").write_text(text_of(name, graph))
    return build(Path(output), f"{name}.jsonl", *words)


def dare():
    return graph_of(*map(json.loads, DARE.read_text().splitlines()[1:]))


def random_graph(seed, size):
    """With cycles, extra turns, margins, moves to the same place and places with no way out."""
    rng = random.Random(seed)
    ends, most = rng.choice([0.1, 0.3]), rng.choice([1, 3, 50])
    graph = {}
    for number in range(size):
        position = graph[f"p{number}"] = {"board": f"p{number}", "to_move": rng.choice([1, 2])}
        if number > 0 and rng.random() < ends:
            position["result"] = rng.randint(-most, most)
        else:
            position["moves"] = {
                name: f"p{rng.randrange(size)}" for name in rng.sample("abcde", rng.randint(1, 3))
            }
    return reachable(graph)


def reachable(graph):
    order = [next(iter(graph))]
    for board in order:
        order += dict.fromkeys(child for child in children(graph, board) if child not in order)
    return {board: graph[board] for board in order}


def children(graph, board):
    return list(graph[board].get("moves", {}).values())


def side(graph, board):
    return graph[board].get("to_move", 1)


def view(graph, board):
    return 1 if side(graph, board) == 1 else -1


def minimax(graph):
    """The first player's score and each board's distance, by looking as far ahead as there are boards."""
    scores = {board: position.get("result", 0) for board, position in graph.items()}
    for _ in graph:
        scores = {board: (max if side(graph, board) == 1 else min)(map(scores.get, children(graph, board)),
                                                                   default=score)
                  for board, score in scores.items()}
    distances = {board: float("inf") if children(graph, board) else 0 for board in graph}
    for _ in graph:
        distances = {
            board: 1
            + (min if scores[board] * view(graph, board) > 0 else max)(
                (distances[child] for child in children(graph, board) if scores[child] == scores[board]),
                default=-1,
            )
            for board in graph
        }
    return scores, {board: None if length == float("inf") else length for board, length in distances.items()}


def uniform(graph, board):
    return {name: Fraction(1, len(graph[board]["moves"])) for name in graph[board]["moves"]}


def outcomes(graph, chances=uniform):
    """The first player's chances to win, draw and lose, and the mean score, by exact Gaussian elimination."""
    steps = {board: [(graph[board]["moves"][name], Fraction(chance))
                     for name, chance in chances(graph, board).items() if chance]
             for board in graph if children(graph, board)}
    can_end = set(graph) - set(steps)
    for _ in graph:
        can_end |= {board for board in steps if any(child in can_end for child, _ in steps[board])}
    rows = {}
    for board in graph:
        result = graph[board].get("result", 0)
        rows[board] = {
            "win": Fraction(result > 0),
            "draw": Fraction(result == 0),
            "loss": Fraction(result < 0),
            "score": Fraction(result),
        }
        if board in steps and board in can_end:
            rows[board] = {}
            for child, chance in steps[board]:
                rows[board][(child,)] = rows[board].get((child,), 0) + chance
    for board, row in rows.items():
        stays = row.pop((board,), 0)
        row.update({term: factor / (1 - stays) for term, factor in row.items()})
        for other in rows.values():
            if share := other.pop((board,), 0):
                other.update({term: other.get(term, 0) + share * factor for term, factor in row.items()})
    return {
        board: [row.get(name, 0) for name in ("win", "draw", "loss", "score")] for board, row in rows.items()
    }


def values(graph):
    """The six values of each board, for its side to move."""
    scores, distances = minimax(graph)
    found = {}
    for board, (win, draw, loss, score) in outcomes(graph).items():
        chances = (win, draw, loss) if side(graph, board) == 1 else (loss, draw, win)
        found[board] = [scores[board] * view(graph, board), distances[board], *map(float, chances),
                        float(score * view(graph, board))]
    return found


def move_values(graph, known, board, name):
    child = graph[board]["moves"][name]
    score, distance, win, draw, loss, mean = known[child]
    distance = None if distance is None else distance + 1
    if side(graph, child) == side(graph, board):
        return [score, distance, win, draw, loss, mean]
    return [-score, distance, loss, draw, win, -mean]


def best_response(graph, policy, seat):
    """The agent's least chance to win less its chance to lose, over every fixed choice of replies."""
    theirs = [board for board in graph if children(graph, board) and side(graph, board) != seat]
    leads = []
    for choice in itertools.product(*(graph[board]["moves"] for board in theirs)):
        replies = dict(zip(theirs, choice))
        win, _, loss, _ = outcomes(graph, lambda _, board: {replies[board]: 1} if board in replies
                                   else policy[board])[next(iter(graph))]
        leads.append((win - loss) * (1 if seat == 1 else -1))
    return min(leads)


def of_reference(game):
    """A built-in game's graph, from the reference's rules. Its boards end in the side."""
    def position(board, to_move):
        line = {"board": f"{board}/{to_move}", "to_move": to_move}
        if moves := game.moves(board, to_move):
            return line | {"moves": {move: f"{after}/{3 - to_move}" for move, after in moves.items()}}
        return line | {"result": game.values(board, to_move).score * (1 if to_move == 1 else -1)}
    return graph_of(position(*game.start()), *(position(*one) for one in game.positions()))
