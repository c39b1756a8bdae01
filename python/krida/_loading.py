"""Finding and loading descriptions."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from . import _native
from ._native import Game, Position, Reading

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path: TypeAlias = str | os.PathLike[str]

Source: TypeAlias = Game | Reading | Path
"""A game, a reading, or whatever `load` takes."""


class Rules(TypedDict, total=False):
    """The keywords that choose a version of a game, and where it begins.

    Attributes:
        options: Items of its options, each as `Heading/Item`.
        ruleset: The name of a ruleset, or any part of it that no other has.
        ludii: Your `Ludii.jar`, or a folder of its files. The default is `$KRIDA_LUDII`.
        turn_limit: It is drawn after this many turns for each player. The default is 1,250.
        move_limit: It is drawn after this many moves in all. The default is 10,000.
        position: Start rules in place of its own, as in `(place "Soldier1" {"A1"})`.
        mover: The player who moves first.
        phase: The phase that every player begins in.
    """

    options: str | Iterable[str]
    ruleset: str | None
    ludii: Path | None
    turn_limit: int | None
    move_limit: int | None
    position: str | None
    mover: int | None
    phase: str | None


def load(game: Path, **rules: Unpack[Rules]) -> Game:
    """Loads a file; or else the shipped game of that name; or else Ludii's.

    `ludii:NAME` looks only in Ludii's library. `Rules` has the keywords.

    >>> load("caturvimsati", options=["Board/3x12"]).observation_shape[1:]
    (3, 12)
    """
    return find(game, **rules).load()


def loads(text: str | bytes, *, name: str = "<text>", **rules: Unpack[Rules]) -> Game:
    """Loads a description from its text. Errors call it `name`.

    >>> loads('(extends "tic-tac-toe" "Mine")').num_actions
    10
    """
    return read(text, name=name, **rules).load()


def find(game: Path, **rules: Unpack[Rules]) -> Reading:
    """Finds what `load` would load. That may have mistakes or gaps, for `check` or `reconstruct`."""
    return _native.find(os.fspath(game), _complete(rules))


def read(text: str | bytes, *, name: str = "<text>", **rules: Unpack[Rules]) -> Reading:
    """Like `find`, for the text of a description."""
    return _native.read(name, text.encode() if isinstance(text, str) else text, _complete(rules))


def games(ludii: Path | None = None) -> list[str]:
    """The names of the shipped games, and then of those in your copy of Ludii."""
    return _native.games(_complete({"ludii": ludii}))


def reading_of(source: Source, rules: Rules) -> Reading:
    if not isinstance(source, Game | Reading):
        return find(source, **rules)
    _refuse(rules, source)
    return source.reading if isinstance(source, Game) else source


def game_of(source: Source, rules: Rules) -> Game:
    reading = reading_of(source, rules)
    return source if isinstance(source, Game) else reading.load()


def position_of(source: Position | Source, rules: Rules, seed: int = 0) -> Position:
    if not isinstance(source, Position):
        return game_of(source, rules).start(seed)
    _refuse(rules, source)
    return source


def several(given: object) -> list[Any]:
    """One item stands for a list of it, so that a text is never taken for its letters."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _refuse(rules: Rules, source: object) -> None:
    for keyword in rules:
        raise TypeError(f"unexpected keyword argument {keyword!r} for {source!r}")


def _complete(rules: Rules) -> dict[str, Any]:
    known = dict.fromkeys(Rules.__annotations__)
    for keyword in rules.keys() - known.keys():
        raise TypeError(f"unexpected keyword argument {keyword!r}")
    ludii = rules.get("ludii") or os.environ.get("KRIDA_LUDII") or None
    return {**known, **rules, "options": several(rules.get("options") or []), "ludii": ludii}
