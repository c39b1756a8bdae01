"""Any game as an environment of PettingZoo's. `pip install 'krida[pettingzoo]'` brings that.

The agents are `player_1`, `player_2` and so on, and keep their names if they exchange colours.
Each observes a dictionary of its `observation` and its `action_mask`. Chance falls within a step.
The only reward comes at the end: from 1 for first place to -1 for last.

>>> environment = env("tic-tac-toe")
>>> environment.reset(seed=0)
>>> int(environment.observe("player_1")["action_mask"].sum())
9
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._loading import Rules, Source, game_of
from ._native import Game, Position

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Env", "ParallelEnv", "env", "parallel_env"]

Observation: TypeAlias = dict[str, NDArray[Any]]
Infos: TypeAlias = dict[str, dict[str, Any]]


def env(game: Source, render_mode: str | None = None, **rules: Unpack[Rules]) -> pettingzoo.AECEnv:
    """An environment whose agents act in turn. In a simultaneous round, none sees another's choice."""
    return OrderEnforcingWrapper(Env(game_of(game, rules), render_mode))


def parallel_env(
    game: Source, render_mode: str | None = None, **rules: Unpack[Rules]
) -> ParallelEnv:
    """An environment whose agents act together. One that has no choice to make has an empty mask."""
    return ParallelEnv(game_of(game, rules), render_mode)


class _Table:
    """What the two kinds of environment share.

    Attributes:
        game: What is played.
        position: How it stands, with all its secrets.
    """

    def __init__(self, game: Game, render_mode: str | None = None) -> None:
        modes = ["ansi", "human", "svg"]
        if render_mode not in (None, *modes):
            raise ValueError(f"`render_mode` is one of {modes}, not {render_mode!r}")
        self.game, self.render_mode = game, render_mode
        self.metadata = {"name": game.name, "render_modes": modes, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(1, game.players + 1)]
        self.action_spaces = {
            agent: spaces.Discrete(game.num_actions) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._observations() for agent in self.possible_agents}
        self._seeds = random.Random()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent. Counts and scores are unscaled, so the bounds are wide."""
        return self.observation_spaces[agent]

    def render(self) -> str | None:
        """The board: as text for `ansi`, printed for `human`, or as a picture for `svg`."""
        if self.render_mode == "human":
            print(self.position)
        if self.render_mode == "ansi":
            return str(self.position)
        return self.position.svg() if self.render_mode == "svg" else None

    def close(self) -> None:
        """It holds nothing that has to be closed."""

    def _observations(self) -> spaces.Dict:
        bound = float(2**31)
        return spaces.Dict(
            observation=spaces.Box(-bound, bound, self.game.observation_shape, np.float32),
            action_mask=spaces.Box(0, 1, (self.game.num_actions,), np.int8),
        )

    def _begin(self, seed: int | None) -> None:
        if seed is not None:
            self._seeds.seed(int(seed))
        self.position: Position = self.game.start(self._seeds.getrandbits(64))
        self.agents = list(self.possible_agents)

    def _player(self, agent: str) -> int:
        seat = self.possible_agents.index(agent) + 1
        return self.position.player_in(seat) or seat

    def _observed(self, agent: str, actions: Iterable[int]) -> Observation:
        mask = np.zeros(self.game.num_actions, np.int8)
        mask[[action for action in actions if action < len(mask)]] = 1
        return {"observation": self.position.observation(self._player(agent)), "action_mask": mask}

    def _rewards(self) -> dict[str, float]:
        returns = self.position.returns or [0.0] * self.game.players
        return dict(zip(self.possible_agents, returns, strict=True))

    def _mover(self) -> str:
        return self.possible_agents[self.position.seat_to_move - 1]


class Env(_Table, pettingzoo.AECEnv):  # type: ignore[misc]
    """What `env` gives, without its wrapper."""

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Begins a game. Without a seed, it goes on with new throws."""
        self._begin(seed)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: Infos = {agent: {} for agent in self.agents}
        self._follow()

    def observe(self, agent: str) -> Observation:
        """What an agent sees. Its mask is empty unless it is to move."""
        return self._observed(
            agent, self.position.legal_actions() if agent == self._mover() else []
        )

    def step(self, action: int | None) -> None:
        """Plays the mover's action. An illegal one raises `krida.Error`, and changes nothing."""
        if self.position.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} has to act, since the game is not over")
        self.position.apply_action(action)
        self._follow()

    def _follow(self) -> None:
        self.agent_selection = self._mover()
        self.terminations = dict.fromkeys(self.agents, self.position.is_over)
        self.rewards = self._rewards()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


class ParallelEnv(_Table, pettingzoo.ParallelEnv):  # type: ignore[misc]
    """What `parallel_env` gives."""

    def reset(
        self, seed: int | None = None, options: object = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Begins a game. Without a seed, it goes on with new throws."""
        self._begin(seed)
        return self._observe_all(), {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, int]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays a round, and ignores the actions of those who have no choice to make.

        An illegal one raises `krida.Error`, and changes nothing.
        """
        before = self.position.moves_played
        try:
            for _ in self.position.choosers:
                self.position.apply_action(actions[self._mover()])
        except Exception:
            while self.position.moves_played > before:
                self.position.undo()
            raise
        agents, is_over = self.possible_agents, self.position.is_over
        self.agents = [] if is_over else self.agents
        if self.render_mode == "human":
            self.render()
        return (
            self._observe_all(),
            self._rewards(),
            dict.fromkeys(agents, is_over),
            dict.fromkeys(agents, False),
            {agent: {} for agent in agents},
        )

    def _observe_all(self) -> dict[str, Observation]:
        return {
            agent: self._observed(agent, self._actions(agent)) for agent in self.possible_agents
        }

    def _actions(self, agent: str) -> list[int]:
        player = self._player(agent)
        if player == self.position.mover:
            return self.position.legal_actions()
        moves = self.position.view(player)["moves"] if player in self.position.choosers else []
        return [move["action"] for move in moves]
