"""Exact answers for small board games: tic-tac-toe, Othello, Connect Four and any of your own.

>>> import plybase
>>> with plybase.open() as db:
...     db.lookup("010200000").best
['b2', 'a1']

A board is one digit a cell, row by row from the top left: 0 empty, 1 the first player, 2 the second.
An action is the column from 0 where pieces fall, and otherwise ``row * width + column``; in Othello
the pass is ``width * height``. Values are for the side to move.
"""

from . import adapters
from ._agent import Agent
from ._answer import Answer, Estimate, Move
from ._build import build
from ._check_rules import Departure, check_rules
from ._database import Database, open, solve
from ._errors import DamagedFileError, Error, FileError, InputError, LimitError, Note
from ._game import Game
from ._native import library as _library
from ._own_game import OwnGame
from ._reports import Grade
from ._table import Table

__version__: str = _library.plybase_version().decode()
__all__ = ["Agent", "Answer", "DamagedFileError", "Database", "Departure", "Error", "Estimate", "FileError",
           "Game", "Grade", "InputError", "LimitError", "Move", "Note", "OwnGame", "Table", "adapters",
           "build", "check_rules", "open", "solve"]

for _name in set(__all__) - {"Agent", "adapters"}:
    globals()[_name].__module__ = __name__
