"""The parsed board, and looking ahead with the native engine."""

import copy
import json
import pickle
import random
from collections import Counter
from types import SimpleNamespace

import pytest

from boardhall import Board, Bot, Piece, Point, Turn
from boardhall.protocol import PerSeat
from boardhall_engine import Game, Refusal
from support import GAMES, ROOT, dice


def vectors(name):
    lines = (ROOT / f"engine/tests/vectors/{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def points_of(game, move):
    if game.game == "xiangqi":
        return [move[:2], move[2:]]
    return move.replace("x", "-").split("-")


@pytest.mark.parametrize("game", GAMES)
def test_the_engine_and_the_board_agree_with_the_vectors(game):
    cases = [case for case in vectors(game) if "legal" in case]
    assert cases
    for case in cases:
        start = Game(game, case["variant"], case["position"])
        assert start.legal == sorted(case["legal"])
        before = Board.of(start)
        for move in start.legal:
            after = start.after(move)
            lost = {name for name, piece in before.pieces.items() if piece.seat != start.turn}
            lost -= {n for n, piece in Board.of(after).pieces.items() if piece.seat != start.turn}
            assert lost == set(after.last.captured)
            origin = points_of(start, move)[0]
            assert origin in before.points
            if game != "morris" or "-" in move:
                assert before.pieces[origin].seat == start.turn


def test_every_start_that_the_server_lists_is_read(server):
    for game in server.get("/api/games")["games"]:
        for variant in game["variants"] if not game["setup"] else ():
            start = Game(game["game"], variant["name"])
            assert start.position == variant["start"]
            board = Board.of(start)
            for move in start.legal:
                moved = Board.of(start.after(move)).pieces.items() - board.pieces.items()
                assert [piece.seat for _, piece in moved] == ["first"]


def test_points_have_their_places():
    english = Board.of(Game("draughts", "english", "B:WK1:B12,K14"))
    assert english.points["1"] == Point("1", 1, 7)
    assert english.points["32"] == Point("32", 6, 0)
    assert english.pieces == {
        "1": Piece("second", "K"),
        "12": Piece("first", "M"),
        "14": Piece("first", "K"),
    }
    assert Board.of(Game("xiangqi")).points["e0"] == Point("e0", 4, 0)

    morris = Board.of(Game("morris").after("a7").after("e4").after("d1"))
    assert morris.in_hand == PerSeat(first=7, second=8)
    assert str(morris).splitlines() == [
        "M     .     .",
        "  .   .   .",
        "    . . .",
        ". . .   m . .",
        "    . . .",
        "  .   .   .",
        ".     M     .",
    ]


@pytest.mark.parametrize(("game", "position"), [("go", ""), ("xiangqi", "9/9"), ("morris", "")])
def test_an_unreadable_board_is_named(game, position):
    with pytest.raises(ValueError, match=f"cannot read the classic {game}"):
        Board.of(SimpleNamespace(game=game, variant="classic", position=position))


def test_a_game_never_changes_and_remembers_its_past():
    start = game = Game("xiangqi")
    assert copy.deepcopy(start).after("C2=5").last.move == "h2e2"
    while game.result is None:
        for move in ["h0g2", "h9g7", "g2h0", "g7h9"]:
            game = game if game.result else game.after(move)
    assert (game.result.winner, game.result.reason, game.legal) == (None, "repetition", [])
    assert (start.last, len(start.legal)) == (None, 44)


def test_a_refusal_says_why():
    with pytest.raises(Refusal, match="a capture is compulsory: 28x19") as refusal:
        Game("draughts", "international").after("32-28").after("19-23").after("31-27")
    assert refusal.value.reason == "must_capture"
    with pytest.raises(ValueError, match="choose from"):
        Game("chess")


@pytest.mark.parametrize("variant", ["classic", "chinese"])
def test_junqi_guesses_fit_what_the_bot_has_seen(server, variant):
    states = []

    def choose(turn):
        states.append(turn.state)
        return dice(turn)

    Bot(choose).create("junqi", variant, house=1).run(server.url)
    for state in states:
        turn = pickle.loads(pickle.dumps(Turn(state)))
        guess, seen = turn.guess(random.Random(state.step)), turn.board().pieces
        assert guess.position == turn.guess(random.Random(state.step)).position
        assert guess.legal == turn.legal
        pieces = Board.of(guess).pieces
        for name, piece in seen.items():
            allowed = state.hints.possible_ranks[name] if piece.kind == "X" else piece.kind
            assert pieces[name].seat == piece.seat
            assert pieces[name].kind in allowed
        assert Counter(piece.kind for piece in pieces.values())["F"] == 2
    assert len({Turn(states[0]).guess().position for _ in range(5)}) == 5
    with pytest.raises(ValueError, match="guess"):
        Turn(states[0]).game()
