#!/usr/bin/env python3
"""Puts each puzzle of `plybase sample` to a model, and prints the replies as a policy to grade."""

import json
import sys


def reply(prompt: str) -> str:
    """A stand-in for a language model."""
    return "The middle is always good." if prompt.count(".") % 5 == 0 else "4"


for line in sys.stdin:
    puzzle = json.loads(line)
    prompt = (f"This is {puzzle['title']}. {puzzle['description']}\n{puzzle['text']}\n"
              "Which column wins? Give just its number.")
    print(json.dumps({"board": puzzle["board"], "to_move": puzzle["to_move"], "move": reply(prompt)}))
