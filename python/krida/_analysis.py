"""The analyses of one position, or of two games. A game stands for its start."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._loading import Rules, Source, game_of, position_of
from ._native import Move, Position
from ._result import Progress, Result, result

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    start: Position | Source,
    /,
    *,
    budget: int = 5_000_000,
    memory: int = 1024,
    threads: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Rules],
) -> Result:
    """Finds who wins a two-player game with best play, or the solution of a puzzle.

    A position is solved for the throw that it has, and a game before its first.

    Args:
        budget: How many distinct positions to list at most.
        memory: The most that the search may hold, in mebibytes.
    """
    return result(_native.solve(position_of(start, rules), isinstance(start, Position), locals()))


def diff(
    game: Source,
    other: Source,
    *,
    budget: int | None = None,
    memory: int = 1024,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """Finds the shortest game in which two descriptions or readings differ.

    Args:
        budget: How many distinct positions to compare at most. The default takes a few seconds.
        memory: The most that the search may hold, in mebibytes.
    """
    return result(_native.diff(game_of(game, {}), game_of(other, {}), locals()))


def why(position: Position, move: Move | str) -> Result:
    """Says why a move is legal and what it changes, or else what rules it out."""
    return result(_native.why(position, str(move)))


def think(
    position: Position, agent: str = "auto", *, seed: int = 0, threads: int | None = None
) -> Result:
    """Asks one of krida's agents for a move, and plays nothing.

    The answer has the move's `text`, its `action`, its index as `move`, its `value` for the mover
    from 0 to 1, and the `line` that is expected.
    """
    return result(_native.think(position, agent, seed, {"threads": threads, "progress": None}))


def perft(
    start: Position | Source,
    depth: int,
    /,
    *,
    turns: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Rules],
) -> Result:
    """Counts the sequences of moves, or of whole `turns`, of each length up to `depth`.

    >>> perft("chess", 3)["counts"]
    [20, 400, 8902]
    """
    return result(_native.perft(position_of(start, rules), depth, turns, locals()))


def bench(
    game: Source, *, seconds: float = 3, seed: int = 0, threads: int = 1, **rules: Unpack[Rules]
) -> Result:
    """Measures the speed of random playouts."""
    work = {"threads": threads, "progress": None}
    return result(_native.bench(game_of(game, rules), seconds, seed, work))
