"""One seat against a house bot, for Gymnasium."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from boardhall_engine import Encoding, Game, House, Refusal

from ..protocol import Seat, SeatChoice
from ._episode import RENDER_MODES, SEATS, Episode, check_options, show
from ._observation import Observation, observation_of, observation_space


class HouseEnv(gymnasium.Env[Observation, Any]):
    """Each step is one action of the agent, and then the house's reply if the move is whole."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        variant: str = "classic",
        *,
        house: int = 1,
        seat: SeatChoice = "random",
        setup: bool = False,
        forfeit: bool = False,
        render_mode: str | None = None,
    ) -> None:
        """
        Args:
            house: The opponent's level.
            seat: The agent's. A random one is drawn at each reset.
            setup: Whether the agent arranges its Junqi army. Otherwise the seed draws it.
            forfeit: Whether an illegal action loses instead of raising, for tools without masks.
        """
        self.encoding = Encoding(game, variant)
        check_options(self.encoding, setup, render_mode)
        if seat not in (*SEATS, "random"):
            raise ValueError(f"a seat is first, second or random, not {seat!r}")
        self.observation_space = observation_space(self.encoding)
        self.action_space = spaces.Discrete(len(self.encoding.actions))
        self.render_mode = render_mode
        self._house, self._setup, self._forfeit = House(house), setup, forfeit
        self._seats = [each for each in SEATS if seat in (each, "random")]
        self._seat: Seat = self._seats[0]
        self._started: Episode | None = None
        self._is_over = False

    @property
    def game(self) -> Game:
        """The referee's game, with nothing hidden. During a set-up its armies are random ones."""
        return self._episode.game

    @property
    def _episode(self) -> Episode:
        if self._started is None:
            raise RuntimeError("call reset() first")
        return self._started

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` may give a `position`, or two `layouts`. The info names the agent's `seat`."""
        rng = self.np_random if seed is None else np.random.default_rng(seed)
        seat = self._seats[rng.integers(len(self._seats))]
        episode = Episode(self.encoding, rng, options, (seat,) if self._setup else ())
        self._reply(episode, seat, rng)
        if episode.game.result:
            raise ValueError("the house ended that position before the agent could act")
        # Only now, so that a refused reset does not reseed the running game.
        super().reset(seed=seed)
        self._np_random = rng
        self._started, self._seat, self._is_over = episode, seat, False
        return observation_of(episode.draft(seat)), {"seat": seat}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, seat = self._episode, self._seat
        if self._is_over:
            raise RuntimeError("the game is over; call reset()")
        info: dict[str, Any] = {"seat": seat}
        try:
            episode.step(action)
        except Refusal as refusal:
            if not (self._forfeit and refusal.reason == "illegal_action"):
                raise
            reward, info["reason"] = -1.0, refusal.reason
        else:
            self._reply(episode, seat, self.np_random)
            reward = episode.reward(seat)
            if episode.game.result:
                info["reason"] = episode.game.result.reason
        self._is_over = "reason" in info
        if self.render_mode == "human":
            self.render()
        return observation_of(episode.draft(seat)), reward, self._is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, for libraries that ask the environment for them."""
        return self._episode.draft(self._seat).mask

    def render(self) -> Any:
        """The board as the agent may know it. `human` prints it after each step."""
        return show(self._episode.text(self._seat), self.render_mode)

    def _reply(self, episode: Episode, seat: Seat, rng: np.random.Generator) -> None:
        while episode.turn != seat and not episode.game.result:
            seed = int(rng.integers(2**63))
            episode.game = episode.game.after(self._house.choose(episode.game, seed))
