"""Where pickles are opened. Stored ones name these functions."""

from functools import lru_cache

from ._native import Game, Reading, unpack


def reading(parcel: str) -> Reading:
    return unpack(parcel)


# A worker is often sent many positions of one game.
@lru_cache(maxsize=8)
def game(parcel: str) -> Game:
    return unpack(parcel).load()
