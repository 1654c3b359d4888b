"""What each action and plane means. Saved policies depend on all of it."""

import hashlib
import json
import re

import numpy as np
import pytest

from boardhall import Board
from boardhall_engine import Batch, Draft, Encoding, Game, Refusal
from learning_support import VARIANTS, each_variant, random_game
from support import LAYOUT, ROOT

PAGE = (ROOT / "docs/environments.md").read_text(encoding="utf-8")


class Probe:
    """A draft, with its actions and planes by name."""

    def __init__(self, game, seat=None):
        self.draft, self.encoding = Draft(game, seat), Encoding(game.game, game.variant)
        self.names = self.encoding.actions

    def legal(self):
        return {self.names[action] for action in np.flatnonzero(self.draft.mask)}

    def step(self, name):
        return self.draft.step(self.names.index(name))

    def plane(self, name):
        return self.draft.observation[self.encoding.planes.index(name)]

    def marked(self, name):
        plane = self.plane(name)[::-1]
        return {f"{chr(ord('a') + file)}{rank + 1}" for rank, file in np.argwhere(plane)}

    def count(self, name):
        [value] = np.unique(self.plane(name))
        return value


def test_version_1_is_frozen():
    """A change that fails this needs a new version."""
    digests = {}
    for game, variant in VARIANTS:
        encoding, digest = Encoding(game, variant), hashlib.sha256()
        assert encoding.version == 1
        digest.update(json.dumps([encoding.actions, encoding.planes, encoding.highs]).encode())
        batch = Batch(game, variant, 4, setup=encoding.has_setup)
        for step in range(400):
            digest.update(batch.observations.tobytes() + batch.masks.tobytes())
            choices = [np.flatnonzero(mask) for mask in batch.masks]
            batch.step([one[(step * step + 7 * at) % len(one)] for at, one in enumerate(choices)])
        digests[f"{game} {variant}"] = digest.hexdigest()[:12]
    assert digests == {
        "draughts classic": "108d1670a4c2",
        "draughts brazilian": "40dd444d59a3",
        "draughts russian": "3b81b1476e99",
        "draughts pool": "21380febde0c",
        "draughts english": "0816fdae2d48",
        "draughts international": "c362cdaae757",
        "morris classic": "7b40c473897f",
        "morris lasker": "a78320e2ed44",
        "morris twelve": "11d1eb4bb0ca",
        "xiangqi classic": "d7cdb997099a",
        "junqi classic": "ecdfb223f1ae",
        "junqi chinese": "cc83096b25c8",
    }


@each_variant
def test_the_page_gives_the_sizes_and_the_planes(game, variant):
    encoding = Encoding(game, variant)
    assert len(set(encoding.actions)) == len(encoding.actions)
    assert f"| {len(encoding.actions):,} | {' × '.join(map(str, encoding.shape))} |" in PAGE
    for plane in encoding.planes:
        assert f"`{re.sub('_[A-Z]$', '_', plane)}" in PAGE


@each_variant
def test_the_planes_show_the_board_from_the_observers_side(game, variant):
    for now in random_game(game, variant, seed=1)[::5]:
        for seat in ["first", "second"]:
            view, probe = now.view(seat), Probe(now, seat)
            board, expected = Board.of(view), np.zeros(probe.encoding.shape, np.uint8)
            is_turned = game != "morris" and board.sides[seat] in ["black", "blue"]
            for name, piece in board.pieces.items():
                side = "own" if piece.seat == seat else "enemy"
                planes = [f"{side}_{kind}" for kind in view.possible_ranks.get(name, piece.kind)]
                if game == "draughts":
                    planes = [f"{side}_{'men' if piece.kind == 'M' else 'kings'}"]
                if game == "morris":
                    planes = [side]
                if (game, side) == ("junqi", "enemy"):
                    planes.append(side)
                point = board.points[name]
                at = (point.rank, -1 - point.file) if is_turned else (-1 - point.rank, point.file)
                for plane in planes:
                    expected[probe.encoding.planes.index(plane)][at] = 1
            for plane, values in zip(probe.encoding.planes, expected, strict=True):
                if re.fullmatch("(own|enemy)(_.|_men|_kings)?", plane):
                    assert np.array_equal(probe.plane(plane), values), (plane, now)


@each_variant
def test_both_seats_open_with_the_same_actions(game, variant):
    start = Game(game, variant, layouts=[LAYOUT, LAYOUT] if game == "junqi" else None)
    swap = {"W:": "B:", "B:": "W:"} if game == "draughts" else {" w": " b", " r": " b"}
    position = re.sub("^[WB]:| [wr]", lambda found: swap[found[0]], start.position)
    one, other = Draft(start), Draft(Game(game, variant, position))
    assert np.array_equal(one.mask, other.mask)
    assert np.array_equal(one.observation, other.observation)
    if variant not in ["english", "pool", "international"]:
        assert Probe(start).legal() == set(start.legal)


