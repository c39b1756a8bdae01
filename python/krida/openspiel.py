"""Any game as one of OpenSpiel's. `pip install 'krida[openspiel]'` brings that.

Players count from 0, and keep their numbers if they exchange colours. Each die, and each other
draw, is a chance node. A simultaneous round is played in turn with each choice hidden, which is
the form that OpenSpiel's `load_game_as_turn_based` gives, and that most of its algorithms need.

>>> state = load("backgammon").new_initial_state()
>>> state.is_chance_node(), len(state.chance_outcomes())
(True, 6)

Once this is imported, `pyspiel.load_game("krida(game=chess)")` works too.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote

import numpy as np
import pyspiel
from numpy.typing import NDArray

from . import _loading, _native
from ._loading import Rules, Source

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Game", "State", "load"]

# Options are parted by semicolons, and texts are escaped as in a URL. A limit of 0 is the usual one.
_PARAMETERS = {"game": "tic-tac-toe", "options": "", "turn_limit": 0, "move_limit": 0}

# How many random games show whether the returns add up to nothing.
_PROBES = 50

# A game may draw among its faces, its sites, its moves or a range of numbers.
_LEAST_CHANCE_OUTCOMES = 256


def load(game: Source, **rules: Unpack[Rules]) -> Game:
    """Takes a game, or whatever `krida.load` does."""
    return Game(_loading.game_of(game, rules))


class Game(pyspiel.Game):  # type: ignore[misc]
    """What `load` gives.

    Attributes:
        game: The `krida.Game`.
    """

    def __init__(self, game: _native.Game) -> None:
        self.game, self._start = game, game.start(0)
        totals = (sum(self._start.playout(seed)) for seed in range(_PROBES))
        is_zero_sum = game.players > 1 and all(abs(total) < 1e-9 for total in totals)
        rounds = game.move_limit * (game.turn_limit if game.is_match else 1)
        outcomes = max(game.num_actions, len(game.sites), _LEAST_CHANCE_OUTCOMES)
        info = pyspiel.GameInfo(
            num_distinct_actions=game.num_actions,
            max_chance_outcomes=outcomes if game.has_chance else 0,
            num_players=game.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=min(rounds * (game.players if game.is_simultaneous else 1), 2**29),
        )
        parameters = {
            "game": quote(game.reading.name),
            "options": ";".join(map(quote, game.choices)),
            "turn_limit": game.turn_limit,
            "move_limit": game.move_limit,
        }
        kind = _type(game.name, [game.players], game.has_chance, game.has_secrets, is_zero_sum)
        super().__init__(kind, info, parameters)

    def new_initial_state(self) -> State:
        """The start, before any throw."""
        return State(self, self._start.copy())

    def make_py_observer(
        self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None
    ) -> _Observer | _Memory:
        """What OpenSpiel asks for a player's observations, and for their information states."""
        if params:
            raise ValueError(f"krida's observations have no parameters: {params}")
        if iig_obs_type is None:
            return _Observer(self.game)
        is_players = iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if self.game.has_secrets and not is_players:
            raise ValueError("a game with secrets can be observed only by one of its players")
        return _Memory() if iig_obs_type.perfect_recall else _Observer(self.game)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.game,)


