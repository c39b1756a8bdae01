import json
import pathlib
import random
import subprocess
import sys

import pytest

ROOT = pathlib.Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def no_ludii(monkeypatch):
    monkeypatch.delenv("KRIDA_LUDII", raising=False)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def fixtures():
    return ROOT / "tests/fixtures"


@pytest.fixture
def program():
    """Runs the program that came with the package, and reads its JSON."""

    def run(*arguments):
        command = [sys.executable, "-m", "krida", "--json", *map(str, arguments)]
        return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)

    return run


@pytest.fixture
def wander():
    """Makes some seeded random moves."""

    def play(position, moves):
        choose = random.Random(moves).choice
        for _ in range(moves):
            if not position.is_over:
                position.apply_action(choose(position.legal_actions()))
        return position

    return play
