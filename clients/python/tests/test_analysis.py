"""The native engine's view of a position."""

import signal
import threading

import pytest

from boardhall_engine import Game, analyse


def test_the_lines_come_best_first_and_can_be_played():
    game = Game("draughts", "international").after("32-28").after("18-23").after("37-32")
    found = analyse(game, depth=6, lines=3)
    scores = [line.score for line in found.lines]
    assert (found.depth, len(scores), scores) == (6, 3, sorted(scores, reverse=True))
    assert (found.lines[0].moves[0], found.lines[0].wins_in) == ("23-29", None)
    assert scores[0] > 150
    for move in found.lines[0].moves:
        game = game.after(move)


def test_a_forced_win_is_counted_and_a_finished_game_has_no_lines():
    game = Game("xiangqi", position="3k5/9/9/9/9/9/9/9/R8/4K4 w")
    (line,) = analyse(game).lines
    assert line.wins_in == 1
    assert analyse(game.after(line.moves[0])).lines == []


def test_no_time_still_gives_a_move():
    assert analyse(Game("morris"), think_ms=0).lines[0].moves[0] in Game("morris").legal


@pytest.mark.parametrize("limit", ["lines", "depth"])
def test_a_limit_of_zero_is_named(limit):
    with pytest.raises(ValueError, match=limit):
        analyse(Game("morris"), **{limit: 0})


def test_another_thread_runs_during_a_search_and_can_interrupt_it():
    def interrupt(*_):
        raise InterruptedError

    earlier = signal.signal(signal.SIGUSR1, interrupt)
    timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGUSR1])

    def search_for_ever():
        timer.start()
        analyse(Game("xiangqi"), depth=60)

    try:
        with pytest.raises(InterruptedError):
            search_for_ever()
    finally:
        timer.join()
        signal.signal(signal.SIGUSR1, earlier)
