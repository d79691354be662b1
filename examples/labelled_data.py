#!/usr/bin/env python3
"""Saves random positions with their exact labels as a .npz file, for supervised learning."""

import argparse

import numpy as np

import plybase

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--game", default="othello")
parser.add_argument("--count", type=int, default=10_000)
parser.add_argument("--pieces", help="such as 16-41 (default: any number)")
parser.add_argument("--values", choices=["score", "minimax", "all"])
parser.add_argument("--distinct", action="store_true", help="no position twice, nor a symmetric one")
parser.add_argument("-o", "--output", default="positions.npz")
options = parser.parse_args()

with plybase.open() as db:
    data = db.sample(options.game, options.count, seed=1, by="stage", pieces=options.pieces,
                     values=options.values, distinct=options.distinct)
np.savez_compressed(options.output, **data)
print(data)