class State(pyspiel.State):  # type: ignore[misc]
    """A moment of a `Game`.

    Attributes:
        position: The `krida.Position`. At a chance node, its throw is not yet the real one.
    """

    def __init__(self, game: Game, position: _native.Position) -> None:
        super().__init__(game)
        self.position = position
        # krida throws at once. A chance node makes the next of those draws fall as it is told.
        self._draw = 0
        # For each player, a hash of all that they have seen and done, where that is not everything.
        self._memories = [""] * position.game.players if position.game.has_secrets else []
        self._settle()

    def current_player(self) -> Any:
        """The player to move, or chance, or nobody."""
        if self._draw < self.position.num_draws:
            return pyspiel.PlayerId.CHANCE
        if self.position.is_over:
            return pyspiel.PlayerId.TERMINAL
        return self.position.seat_to_move - 1

    def is_terminal(self) -> bool:
        """Whether the game is over."""
        return self.position.is_over and self._draw == self.position.num_draws

    def returns(self) -> list[float]:
        """Nothing until the end, and then from 1 for first place to -1 for last."""
        returns = self.position.returns if self.is_terminal() else None
        return returns or [0.0] * self.position.game.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """The ways that the coming draw can fall, with their probabilities."""
        return [(way, probability) for way, _, probability in self.position.ways(self._draw)]

    def _legal_actions(self, player: int) -> list[int]:
        return self.position.legal_actions()

    def _apply_action(self, action: int) -> None:
        if self._draw < self.position.num_draws:
            self.position.redraw(self._draw, action)
            self._draw += 1
        else:
            player = self.position.seat_to_move - 1
            self.position.apply_action(action)
            self._draw = 0
            if self._memories:
                self._remember(player, str(action))
        self._settle()

    def _action_to_string(self, player: int, action: int) -> str:
        texts = {}
        if player != pyspiel.PlayerId.CHANCE:
            texts = {move.action: move.text for move in self.position.moves()}
        elif self._draw < self.position.num_draws:
            texts = {way: f"[{text}]" for way, text, _ in self.position.ways(self._draw)}
        return texts.get(action, f"action {action}")

    def _settle(self) -> None:
        """Passes over the draws that leave nothing to chance. After the last, each player looks."""
        draws = self.position.num_draws
        while self._draw < draws and len(self.position.ways(self._draw)) == 1:
            self._draw += 1
        if self._draw == draws:
            for player in range(len(self._memories)):
                self._remember(player, self._view(player))

    def _remember(self, player: int, event: str) -> None:
        past = f"{self._memories[player]} {event}".encode()
        self._memories[player] = hashlib.blake2b(past, digest_size=16).hexdigest()

    def _view(self, player: int) -> str:
        return json.dumps(self.position.view(self.position.player_in(player + 1)))

    def _repr_svg_(self) -> str:
        return self.position.svg()

    def __str__(self) -> str:
        # Some algorithms tell states apart by this, and the board does not show all.
        return f"{self.position}\n{self.position.key:016x} {self.position.num_draws - self._draw}"

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.get_game(), self.history())


class _Observer:
    """What a player sees now."""

    def __init__(self, game: _native.Game) -> None:
        self._planes: NDArray[np.float32] = np.zeros(game.observation_shape, np.float32)
        self.tensor, self.dict = self._planes.reshape(-1), {"observation": self._planes}

    def set_from(self, state: State, player: int) -> None:
        self._planes[...] = state.position.observation(state.position.player_in(player + 1))

    def string_from(self, state: State, player: int) -> str:
        return state._view(player)


class _Memory:
    """All that a player knows. It has no tensor, since it grows with the game."""

    tensor = None

    def __init__(self) -> None:
        self.dict: dict[str, Any] = {}

    def set_from(self, state: State, player: int) -> None:
        raise ValueError("an information state has no tensor: use the observation")

    def string_from(self, state: State, player: int) -> str:
        known = state._memories[player] if state._memories else state.history_str()
        return f"player {player}: {known}"


def _replayed(game: Game, actions: Iterable[int]) -> State:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def _of_parameters(given: Mapping[str, Any]) -> Game:
    parameters: dict[str, Any] = {**_PARAMETERS, **given}
    return load(
        unquote(parameters["game"]),
        options=[unquote(option) for option in parameters["options"].split(";") if option],
        turn_limit=parameters["turn_limit"] or None,
        move_limit=parameters["move_limit"] or None,
    )


def _type(
    name: str, players: list[int], has_chance: bool, has_secrets: bool, is_zero_sum: bool
) -> pyspiel.GameType:
    kind = pyspiel.GameType
    chance, information = kind.ChanceMode, kind.Information
    return kind(
        short_name="krida",
        long_name=name,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if has_chance else chance.DETERMINISTIC,
        information=(
            information.IMPERFECT_INFORMATION if has_secrets else information.PERFECT_INFORMATION
        ),
        utility=kind.Utility.ZERO_SUM if is_zero_sum else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=max(players),
        min_num_players=min(players),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


pyspiel.register_game(_type("Any game of krida's", [1, 16], True, True, False), _of_parameters)
