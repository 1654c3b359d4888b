"""The PettingZoo and Gymnasium environments."""

import copy
import pickle
import random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

from boardhall import learning
from boardhall_engine import Game, Refusal
from learning_support import any_action, each_variant, same
from support import GAMES, LAYOUT

OTHER_LAYOUT = "GEDLM/B1C1B/RP1ER/J1D1C/LPJNE/LPNFN"
MATE_IN_ONE = "3k5/9/9/9/9/9/9/9/9/R3K4 w"

pytestmark = [
    pytest.mark.filterwarnings("ignore:We recommend agents to be named"),
    pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros"),
]


def number(env, name):
    return env.encoding.actions.index(name)


@each_variant
def test_pettingzoo_accepts_the_environment(game, variant):
    api_test(learning.env(game, variant), num_cycles=1000)
    seed_test(lambda: learning.env(game, variant), num_cycles=50)
    render_test(lambda render_mode: learning.env(game, variant, render_mode=render_mode))


def test_pettingzoo_accepts_a_set_up():
    api_test(learning.env("junqi", setup=True), num_cycles=100)
    seed_test(lambda: learning.env("junqi", "chinese", setup=True), num_cycles=50)


@each_variant
def test_gymnasium_accepts_the_environment(game, variant):
    env = learning.HouseEnv(game, variant, forfeit=True, render_mode="ansi")
    with pytest.warns(UserWarning, match="not having a spec"):
        check_env(env)


def test_a_win_is_rewarded_and_rendered():
    env = learning.env("xiangqi", render_mode="ansi")
    env.reset(options={"position": MATE_IN_ONE})
    assert env.render().splitlines()[-2:] == ["R . . . K . . . .", "first to move"]
    env.step(number(env, "a0d0"))
    assert env.render().endswith("\nfirst wins (checkmate)")
    ends = {}
    for agent in env.agent_iter():
        ends[agent] = env.last()[1:]
        env.step(None)
    info = {"reason": "checkmate"}
    assert ends == {"first": (1, True, False, info), "second": (-1, True, False, info)}
    with pytest.raises(RuntimeError, match="the game is over"):
        env.step(0)


def test_an_agent_acts_again_to_finish_its_move_and_a_copy_goes_its_own_way():
    env = learning.env("morris")
    env.reset()
    for name in ["a1", "b2", "d1", "d2", "g1"]:
        env.step(number(env, name))
    assert env.render().endswith("first to move, after g1; in hand 7 and 7")
    assert not env.observe("second")["action_mask"].any()
    twins = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for twin, removal in zip(twins, ["xb2", "xd2", "xb2"], strict=True):
        assert twin.agent_selection == "first"
        twin.step(number(env, removal))
        assert (twin.agent_selection, twin.game.last.move) == ("second", f"g1{removal}")


def test_nothing_that_an_agent_is_shown_tells_the_enemys_set_up():
    def shown_to_second(seed):
        env, rng, shown = learning.env("junqi", setup=True), random.Random(seed), []
        env.reset(seed=seed)
        for step in range(50):
            assert env.agent_selection == ("first" if step < 25 else "second")
            shown.append(env.observe("second"))
            env.step(any_action(env.last()[0], rng if step < 25 else random.Random(step)))
        env.step(number(env, "b6-b5"))
        return [*shown, env.observe("second")], env.render(), env.game.position

    (one, text, position), (other, other_text, other_position) = map(shown_to_second, [1, 2])
    assert position != other_position
    assert all(map(same, one, other))
    assert text == other_text


def test_a_seed_or_the_options_settle_the_armies():
    def start(setup=False, **how):
        env = learning.env("junqi", setup=setup)
        env.reset(**how)
        return env

    assert start(seed=1).game.position == start(seed=1).game.position
    assert len({start(seed=seed).game.position for seed in [1, 2, None, None]}) == 4
    dealt = Game("junqi", layouts=[LAYOUT, OTHER_LAYOUT]).position
    assert start(options={"layouts": [LAYOUT, OTHER_LAYOUT]}).game.position == dealt
    assert start(setup=True, options={"layouts": [LAYOUT, None]}).agent_selection == "second"


@pytest.mark.parametrize("make", [learning.env, lambda game: learning.HouseEnv(game, seat="first")])
def test_a_wrong_action_or_reset_is_named_and_changes_nothing(make):
    env = make("morris")
    with pytest.raises(RuntimeError, match="call reset"):
        env.step(0)
    env.reset(seed=1)
    env.step(0)
    before = pickle.dumps(env)
    for action, error, cause in [
        (0, Refusal, r"action 0 \(a7\) is not legal now"),
        (600, Refusal, "no action 600; they run from 0 to 599"),
        (2**70, ValueError, "there is no action"),
        (1.0, TypeError, "one integer, not 1.0"),
        (True, TypeError, "one integer, not True"),
        ("d2", TypeError, "one integer, not 'd2'"),
        (None, TypeError, "one integer, not None"),
        (np.array([1, 2]), TypeError, r"one integer, not array\(\[1, 2\]\)"),
    ]:
        with pytest.raises(error, match=cause):
            env.step(action)
    for options, cause in [
        ({"position": "nonsense"}, "bad position"),
        ({"position": "WWW/.../.../....../.../.../BB. b 0 0"}, "already over"),
        ({"layouts": [LAYOUT, LAYOUT]}, "morris has no set-up"),
    ]:
        with pytest.raises(ValueError, match=cause):
            env.reset(seed=2, options=options)
    assert pickle.dumps(env) == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"house": 0}, "no house bot of level 0"),
        ({"house": 1000}, "no house bot of level 1000"),
        ({"seat": "white"}, "first, second or random"),
        ({"setup": True}, "morris has no set-up"),
        ({"render_mode": "rgb_array"}, "ansi, human or None"),
        ({"variant": "chinese"}, "choose from"),
    ],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        learning.HouseEnv("morris", **options)


@pytest.mark.parametrize("game", GAMES)
def test_random_actions_lose_to_the_house(game):
    env = learning.HouseEnv(game, house=2, seat="second", setup=game == "junqi")
    (observation, info), rng, is_over = env.reset(seed=1), random.Random(1), False
    while not is_over:
        assert np.array_equal(env.action_masks(), observation["action_mask"])
        observation, reward, is_over, is_cut, info = env.step(any_action(observation, rng))
        assert (bool(reward), is_cut) == (is_over, False)
    assert (reward, env.game.result.winner) == (-1, "first")
    assert info == {"seat": "second", "reason": env.game.result.reason}
    with pytest.raises(RuntimeError, match="the game is over"):
        env.step(0)


def test_the_agent_wins_forfeits_and_gets_either_seat():
    env = learning.HouseEnv("xiangqi", seat="first", forfeit=True)
    for move, reward, reason in [("a0d0", 1, "checkmate"), ("a0b2", -1, "illegal_action")]:
        env.reset(options={"position": MATE_IN_ONE})
        ending = env.step(number(env, move))[1:]
        assert ending == (reward, True, False, {"seat": "first", "reason": reason})
    env = learning.HouseEnv("morris")
    assert {env.reset(seed=seed)[1]["seat"] for seed in range(10)} == {"first", "second"}
