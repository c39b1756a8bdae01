import html
import os
import signal
import threading
import time

import pytest

import krida


def first(position):
    return position.moves()[0]


def without_command(result):
    return {**result, "command": None}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            lambda: krida.simulate("backgammon", games=4, agents=["uct:5", "random"], seed=3),
            "simulate backgammon --games 4 --agent uct:5 --agent random --seed 3",
        ),
        (
            lambda: krida.compare("caturvimsati", all_rulesets=True, games=20),
            "compare caturvimsati --all-rulesets --games 20",
        ),
        (
            lambda: krida.ladder("tic-tac-toe", rungs=2, games=4),
            "ladder tic-tac-toe --rungs 2 --games 4",
        ),
        (lambda: krida.verify("caturvimsati", budget=500), "verify caturvimsati --budget 500"),
        (lambda: krida.solve("tic-tac-toe"), "solve tic-tac-toe"),
        (lambda: krida.diff("caturvimsati", "must-capture"), "diff caturvimsati must-capture"),
        (lambda: krida.perft("oware", 4), "perft oware 4"),
        (lambda: krida.check("chess"), "check chess"),
        (lambda: krida.explain("is Line"), "doc is Line"),
    ],
)
def test_a_result_is_the_programs_json(call, words, program):
    assert without_command(call()) == without_command(program(*words.split()))


def test_a_gap_is_filled_by_a_game_that_loads(fixtures):
    found = krida.reconstruct(fixtures / "lost.game", budget=2000)
    position = krida.loads(found["candidates"][0]["text"]).start()
    position.play("A1 A2 B1 B2 C1")
    assert position.ranks == [1, 2]
    assert len(found.rows()) == len(found["candidates"])


def test_results_are_rows(fixtures):
    frame = krida.compare(fixtures / "three.game", all_readings=True, games=10).frame()
    assert list(frame["options.Board"]) == ["3x3", "3x3", "4x4", "4x4"]
    assert (frame["wins.1"] + frame["wins.2"] + frame["draws"] == 10).all()
    assert frame["metrics.Moves.mean"].between(5, 16).all()
    verdicts = krida.verify(
        fixtures / "three.game", evidence=fixtures / "three-v1.evidence"
    ).frame()
    assert (verdicts["claim"].str.split(":").str[0] == verdicts["verdict"]).all()
    assert set(verdicts["options.Goal"]) == {"Make"}
    assert len(krida.ladder("tic-tac-toe", rungs=3, games=2).frame()) == 3
    assert krida.solve("tic-tac-toe").rows()[0]["value"] == "draw"


def test_a_report_shows_in_a_frame_of_its_own():
    comparison = krida.compare("tic-tac-toe", games=5, seed=2)
    shown = comparison._repr_html_()
    assert shown.startswith("<iframe sandbox ")
    assert html.unescape(shown.split('srcdoc="')[1].split('"')[0]) == comparison.html
    assert comparison["command"] == "krida.compare([krida.find('tic-tac-toe')], games=5, seed=2)"


def test_a_position_is_thought_about_and_explained():
    position = krida.load("tic-tac-toe").start()
    position.play("A1 B1 A2 B2")
    thought = krida.think(position, "alphabeta:4")
    assert (thought["text"], thought["value"]) == ("A3", 1)
    assert position.moves()[thought["move"]].action == thought["action"]
    assert not krida.why(position, "A1")["legal"]


def test_a_description_is_checked_laid_out_and_exported():
    assert krida.check(krida.read('(game "G" (playres 2))')).rows()[0]["line"] == 1
    assert krida.format('(extends   "chess" )') == '(extends "chess")\n'
    assert krida.loads(krida.export("must-capture")).name == "Must capture"
    assert "<svg" in krida.sheet("tic-tac-toe")


def test_a_function_may_answer_in_any_way():
    agents = [first, lambda it: first(it).text, lambda it: first(it).action]
    wins = [krida.simulate("tic-tac-toe", games=3, agents=agent)["wins"] for agent in agents]
    assert wins == [[3, 0]] * 3


def test_a_function_has_the_history_and_a_position_of_its_own():
    game = krida.load("backgammon", move_limit=30)

    def meddler(position):
        again = game.start()
        again.play(" ".join(position.transcript))
        assert (again.key, len(again.history)) == (position.key, position.moves_played)
        chosen = first(position)
        position.play(chosen)
        return chosen

    meddled = krida.simulate(game, games=5, agents=meddler, threads=2)
    assert meddled["agents"] == ["meddler", "meddler"]
    assert meddled["metrics"] == krida.simulate(game, games=5, agents=first)["metrics"]


@pytest.mark.parametrize(
    ("agent", "raised"),
    [
        (lambda _: 1 / 0, ZeroDivisionError),
        (lambda _: None, TypeError),
        (lambda _: "Z9", krida.Error),
        (lambda _: 99, krida.Error),
        ("clever", krida.Error),
        (3, TypeError),
    ],
)
@pytest.mark.parametrize("study", [krida.simulate, krida.compare])
def test_an_agents_failure_is_raised(study, agent, raised):
    with pytest.raises(raised):
        study("tic-tac-toe", agents=["random", agent], threads=2)


def test_progress_is_told_and_may_stop_the_work():
    def enough(done, total, unit):
        assert (total, unit) == (10**9, "games")
        if done > 0:
            raise StopIteration

    with pytest.raises(StopIteration):
        krida.simulate("chess", games=10**9, progress=enough)


# Each would run for hours.
@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize(
    "call",
    [
        lambda: krida.simulate("chess", games=10**9),
        lambda: krida.simulate("chess", agents="alphabeta:40"),
        lambda: krida.simulate("chess", games=10**9, agents=first),
        lambda: krida.compare("go", agents="uct:100000000"),
        lambda: krida.verify("chaturanga-14x14", budget=10**11),
        lambda: krida.solve("chess", budget=10**9),
        lambda: krida.perft("chess", 12),
        lambda: krida.bench("chess", seconds=9000),
        lambda: krida.think(krida.load("go").start(), "auto:9000s"),
    ],
)
def test_ctrl_c_stops_a_long_call_and_all_its_threads(call):
    # A shell's background job begins with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # That the timer's thread runs at all shows that the GIL is released.
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    for _ in range(300):
        used = time.process_time()
        time.sleep(0.1)
        if time.process_time() - used < 0.005:
            return
    pytest.fail("the work goes on")