def test_a_capture_takes_an_action_for_each_jump():
    probe = Probe(Game("draughts", "brazilian", "W:Wc3:Bd4,d6,f6,h8"))
    assert (probe.legal(), probe.step("c3-e5")) == ({"c3-e5"}, None)
    assert probe.legal() == {"e5-c7", "e5-g7"}
    assert probe.marked("own_men") == probe.marked("jumping") == {"e5"}
    assert probe.marked("jumped") == {"d4"}
    assert (probe.step("e5-g7"), probe.legal()) == ("c3xe5xg7", set())


def test_a_man_that_is_crowned_in_passing_is_shown_as_a_king():
    for variant, plane in [("russian", "own_kings"), ("brazilian", "own_men")]:
        probe = Probe(Game("draughts", variant, "W:Wb6:Bc7,e7"))
        assert (probe.step("b6-d8"), probe.marked(plane)) == (None, {"d8"})


def test_either_way_round_a_ring_is_the_same_move():
    game, made = Game("draughts", "brazilian", "W:Wd2:Bc3,e3,c5,e5"), set()
    for route in ["d2-b4 b4-d6 d6-f4 f4-d2", "d2-f4 f4-d6 d6-b4 b4-d2"]:
        probe = Probe(game)
        made.add([probe.step(jump) for jump in route.split()][-1])
    assert list(made) == game.legal


def test_a_capture_can_be_cut_short_and_then_huffed_or_demanded():
    game = Game("draughts", "classic", "W:Wa1,c3:Bd4,f6,h8")
    probe = Probe(game)
    assert (probe.step("c3-e5"), probe.legal()) == (None, {"e5-g7", "stop"})
    game = game.after(probe.step("stop"))

    # Black sees e5 as d4.
    probe = Probe(game)
    assert {"huff:d4", "demand"} < probe.legal()
    assert (probe.marked("huffable"), probe.step("huff:d4")) == ({"d4"}, "huff:e5")

    probe = Probe(game.after(Probe(game).step("demand")))
    assert (probe.count("demanded"), probe.step("c3-e5"), probe.legal()) == (1, None, {"e5-g7"})


def test_a_mill_takes_a_second_action_to_remove():
    probe = Probe(Game("morris", moves=["a1", "b2", "d1", "d2"]))
    assert (probe.count("removing"), probe.count("own_hand"), probe.step("g1")) == (0, 7, None)
    assert (probe.count("removing"), probe.count("own_hand")) == (1, 6)
    assert (probe.marked("own"), probe.count("enemy_hand")) == ({"a1", "d1", "g1"}, 7)
    assert len(probe.marked("empty")) == 19
    assert (probe.legal(), probe.step("xd2")) == ({"xb2", "xd2"}, "g1xd2")


@pytest.mark.parametrize(
    ("game", "position", "cycle", "limit"),
    [
        ("draughts", "W:WKa3,c1:BKh6,f8", "a3-b2 h6-g7 b2-a3 g7-h6", 30),
        ("morris", "W.W/.../.../W.W.B./.B./.../B.B w 0 0", "a7-d7 a1-d1 d7-a7 d1-a1", 100),
        ("xiangqi", None, "h0g2 h9g7 g2h0 g7h9", 100),
    ],
)
def test_repetitions_and_the_plies_to_a_draw_are_counted(game, position, cycle, limit):
    moves = cycle.split() * 2
    for plies, repetitions in [(0, 0), (3, 0), (4, 1), (7, 1), (8, 2)]:
        probe = Probe(Game(game, position=position, moves=moves[:plies]))
        assert (probe.count("repetitions"), probe.count("draw_in")) == (repetitions, limit - plies)


def test_junqi_counts_to_its_draw_from_the_last_attack():
    game = Game("junqi", layouts=[LAYOUT, LAYOUT], moves=["b6-b5", "b7-b8"])
    assert Probe(game).count("draw_in") == 68
    assert Probe(game.after("a6-a7")).count("draw_in") == 70


def test_a_view_that_cannot_be_encoded_is_refused():
    view = Game("junqi", seed=1).view("first")
    for ranks, legal, cause in [
        ({}, view.legal, "tells nothing of the piece on a7"),
        ({"z9": "M"}, view.legal, "no point z9"),
        (view.possible_ranks, ["a1-e12"], "not a move"),
    ]:
        with pytest.raises(Refusal, match=cause):
            Draft.from_view("classic", view.position, ranks, legal, 0)
