"""A general game system: it runs board games straight from descriptions in Ludii's language.

>>> import krida
>>> position = krida.load("tic-tac-toe").start()
>>> position.play("B2")
>>> position.mover, position.history
(2, ['B2'])
>>> krida.solve(position)["value"]
'draw'

`krida.pettingzoo` and `krida.openspiel` adapt any game to those libraries.
"""

from ._analysis import bench, diff, perft, solve, think, why
from ._authoring import check, explain, export, format, sheet
from ._error import Error
from ._loading import Rules, Source, find, games, load, loads, read
from ._native import VERSION, Batch, Game, Move, Position, Reading
from ._result import Result
from ._studies import Agent, compare, ladder, merge, reconstruct, simulate, verify

__version__ = VERSION

__all__ = [
    "Agent",
    "Batch",
    "Error",
    "Game",
    "Move",
    "Position",
    "Reading",
    "Result",
    "Rules",
    "Source",
    "bench",
    "check",
    "compare",
    "diff",
    "explain",
    "export",
    "find",
    "format",
    "games",
    "ladder",
    "load",
    "loads",
    "merge",
    "perft",
    "read",
    "reconstruct",
    "sheet",
    "simulate",
    "solve",
    "think",
    "verify",
    "why",
]
