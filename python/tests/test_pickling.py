import multiprocessing
import pickle
import shutil

import pytest

import krida


def sent(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("name", ["chess", "backgammon", "dominoes", "backgammon-match"])
@pytest.mark.parametrize("moves", [0, 25])
def test_a_position_comes_back_with_its_past_and_its_future(name, moves, wander):
    position = wander(krida.load(name).start(), moves)
    position.reseed()
    if position.num_draws:
        position.redraw(0, position.ways(0)[-1][0])
    copy = sent(wander(position, moves // 5))
    assert (copy.history, copy.view(1), copy.key) == (
        position.history,
        position.view(1),
        position.key,
    )
    assert sent(position.moves()) == copy.moves()
    assert wander(copy, 40).transcript == wander(position, 40).transcript


def test_a_game_brings_its_base_and_its_evidence(tmp_path, fixtures):
    shutil.copy(fixtures / "three.game", tmp_path)
    shutil.copy(fixtures / "three-v1.evidence", tmp_path / "three.evidence")
    (tmp_path / "mine.game").write_text('(extends "three.game" "Mine")')
    game = krida.load(tmp_path / "mine.game", options="Board/3x3")
    verdicts = krida.verify(game, all_readings=True, budget=2000)
    shutil.rmtree(tmp_path)
    assert (sent(game).name, len(sent(game).readings())) == ("Mine", 2)
    assert krida.verify(sent(game), all_readings=True, budget=2000) == verdicts


def test_a_game_brings_what_it_uses_of_a_library(tmp_path, fixtures):
    text = (fixtures / "three.game").read_text()
    (tmp_path / "Three.lud").write_text(text.replace("(is Line 3)", '("Row")'))
    (tmp_path / "Row.def").write_text('(define "Row" (is Line "Length"))')
    (tmp_path / "Length.def").write_text('(define "Length" 3)')
    (tmp_path / "Other.def").write_text('(define "Unused" 4)')
    game = krida.load("ludii:Three", ludii=tmp_path)
    shutil.rmtree(tmp_path)
    assert sent(game).fingerprint == game.fingerprint
    assert b"Unused" not in pickle.dumps(game)


def test_a_pickle_of_version_1_opens(fixtures):
    position = pickle.loads((fixtures / "lanes-pickle-v1.txt").read_bytes())
    assert (position.game.name, len(position.history)) == (
        krida.load(fixtures / "lanes.game").name,
        2,
    )


def test_a_result_keeps_its_report():
    result = krida.compare("tic-tac-toe", games=2)
    assert (sent(result), sent(result).html) == (result, result.html)


def part(reading, shard):
    return krida.reconstruct(reading, budget=1000, shard=shard)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes_share_a_study(method, fixtures):
    reading = krida.find(fixtures / "lost.game")
    whole = part(reading, None)
    with multiprocessing.get_context(method).Pool(2) as pool:
        shards = pool.starmap(part, [(reading, (1, 2)), (reading, (2, 2))])
    assert krida.merge(shards) == whole
    with pytest.raises(krida.Error, match="shard 2 of 2 is missing"):
        krida.merge(shards[:1])
