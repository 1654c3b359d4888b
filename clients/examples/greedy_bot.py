"""Takes the best xiangqi piece in reach: python greedy_bot.py --game xiangqi --house 1"""

import random

from boardhall import Bot, Turn

WORTH = {"R": 90, "C": 45, "N": 40, "A": 20, "B": 20, "P": 10}


def choose(turn: Turn) -> str:
    pieces = turn.board().pieces

    def gain(move: str) -> float:
        victim = pieces.get(move[2:])  # A move is two points, such as h2e2.
        return (WORTH[victim.kind] if victim else 0) + random.random()

    return max(turn.legal, key=gain)


if __name__ == "__main__":
    Bot(choose).seek("xiangqi").main()
