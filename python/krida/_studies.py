"""The analyses that play many games, or that can be shared out in shards.

Their arguments are named as the program's flags are, and each hands all of them on by name.
"""

from __future__ import annotations

import json
import os
import pathlib
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native
from ._loading import Path, Rules, Source, game_of, reading_of, several
from ._native import Move, Position, Reading
from ._result import Progress, Result, result

if TYPE_CHECKING:
    from typing_extensions import Unpack

Agent: TypeAlias = str | Callable[[Position], Move | str | int]
"""One of krida's, such as `"uct:200"`; a program, as `"run:COMMAND"`; or a function.

A function is given a copy of the position, and answers with a move, its text or its action.
In a game with secrets it should go by `Position.view` or `Position.observation`.
"""

# What a study's report need not tell, since it has no effect on the results or is told otherwise.
_UNTOLD = {"game", "sources", "rules", "progress", "shard", "threads"}


def simulate(
    game: Source,
    *,
    games: int | None = None,
    agents: Agent | Iterable[Agent] = "random",
    seed: int = 0,
    precision: float | None = None,
    examine_all: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Rules],
) -> Result:
    """Plays many games, and gives their statistics.

    Args:
        games: How many. The default is 1,000, or as many as `precision` takes.
        agents: One for all seats, or one for each.
        seed: The same seed gives the same games, on any number of threads.
        precision: Stop once every share is known to within this, such as 0.01.
        examine_all: Follow every game move by move, even in a long series between random agents.
        threads: The default is one for each core, or just one if an agent is a function.

    >>> simulate("tic-tac-toe", games=10, agents=lambda position: position.moves()[0])["wins"]
    [10, 0]
    """
    games, agents = _games(games, precision, 1000), several(agents)
    return result(_native.simulate(game_of(game, rules), locals()))


def compare(
    *sources: Source | Iterable[Source],
    all_readings: bool = False,
    all_rulesets: bool = False,
    games: int | None = None,
    agents: Agent | Iterable[Agent] = "random",
    seed: int = 0,
    precision: float | None = None,
    shard: tuple[int, int] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Rules],
) -> Result:
    """Sets the statistics of games or readings side by side, and tests their differences.

    Args:
        all_readings: Play every choice of the options that are still open.
        all_rulesets: Play every ruleset that can be played.
        shard: Play only the share `(i, n)`, counting from 1, for `merge`.

    The others are those of `simulate`.
    """
    games, agents = _games(games, precision, 1000), several(agents)
    arguments = dict(locals())
    readings = _readings_of(sources, rules)
    return result(_native.compare(readings, _with_command(compare, readings, arguments)))


def ladder(
    *sources: Source | Iterable[Source],
    agent: str = "auto:1",
    rungs: int = 7,
    all_readings: bool = False,
    all_rulesets: bool = False,
    games: int | None = None,
    seed: int = 0,
    precision: float | None = None,
    shard: tuple[int, int] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Rules],
) -> Result:
    """Shows how games change as their players grow stronger.

    Args:
        agent: The weakest. Each rung has twice the count or time of the last, or one more move of depth.
        rungs: How many strengths to play at.
        games: For each pairing. The default is 40.

    The others are those of `compare`.
    """
    games = _games(games, precision, 40)
    arguments = dict(locals())
    readings = _readings_of(sources, rules)
    return result(_native.ladder(readings, _with_command(ladder, readings, arguments)))


def verify(
    game: Source,
    *,
    all_readings: bool = False,
    evidence: Path | Iterable[Path] = (),
    rename: Mapping[str, str] | None = None,
    budget: int = 500_000,
    memory: int = 1024,
    seed: int = 0,
    shard: tuple[int, int] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Rules],
) -> Result:
    """Tests a game against the evidence of its sources.

    Args:
        all_readings: Test every choice of the options that are still open.
        evidence: Files, or shipped games, whose evidence is heard in place of the game's own.
        rename: Read pieces' names in the evidence as others, as in `{"Soldier": "Marker"}`.
        budget: How many positions, or moves, each search may examine.
        memory: The most that a search may hold, in mebibytes.
        shard: Test only the share `(i, n)` of all the readings, counting from 1, for `merge`.
    """
    evidence, rename = _paths(evidence), dict(rename or {})
    arguments, reading = dict(locals()), reading_of(game, rules)
    return result(_native.verify(reading, _with_command(verify, reading, arguments)))


def reconstruct(
    game: Source,
    *,
    evidence: Path | Iterable[Path] = (),
    witness: str | Iterable[str] = (),
    rename: Mapping[str, str] | None = None,
    donors: Path | Iterable[Path] = (),
    exclude: str | Iterable[str] = (),
    top: int = 5,
    budget: int = 16_000,
    seed: int = 0,
    shard: tuple[int, int] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Rules],
) -> Result:
    """Fills the gaps in a game's rules from other games, by its evidence.

    Each of the `candidates` has a `text`, which `loads` takes.

    Args:
        witness: Hear only the evidence that has one of these in its name.
        donors: Folders of descriptions to draw on, besides the shipped games and your Ludii.
        exclude: Games to take nothing from, nor from their variants.
        top: How many candidates to give.
        budget: How much work to do. A candidate that falls at once takes about one unit.

    The others are those of `verify`.
    """
    evidence, donors, rename = _paths(evidence), _paths(donors), dict(rename or {})
    witness, exclude = several(witness), several(exclude)
    arguments, reading = dict(locals()), reading_of(game, rules)
    return result(_native.reconstruct(reading, _with_command(reconstruct, reading, arguments)))


def merge(shards: Iterable[Mapping[str, Any] | Path]) -> Result:
    """Puts together every shard of one study, in any order: results, or the program's files.

    >>> halves = [compare("tic-tac-toe", games=40, shard=(i, 2)) for i in (1, 2)]
    >>> merge(halves) == compare("tic-tac-toe", games=40)
    True
    """
    files = [
        (f"shards[{index}]", json.dumps(shard).encode())
        if isinstance(shard, Mapping)
        else (os.fspath(shard), pathlib.Path(shard).read_bytes())
        for index, shard in enumerate(shards)
    ]
    return result(_native.merge(files))


def _games(games: int | None, precision: float | None, usual: int) -> int:
    if games is None:
        return usual if precision is None else 10**12
    if games < 1:
        raise ValueError(f"`games` has to be at least 1, not {games}")
    return games


def _readings_of(sources: Iterable[Source | Iterable[Source]], rules: Rules) -> list[Reading]:
    return [reading_of(it, rules) for source in sources for it in several(source)]


def _paths(given: Path | Iterable[Path]) -> list[str]:
    return [os.fspath(path) for path in several(given)]


def _with_command(
    study: Callable[..., Result], subject: object, arguments: dict[str, Any]
) -> dict[str, Any]:
    """Adds the call that repeats a study, for its report."""

    def told(value: object) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(told, value))}]"
        # An address would differ from one shard to the next.
        return getattr(value, "__name__", type(value).__name__) if callable(value) else repr(value)

    defaults = study.__kwdefaults__ or {}
    keywords = [
        f"{name}={told(value)}"
        for name, value in arguments.items()
        if name not in _UNTOLD and value not in (defaults[name], [defaults[name]], [], {})
    ]
    command = f"krida.{study.__name__}({', '.join([told(subject), *keywords])})"
    return {**arguments, "command": command}
