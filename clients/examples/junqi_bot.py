"""Attacks where guesses say that it pays: python junqi_bot.py --game junqi --house 1"""

import random

from boardhall import Board, Bot, Turn
from boardhall_engine import Game

LAYOUTS = ["DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL", "GEDLM/B1C1B/RP1ER/J1D1C/LPJNE/LPNFN"]
WORTH = dict(zip("FMGDBRCNEJPL", [1000, 60, 45, 30, 25, 20, 14, 12, 10, 9, 6, 4], strict=True))


def arrange(turn: Turn) -> str:
    return random.choice(LAYOUTS)


def lead(game: Game, seat: str) -> int:
    pieces = Board.of(game).pieces.values()
    return sum(WORTH[piece.kind] * (1 if piece.seat == seat else -1) for piece in pieces)


def choose(turn: Turn) -> str:
    guesses = [turn.guess() for _ in range(8)]
    points = turn.board().points
    forward = 1 if turn.seat == "first" else -1

    def promise(move: str) -> float:
        start, end = (points[name] for name in move.split("-"))
        material = sum(lead(guess.after(move), turn.seat) for guess in guesses) / len(guesses)
        return material + forward * (end.rank - start.rank) + 2 * random.random()

    return max(turn.legal, key=promise)


if __name__ == "__main__":
    Bot(choose, layout=arrange).seek("junqi").main()
