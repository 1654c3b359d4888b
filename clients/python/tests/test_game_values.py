"""A `Game` is pickled, dealt and viewed."""

import pickle

import pytest

from boardhall import Board
from boardhall_engine import Draft, Game, House, Refusal
from learning_support import each_variant, random_game
from support import LAYOUT


def all_of(game):
    views = [game.view(seat) for seat in ["first", "second", None]]
    seen = [(view.position, view.legal, view.possible_ranks, view.losses) for view in views]
    return seen, game.position, repr(game.last), repr(game.result), Draft(game).observation.tolist()


@each_variant
def test_a_pickled_game_keeps_its_past(game, variant):
    games = random_game(game, variant, seed=2)
    for one in [*games[::20], games[-1]]:
        assert all_of(pickle.loads(pickle.dumps(one))) == all_of(one)


def test_a_pickled_game_keeps_a_pending_huff():
    lapsed = Game("draughts", moves=["c3-d4", "f6-e5", "a3-b4"])
    assert {"huff:d4", "demand"} < set(pickle.loads(pickle.dumps(lapsed)).legal)


def test_junqi_starts_from_layouts_or_a_seed():
    def halves(**how):
        rows = Game("junqi", **how).position.removesuffix(" r").split("/")
        return "/".join(rows[6:]), "/".join(rows[:6])[::-1].upper()

    assert halves(layouts=(LAYOUT, LAYOUT)) == (LAYOUT, LAYOUT)
    assert halves(seed=1) == halves(seed=1)
    assert len({*halves(seed=1), *halves(seed=2)}) == 4
    assert halves(layouts=[None, LAYOUT], seed=1) == (halves(seed=1)[0], LAYOUT)


@pytest.mark.parametrize(
    ("game", "how", "cause"),
    [
        ("junqi", {}, "needs a seed, layouts or a position"),
        ("junqi", {"layouts": [LAYOUT]}, "give two layouts"),
        ("junqi", {"layouts": [LAYOUT, LAYOUT[::-1]]}, "row 1 from the front"),
        ("junqi", {"seed": 1, "position": "1f3/5/5/p4/5/5/5/5/P4/5/5/1F3 r"}, "not both"),
        ("junqi", {"seed": -1}, "a seed is from 0"),
        ("morris", {"layouts": [LAYOUT, LAYOUT]}, "morris has no set-up"),
        ("morris", {"moves": ["a1", "a1"]}, "a1 is occupied"),
    ],
)
def test_a_wrong_start_is_named(game, how, cause):
    with pytest.raises(ValueError, match=cause):
        Game(game, **how)


def test_a_view_hides_the_enemys_ranks():
    game = Game("junqi", layouts=[LAYOUT, LAYOUT], moves=["a6-a7"])
    for seat, known in [("first", 24), ("second", 24), (None, 0)]:
        view = game.view(seat)
        pieces = Board.of(view).pieces
        hidden = {name for name, piece in pieces.items() if piece.seat != seat}
        assert {pieces[name].kind for name in hidden} == {"X"}
        assert (set(view.possible_ranks), len(pieces) - len(hidden)) == (hidden, known)
        assert view.legal == (game.legal if seat == "second" else [])
        assert view.losses == ("D" if seat else "")
    with pytest.raises(ValueError, match="first or second"):
        game.view("red")


def test_the_house_follows_its_seed_and_refuses_a_finished_game():
    house, start = pickle.loads(pickle.dumps(House(1))), Game("morris")
    moves = [house.choose(start, seed) for seed in range(8)]
    assert moves == [house.choose(start, seed) for seed in range(8)]
    assert len(set(moves)) > 1
    with pytest.raises(Refusal, match="the game is over"):
        house.choose(Game("xiangqi", position="3k5/9/9/9/9/9/9/9/9/R3K4 w", moves=["a0d0"]))
