"""Both seats of a game, for PettingZoo."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from boardhall_engine import Encoding, Game

from ..protocol import Seat
from ._episode import RENDER_MODES, SEATS, Episode, check_options, show
from ._observation import Observation, observation_of, observation_space


class TwoSeatEnv(AECEnv[Seat, Observation, SupportsIndex | None]):
    """The agents are `first` and `second`. One acts again while its move is unfinished."""

    def __init__(
        self,
        game: str,
        variant: str = "classic",
        *,
        setup: bool = False,
        render_mode: str | None = None,
    ) -> None:
        """With `setup`, Junqi's agents arrange their armies. Otherwise the seed draws them."""
        self.encoding = encoding = Encoding(game, variant)
        check_options(encoding, setup, render_mode)
        self.metadata = {
            "name": f"boardhall_{encoding.game}_{encoding.variant}_v{encoding.version}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = list(SEATS)
        self.observation_spaces = {seat: observation_space(encoding) for seat in SEATS}
        self.action_spaces = {seat: spaces.Discrete(len(encoding.actions)) for seat in SEATS}
        self._arranging = SEATS if setup else ()
        self._rng = np.random.default_rng()
        self._started: Episode | None = None

    @property
    def game(self) -> Game:
        """The referee's game, with nothing hidden. During a set-up its armies are random ones."""
        return self._episode.game

    @property
    def _episode(self) -> Episode:
        if self._started is None:
            raise RuntimeError("call reset() first")
        return self._started

    def observation_space(self, agent: Seat) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: Seat) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` may give a `position`, or two `layouts`."""
        rng = self._rng if seed is None else np.random.default_rng(seed)
        self._started, self._rng = Episode(self.encoding, rng, options, self._arranging), rng
        self.agents = list(SEATS)
        self.agent_selection = self._episode.turn
        self.rewards = dict.fromkeys(SEATS, 0.0)
        self._cumulative_rewards = dict.fromkeys(SEATS, 0.0)
        self.terminations = dict.fromkeys(SEATS, False)
        self.truncations = dict.fromkeys(SEATS, False)
        self.infos = {seat: {} for seat in SEATS}

    def observe(self, agent: Seat) -> Observation:
        if agent not in SEATS:
            raise ValueError(f"an agent is first or second, not {agent!r}")
        observation = observation_of(self._episode.draft(agent))
        if agent != self._episode.turn:
            observation["action_mask"].fill(0)
        return observation

    def step(self, action: SupportsIndex | None) -> None:
        episode = self._episode
        if not self.agents:
            raise RuntimeError("the game is over; call reset()")
        if episode.game.result:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError("the game goes on, so an action is one integer, not None")
        episode.step(action)
        self.agent_selection = episode.turn
        if result := episode.game.result:
            self.rewards = {seat: episode.reward(seat) for seat in SEATS}
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(SEATS, True)
            self.infos = {seat: {"reason": result.reason} for seat in SEATS}
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The board as the selected agent may know it. `human` prints it after each step."""
        return show(self._episode.text(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""


def env(
    game: str, variant: str = "classic", *, setup: bool = False, render_mode: str | None = None
) -> TwoSeatEnv:
    """A PettingZoo environment for both seats of a game."""
    return TwoSeatEnv(game, variant, setup=setup, render_mode=render_mode)
