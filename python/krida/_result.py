"""What an analysis found."""

from __future__ import annotations

import html
import json
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    import pandas

    from ._native import _Found

Progress: TypeAlias = Callable[[int, int, str], object]
"""Is told now and then how many are done, of how many, and what they are. It may raise to stop."""

# The lists, one within another, whose items are the rows of each kind of result.
_ROWS = {
    "check": ["diagnostics"],
    "compare": ["readings"],
    "explain": ["ludemes"],
    "ladder": ["readings", "rungs"],
    "reconstruct": ["candidates"],
    "verify": ["readings", "claims"],
    "why": ["reasons"],
}

_BY_PLAYER = {"agents", "chances", "win_rates", "wins"}


class Result(dict[str, Any]):
    """A dictionary like the program's JSON. It shows as its report in a notebook.

    Attributes:
        kind: The analysis that it comes from, or `shard`.
        html: The report as one page, for `compare`, `ladder`, `verify` and `reconstruct`.
        csv: Their table for a spreadsheet.
    """

    __module__ = "krida"

    kind: str
    html: str | None
    csv: str | None

    def rows(self) -> list[dict[str, Any]]:
        """A flat record for each reading, claim, rung, candidate or diagnostic; or else just one.

        Any library of data frames takes these. Inner keys are joined by dots, as in
        `metrics.Moves.mean`, and what there is for each player is numbered, as in `wins.1`.
        Each of `options` is a column too.
        """
        records = [dict(self)]
        for depth, key in enumerate(_ROWS.get(self.kind, [])):
            records = [
                {**{name: it for name, it in record.items() if depth and name != key}, **item}
                for record in records
                for item in record[key]
            ]
        return [dict(_flattened(record)) for record in records]

    def frame(self) -> pandas.DataFrame:
        """The `rows` as a data frame. It needs pandas."""
        import pandas

        return pandas.DataFrame(self.rows())

    def _repr_html_(self) -> str | None:
        if self.html is None:
            return None
        # A frame keeps the report's styles and the notebook's apart.
        style = "width: 100%; height: 40em; border: 0; resize: vertical"
        page = html.escape(self.html)
        return f'<iframe sandbox title="Report" style="{style}" srcdoc="{page}"></iframe>'


def result(found: _Found) -> Result:
    made = Result(json.loads(found["json"]))
    made.kind, made.html, made.csv = found["kind"], found["html"], found["csv"]
    return made


def _flattened(record: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if key in _BY_PLAYER and isinstance(value, list):
            value = dict(enumerate(value, 1))
        elif key == "options":
            value = dict(choice.split("/", 1) for choice in value)
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
