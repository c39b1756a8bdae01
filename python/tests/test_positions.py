import copy
import xml.etree.ElementTree

import numpy as np
import pytest

import krida


def test_a_game_is_played_by_text_by_move_and_by_action():
    position = krida.load("tic-tac-toe").start()
    position.play("a1 B1")
    position.play(next(move for move in position.moves() if move.text == "A2"))
    position.apply_action(np.int64(4))
    assert (position.ranks, position.returns, position.mover) == (None, None, 1)
    position.play(6)
    assert position.history == ["A1", "B1", "A2", "B2", "A3"]
    assert (position.ranks, position.returns) == ([1, 2], [1, -1])
    assert position.legal_actions() == position.moves() == []
    assert position.undo()
    position.play("C3")
    assert position.history[-2:] == ["B2", "C3"]


def test_a_move_names_its_sites():
    game = krida.load("chess")
    move = next(move for move in game.start().moves() if str(move) == "G1-F3")
    assert (game.sites[move.source], game.sites[move.target]) == ("G1", "F3")


@pytest.mark.parametrize("illegal", ["B2", "A1 B2", "Z9", "", "[3]", 4, 99, -1])
def test_an_illegal_move_changes_nothing(illegal):
    position = krida.load("tic-tac-toe").start()
    position.play("B2")
    with pytest.raises(krida.Error):
        position.play(illegal)
    assert (position.history, position.mover, len(position.moves())) == (["B2"], 2, 8)


def test_a_throw_is_undone_with_the_illegal_move_that_follows_it():
    position = krida.load("backgammon").start(seed=1)
    before = position.transcript
    with pytest.raises(krida.Error):
        position.play("[6,6] A1-A1")
    assert position.transcript == before != ["[6,6]"]


def test_a_mistake_has_its_place():
    text = '(game "G" (players 2)\n  (equipment {(board (sqare 3))}) (rules (play (move Pass))))'
    with pytest.raises(krida.Error, match=r"^mine:2:23: .*sqare") as caught:
        krida.loads(text, name="mine")
    assert (caught.value.file, caught.value.line, caught.value.column) == ("mine", 2, 23)
    assert "square" in str(caught.value)
    assert "(sqare 3)" in caught.value.report
    assert copy.deepcopy(caught.value).diagnostics == caught.value.diagnostics


def test_a_file_is_read_however_it_was_saved(tmp_path, fixtures):
    text = (fixtures / "three.game").read_text()
    (tmp_path / "é.game").write_text(text, encoding="utf-16", newline="\r\n")
    assert krida.load(tmp_path / "é.game").fingerprint == krida.loads("\ufeff" + text).fingerprint


def test_keywords_choose_the_rules():
    game = krida.load("caturvimsati", options="Board/3x12", mover=2, move_limit=1)
    position = game.start()
    assert (len(game.sites), position.mover, game.options[0]["chosen"]) == (36, 2, "3x12")
    position.play(position.moves()[0])
    assert position.ranks == [1.5, 1.5]
    with pytest.raises(TypeError, match="'option'"):
        krida.load("caturvimsati", option="Board/3x12")
    with pytest.raises(TypeError, match="'ruleset'"):
        krida.simulate(game, ruleset="Summary")


def test_a_seed_repeats_the_throws_and_none_gives_new_ones(wander):
    game = krida.load("backgammon")
    played = [tuple(wander(game.start(seed), 30).transcript) for seed in (1, 1, None, None)]
    assert played[0] == played[1]
    assert len(set(played)) == 3


def test_a_copy_goes_its_own_way(wander):
    position = wander(krida.load("backgammon").start(0), 10)
    same, other = copy.deepcopy(position), position.copy()
    other.reseed(5)
    assert wander(same, 20).transcript != wander(other, 20).transcript
    assert position.moves_played == 10
    assert wander(position, 20).transcript == same.transcript


def test_an_observation_has_named_planes_and_no_secrets(fixtures):
    game = krida.load(fixtures / "spies.game")
    spy, decoy = game.start(), game.start()
    spy.play("Spy@A1")
    decoy.play("Decoy@A1")
    assert spy.observation(1).shape == game.observation_shape
    assert spy.observation(1)[game.observation_names.index("Spy1"), 0, 0] == 1
    assert (spy.observation(2) == decoy.observation(2)).all()
    assert spy.view(2) == decoy.view(2)
    with pytest.raises(krida.Error, match="no player 3"):
        spy.observation(3)


def test_a_position_shows_as_a_board():
    position = krida.load("caturvimsati").start()
    assert xml.etree.ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")
    assert "┼" in str(position)
    assert "\x1b" not in str(position)
