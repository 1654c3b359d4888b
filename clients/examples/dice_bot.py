"""Plays any game at random: python dice_bot.py --game morris --house 1"""

import random

from boardhall import Bot, Turn


def choose(turn: Turn) -> str:
    return random.choice(turn.legal)


if __name__ == "__main__":
    Bot(choose).main()
