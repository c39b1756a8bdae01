"""Help with writing a description."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._loading import Rules, Source, position_of, reading_of
from ._native import Position
from ._result import Progress, Result, result

if TYPE_CHECKING:
    from typing_extensions import Unpack


def check(
    game: Source,
    *,
    all_readings: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Rules],
) -> Result:
    """Lists a description's errors and warnings, as `diagnostics`. `read` takes one as text.

    >>> check(krida.read('(game "Empty")'))["failed"]
    ['<text>']
    """
    return result(_native.check(reading_of(game, rules), all_readings, locals()))


def format(text: str, *, name: str = "<text>") -> str:
    """Lays a description out in the one standard way. Errors call it `name`."""
    return _native.format(name, text)


def export(game: Source, **rules: Unpack[Rules]) -> str:
    """A game or a variant as the text of one plain file that Ludii can load."""
    return _native.export(reading_of(game, rules))


def sheet(start: Position | Source, /, **rules: Unpack[Rules]) -> str:
    """A sheet of the rules, with a diagram of each piece's moves, as one page of HTML."""
    return _native.sheet(position_of(start, rules))


def explain(name: str) -> Result:
    """Explains a ludeme, a type, a topic of the language or the code of an error."""
    return result(_native.explain(name))
