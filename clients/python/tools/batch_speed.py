"""Compares `Batch` with OpenSpiel, on one core: pip install open-spiel, then run this.

Both play random games. Each step yields the mover's tensor and mask, and includes the choice of an
action and any restart. Time is the process's processor time.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation

from boardhall_engine import Batch

PEERS = {
    ("morris", "classic"): "nine_mens_morris",
    ("draughts", "english"): "checkers",
    ("xiangqi", "classic"): "xiangqi",
    ("draughts", "classic"): None,
    ("draughts", "international"): None,
    ("junqi", "classic"): None,
}
# Games that start together are all in their openings. After this many steps they are spread out.
WARM_UP_STEPS = 500

Stepper = Callable[[], int]
"""Takes some steps, and says how many."""


def boardhall(game: str, variant: str, size: int) -> Stepper:
    batch = Batch(game, variant, size, seed=1)

    def step() -> int:
        batch.step(batch.random_actions())
        return min(len(batch.observations), len(batch.masks))

    for _ in range(WARM_UP_STEPS):
        step()
    return step


def open_spiel(name: str, in_place: bool) -> Stepper:
    """Either by the usual calls, which give lists, or into NumPy arrays that are reused."""
    game, rng = pyspiel.load_game(name), random.Random(1)
    observation, mask = make_observation(game), np.zeros(game.num_distinct_actions(), bool)

    def play_one_game() -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            legal = state.legal_actions()
            if in_place:
                observation.set_from(state, state.current_player())
                mask.fill(False)
                mask[legal] = True
            else:
                state.observation_tensor()
                state.legal_actions_mask()
            state.apply_action(legal[int(rng.random() * len(legal))])
            steps += 1
        return steps

    return play_one_game


def rate(stepper: Stepper, seconds: float) -> float:
    began, steps = time.process_time(), 0
    while (spent := time.process_time() - began) < seconds:
        steps += stepper()
    return steps / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=2048, help="games in a batch")
    parser.add_argument("--seconds", type=float, default=0.4, help="for each of five rounds")
    flags = parser.parse_args()
    print("| Steps a second | `Batch` | OpenSpiel, usual calls | Ratio | In place | Ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    for (game, variant), peer in PEERS.items():
        steppers = [boardhall(game, variant, flags.size)]
        steppers += [open_spiel(peer, False), open_spiel(peer, True)] if peer else []
        rounds = [[rate(stepper, flags.seconds) for stepper in steppers] for _ in range(5)]
        ours, *theirs = (statistics.median(rates) for rates in zip(*rounds, strict=True))
        cells = [f"{round(each, -2):,.0f} | {ours / each:.0f}" for each in theirs] or ["| | |"]
        print(f"| {game} `{variant}` | {round(ours, -4):,.0f} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
