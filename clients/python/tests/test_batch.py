"""Many games at once. The engine's own tests compare each row with a single game."""

import sys
import threading

import numpy as np
import pytest

from boardhall_engine import Batch, Refusal
from learning_support import each_variant
from support import PATIENCE


def arrays(batch):
    return [batch.observations, batch.masks, batch.turns]


def same(one, other):
    return all(map(np.array_equal, one, other))


@each_variant
def test_games_end_and_start_anew_and_kept_arrays_stay(game, variant):
    batch = Batch(game, variant, size=8, seed=1)
    first, copies = arrays(batch), [array.copy() for array in arrays(batch)]
    shapes = [(8, *batch.encoding.shape), (8, len(batch.encoding.actions)), (8,)]
    assert [array.shape for array in first] == shapes
    assert [array.dtype for array in first] == [np.uint8, bool, np.int8]
    while True:
        rewards, done = batch.step(batch.random_actions())
        assert batch.masks.any(axis=1).all()
        assert not rewards[~done].any()
        if rewards.any():
            break
    assert (rewards.dtype, done.dtype, set(abs(rewards[rewards != 0]))) == (np.float32, bool, {1})
    assert not batch.turns[done].any()
    assert (batch.observations[done] == first[0][done]).all() == (game != "junqi")
    assert same(first, copies)


def test_a_seed_settles_the_layouts_and_the_random_actions():
    def run(seed):
        batch = Batch("junqi", size=16, seed=seed)
        for _ in range(20):
            batch.step(batch.random_actions())
        return arrays(batch)

    assert same(run(1), run(1))
    assert not same(run(1), run(2))
    assert not same(run(None), run(None))
    assert len(np.unique(Batch("junqi", size=16, seed=1).observations, axis=0)) == 16


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([0, 1, 30], Refusal, r"game 2: action 30 \(a7-d5\) is not legal now"),
        ([0, -1, 2], Refusal, "game 1: there is no action -1; they run from 0 to 599"),
        ([0, 1, 65536], Refusal, "no action 65536"),
        ([0, 1], ValueError, r"shape \(3,\), one for each game, not \(2,\)"),
        ([[0], [1], [2]], ValueError, r"not \(3, 1\)"),
        (0, ValueError, r"not \(\)"),
        ([0.0, 1.0, 2.0], TypeError, "integers, not float64"),
        ([True, False, True], TypeError, "integers, not bool"),
        ([0, 1, None], TypeError, "integers, not object"),
    ],
)
def test_a_wrong_step_is_named_and_changes_nothing(actions, error, cause):
    batch, untouched = Batch("morris", size=3, seed=1), Batch("morris", size=3, seed=1)
    batch.masks[:] = True
    with pytest.raises(error, match=cause):
        batch.step(actions)
    assert same(batch.step([0, 1, 2]), untouched.step([0, 1, 2]))
    assert same(arrays(batch), arrays(untouched))


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "u8", "i8"])
def test_actions_come_in_any_kind_of_integer_array(dtype):
    batch, plain = Batch("morris", size=3), Batch("morris", size=3)
    batch.step(np.arange(6, dtype=dtype)[::-2])
    plain.step([5, 3, 1])
    assert same(arrays(batch), arrays(plain))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 0}, "from 1 to 262144"),
        ({"size": -1}, "from 1 to 262144"),
        ({"size": 10**12}, "from 1 to 262144"),
        ({"seed": -1}, "a seed is from 0"),
        ({"variant": "chinese"}, "choose from classic, lasker, twelve"),
        ({"setup": True}, "morris has no set-up"),
    ],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        Batch("morris", **options)


def test_another_thread_runs_during_a_step_and_is_told_to_keep_off():
    batch, told = Batch("morris", size=8192, seed=1), []

    def step_until_told():
        for _ in range(500):
            if not told:
                batch.step(batch.random_actions())

    # Threads now change places only where one lets go of the lock.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(PATIENCE)
    try:
        stepper = threading.Thread(target=step_until_told)
        stepper.start()
        while stepper.is_alive() and not told:
            try:
                len(batch)
            except RuntimeError as error:
                told.append(str(error))
            stepper.join(0.001)
        stepper.join()
    finally:
        sys.setswitchinterval(usual)
    assert told == ["another thread is stepping this batch; give each thread its own"]
