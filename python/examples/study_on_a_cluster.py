"""Spreads a study over Dask's workers. Give a scheduler's address, or it starts a local cluster."""

import sys

from dask.distributed import Client

import krida

SHARDS = 8


def study(game: krida.Game, shard: tuple[int, int] | None = None) -> krida.Result:
    return krida.compare(game, all_rulesets=True, games=400, seed=7, shard=shard, threads=1)


if __name__ == "__main__":
    game = krida.load("caturvimsati")
    with Client(*sys.argv[1:], dashboard_address=None) as client:  # type: ignore[no-untyped-call]
        futures = [client.submit(study, game, (i, SHARDS)) for i in range(1, SHARDS + 1)]
        merged = krida.merge(client.gather(futures))
    print(merged.frame()[["label", "games", "metrics.Moves.mean"]])
    print("It equals the study run whole:", merged == study(game))
