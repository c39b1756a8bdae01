"""The manual, the docstrings and the examples are run."""

import doctest
import importlib
import os
import pkgutil
import re
import signal
import subprocess
import sys

import pytest

import krida

MODULES = ["krida", *(f"krida.{it.name}" for it in pkgutil.iter_modules(krida.__path__))]


@pytest.fixture
def example(root, tmp_path):
    def run(name):
        command = [sys.executable, root / "python/examples" / name]
        return subprocess.run(
            command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    return run


@pytest.mark.parametrize("name", MODULES)
def test_docstrings_are_true(name):
    assert doctest.testmod(importlib.import_module(name), extraglobs={"krida": krida}).failed == 0


def test_all_that_is_public_has_a_docstring():
    classes = [krida.Batch, krida.Game, krida.Move, krida.Position, krida.Reading]
    for holder in [krida, *classes]:
        names = [name for name in dir(holder) if not name.startswith("_")]
        assert [name for name in names if not getattr(holder, name).__doc__] == []


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_runs(page, root):
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], check=True)


def test_readings_are_plotted(example, tmp_path):
    assert "Capture changes: " in example("compare_readings.py")
    assert (tmp_path / "readings.png").read_bytes().startswith(b"\x89PNG")


def test_mcts_beats_random_moves(example):
    won, lost = re.search(
        r"won (\d+) of 10 games, and lost (\d+)", example("mcts_on_a_variant.py")
    ).groups()
    assert int(won) >= 7 > int(lost)


def test_the_learner_beats_random_moves(example):
    # Between random players, the first wins 56% of the time.
    assert int(re.search(r"learner won (\d+)", example("learn_connect_four.py"))[1]) > 850


def test_a_study_on_a_cluster_equals_the_whole(example):
    assert "equals the study run whole: True" in example("study_on_a_cluster.py")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_the_program_keeps_its_status_and_its_ctrl_c():
    command = [sys.executable, "-m", "krida"]
    assert subprocess.run([*command, "show", "nothing"], check=False).returncode == 2
    with subprocess.Popen(
        [*command, "serve", "hex", "--port", "0"], stdout=subprocess.PIPE
    ) as server:
        assert b"127.0.0.1" in server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait() == -signal.SIGINT


def test_the_program_ends_quietly_when_its_reader_has_gone():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "krida", "play", "caturvimsati"]
    ended = subprocess.run(
        command, input=b"quit\n", stdout=writer, stderr=subprocess.PIPE, check=False
    )
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (0, b"")
