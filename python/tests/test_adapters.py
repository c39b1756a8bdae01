import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import cfr, exploitability, minimax
from pettingzoo.test import api_test, parallel_api_test, seed_test

import krida
import krida.openspiel
import krida.pettingzoo

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

THREE_PLAYERS = '(extends "tic-tac-toe" "Mine" (replace (players 2) (players 3)))'
NAMES = ["chess", "hex", "royal-game-of-ur", "dominoes", "rock-paper-scissors", "sudoku"]
GAMES = [*(krida.load(name, move_limit=300) for name in NAMES), krida.loads(THREE_PLAYERS)]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_pettingzoos_own_tests_pass(game):
    api_test(krida.pettingzoo.env(game), num_cycles=200)
    seed_test(lambda: krida.pettingzoo.env(game), num_cycles=50)
    parallel_api_test(krida.pettingzoo.parallel_env(game), num_cycles=50)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_openspiels_own_test_passes(game):
    pyspiel.random_sim_test(krida.openspiel.load(game), num_sims=2, serialize=False, verbose=False)


def test_an_agent_keeps_its_reward_through_a_swap():
    env = krida.pettingzoo.env("hex")
    env.reset()
    position = env.unwrapped.position
    for text in ("A1", "swap"):
        env.step(next(move.action for move in position.moves() if move.text == text))
    assert (env.agent_selection, position.mover) == ("player_1", 2)
    while not position.is_over:
        mover = env.agent_selection
        env.step(position.legal_actions()[0])
    assert env.rewards[mover] == 1


def test_a_round_is_played_whole_or_not_at_all():
    env = krida.pettingzoo.parallel_env("rock-paper-scissors")
    observations, _ = env.reset()
    actions = {agent: np.flatnonzero(it["action_mask"])[0] for agent, it in observations.items()}
    with pytest.raises(krida.Error):
        env.step({**actions, "player_2": actions["player_1"]})
    assert env.position.history == []
    env.step(actions)
    assert env.position.history == ["Rock@A1", "Rock@B1"]


def test_chance_nodes_decide_the_throw():
    state = krida.openspiel.load("backgammon").new_initial_state()
    assert state.chance_outcomes() == [(face, pytest.approx(1 / 6)) for face in range(6)]
    state.apply_action(5)
    child = state.child(0)
    assert (child.position.throw, child.current_player()) == ("[6,1]", 0)
    assert state.is_chance_node()
    assert str(pickle.loads(pickle.dumps(child))) == str(child)


def test_an_information_state_has_no_secrets_and_forgets_nothing(fixtures):
    game = krida.openspiel.load(fixtures / "spies.game")

    def after(*texts):
        state = game.new_initial_state()
        for text in texts:
            state.apply_action(state.string_to_action(text))
        return [state.information_state_string(player) for player in (0, 1)]

    spy, decoy = after("Spy@A1"), after("Decoy@A1")
    assert (spy[0] == decoy[0], spy[1] == decoy[1]) == (False, True)
    assert after("Spy@A1", "Spy@A2", "Spy@B1")[1] != after("Spy@B1", "Spy@A2", "Spy@A1")[1]


def test_cfr_finds_the_mixed_equilibrium_of_a_simultaneous_game():
    game = krida.openspiel.load("rock-paper-scissors", move_limit=1)
    solver = cfr.CFRSolver(game)
    for _ in range(10):
        solver.evaluate_and_update_policy()
    assert len(solver.average_policy().state_lookup) == 2
    assert exploitability.exploitability(game, solver.average_policy()) < 0.1


def test_a_game_is_loaded_by_name_for_openspiels_own_tools():
    game = pyspiel.load_game("krida(game=tic-tac-toe)")
    state = game.new_initial_state().child(4).child(1)
    assert minimax.alpha_beta_search(game, state)[0] == 1
    variant = krida.openspiel.load("caturvimsati", options=["Double Step/Never", "Board/3x12"])
    assert pyspiel.load_game(str(variant)).game.fingerprint == variant.game.fingerprint
    step = rl_environment.Environment(krida.openspiel.load("royal-game-of-ur")).reset()
    assert step.observations["legal_actions"][0]
