"""Searches draughts, morris and xiangqi: python search_bot.py --game draughts --house 1"""

import contextlib
import random
import time
from collections.abc import Callable

from boardhall import Board, Bot, Decision, Turn
from boardhall_engine import Game

WIN = 100_000
WORTH = {
    "draughts": {"M": 10, "K": 30},
    "morris": {"M": 10},
    "xiangqi": {"K": 0, "R": 90, "C": 45, "N": 40, "A": 20, "B": 20, "P": 10},
}


def evaluate(game: Game) -> int:
    """The first seat's lead in material."""
    board, worth = Board.of(game), WORTH[game.game]
    lead = 10 * (board.in_hand.first - board.in_hand.second) if board.in_hand else 0
    for piece in board.pieces.values():
        lead += worth[piece.kind] if piece.seat == "first" else -worth[piece.kind]
    return lead


def search(game: Game, depth: int, alpha: int, beta: int, stop: Callable[[], bool]) -> int:
    """What the game is worth to the first seat, as far as that lies between alpha and beta."""
    if result := game.result:
        return {"first": WIN + depth, "second": -WIN - depth, None: 0}[result.winner]
    if depth == 0:
        return evaluate(game)
    if stop():
        raise TimeoutError
    for move in game.legal:
        value = search(game.after(move), depth - 1, alpha, beta, stop)
        if game.turn == "first":
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if game.turn == "first" else beta


def choose(turn: Turn) -> Decision:
    deadline = time.monotonic() + turn.time_budget(at_most=0.5)

    def stop() -> bool:
        return time.monotonic() > deadline or turn.is_over()

    game, moves = turn.game(), turn.legal
    random.shuffle(moves)
    sign = 1 if turn.seat == "first" else -1
    depth = lead = 0
    with contextlib.suppress(TimeoutError):
        while len(moves) > 1 and abs(lead) < WIN and depth < 30:
            best = -2 * WIN
            for move in list(moves):
                window = (best, 2 * WIN) if sign > 0 else (-2 * WIN, -best)
                value = sign * search(game.after(move), depth, *window, stop)
                if value > best:
                    best = value
                    moves.remove(move)
                    moves.insert(0, move)
            depth, lead = depth + 1, best
    return Decision(moves[0], accept_draw=lead < 0)


if __name__ == "__main__":
    Bot(choose, accept_challenges=lambda challenge: challenge.options.game in WORTH).main()
