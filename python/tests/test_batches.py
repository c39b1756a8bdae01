import numpy as np
import pytest

import krida

GAMES = ["tic-tac-toe", "backgammon", "dominoes", "rock-paper-scissors", "hex"]


def arrays(batch):
    return [batch.observations, batch.masks, batch.movers, batch.rewards, batch.done]


@pytest.mark.parametrize("name", GAMES)
def test_each_row_is_its_position(name):
    game = krida.load(name)
    batch, ended = game.batch(3, seed=1), 0
    for _ in range(400):
        actions, before = batch.random_actions(), batch.position(0)
        assert (batch.observations[0] == before.observation()).all()
        assert list(np.flatnonzero(batch.masks[0])) == before.legal_actions()
        assert batch.movers[0] == before.seat_to_move
        batch.step(actions)
        before.apply_action(actions[0])
        assert batch.done[0] == before.is_over
        assert list(batch.rewards[0]) == (before.returns or [0] * game.players)
        assert batch.position(0).moves_played == (0 if before.is_over else before.moves_played)
        ended += batch.done.sum()
    assert ended > 0


def test_threads_change_nothing():
    game = krida.load("backgammon")
    one, two = game.batch(32, seed=3), game.batch(32, seed=3, threads=2)
    for _ in range(400):
        for batch in (one, two):
            batch.step(batch.random_actions())
    assert all(map(np.array_equal, arrays(one), arrays(two)))
    assert len({one.position(index).key for index in range(32)}) == 32


def test_an_array_that_is_kept_stays_as_it_was():
    batch = krida.load("tic-tac-toe").batch(4)
    kept = batch.observations
    assert kept is batch.observations
    batch.step([0, 1, 2, 3])
    assert (kept[:, 0].sum(), batch.observations[:, 0].sum()) == (0, 4)


@pytest.mark.parametrize(
    "actions", [[1, 1], [[1, 1, 1]], [1.0, 1.0, 1.0], [1, 1, 0], [1, 1, -1], [1, 1, 99], 1, "abc"]
)
def test_a_bad_step_changes_nothing(actions):
    batch = krida.load("tic-tac-toe").batch(3)
    batch.step(np.zeros(3, np.uint8))
    before = arrays(batch)
    with pytest.raises(krida.Error):
        batch.step(actions)
    assert all(map(np.array_equal, arrays(batch), before))


@pytest.mark.parametrize("arguments", [{"size": 0}, {"size": 10**12}, {"size": 1, "threads": 0}])
def test_a_batch_that_cannot_be_is_refused(arguments):
    with pytest.raises(krida.Error):
        krida.load("tic-tac-toe").batch(**arguments)
