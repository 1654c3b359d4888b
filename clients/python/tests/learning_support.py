"""What the tests of the environments share."""

import random

import numpy as np
import pytest

from boardhall._variants import known
from boardhall_engine import Game

VARIANTS = list(known())
each_variant = pytest.mark.parametrize(("game", "variant"), VARIANTS)


def random_game(game, variant, seed, longest=150):
    """The game before the first move and after each one."""
    rng, games = random.Random(seed), [Game(game, variant, seed=seed)]
    while games[-1].legal and len(games) < longest:
        games.append(games[-1].after(rng.choice(games[-1].legal)))
    return games


def any_action(observation, rng):
    return rng.choice(np.flatnonzero(observation["action_mask"]))


def same(one, other):
    return one.keys() == other.keys() and all(
        one[key].dtype == other[key].dtype and np.array_equal(one[key], other[key]) for key in one
    )
