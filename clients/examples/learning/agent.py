"""Trains a small network until it beats random play, and takes it to a server.

python agent.py train morris
python agent.py play morris --tournament LINK
"""

import argparse
import itertools
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardhall import Bot, Turn, learning
from boardhall_engine import Batch, Encoding

Array = NDArray[Any]
GAMES, STEPS, HIDDEN = 256, 32, 64
RATE, DISCOUNT, TRACE, CURIOSITY = 0.003, 0.995, 0.9, 0.01
rng = np.random.default_rng(1)


class Network:
    """One hidden layer, which gives a position's value and a chance for each legal action."""

    def __init__(self, encoding: Encoding) -> None:
        (_, rows, columns), outputs = encoding.shape, 1 + len(encoding.actions)
        self.scale = np.repeat(1 / np.array(encoding.highs, "f"), rows * columns)
        inner = rng.standard_normal((len(self.scale), HIDDEN), "f") / 10
        self.weights = [inner, np.zeros((HIDDEN, outputs), "f"), np.zeros(outputs, "f")]
        self.means = [np.zeros_like(weights) for weights in self.weights]
        self.squares = [np.zeros_like(weights) for weights in self.weights]

    def judge(self, observations: Array, masks: Array) -> tuple[Array, Array, Array, Array]:
        inputs = observations.reshape(-1, len(self.scale)) * self.scale
        hidden = np.maximum(inputs @ self.weights[0], 0)
        outputs = hidden @ self.weights[1] + self.weights[2]
        scores = np.where(masks, outputs[:, 1:], -np.inf)
        chances = np.exp(scores - scores.max(1, keepdims=True))
        return inputs, hidden, outputs[:, 0], chances / chances.sum(1, keepdims=True)

    def best(self, observations: Array, masks: Array) -> Array:
        actions: Array = self.judge(observations, masks)[3].argmax(1)
        return actions

    def learn(self, observations: Array, masks: Array, actions: Array, gains: Array) -> None:
        """Makes an action likelier, and its position worth more, if it gained on what was hoped."""
        inputs, hidden, _, chances = self.judge(observations, masks)
        gains = (gains / (gains.std() + 1e-6)).astype("f")[:, None]
        even = masks / masks.sum(1, keepdims=True, dtype="f")
        wish = np.hstack([gains / 2, CURIOSITY * (even - chances) - gains * chances])
        wish[np.arange(len(actions)), 1 + actions] += gains[:, 0]
        inner = inputs.T @ (wish @ self.weights[1].T * (hidden > 0))
        for index, slope in enumerate([inner, hidden.T @ wish, wish.sum(0)]):  # Adam
            self.means[index] += 0.1 * (slope - self.means[index])
            self.squares[index] += 0.01 * (slope * slope - self.squares[index])
            self.weights[index] += RATE * self.means[index] / (np.sqrt(self.squares[index]) + 1e-3)


def practise(network: Network, batch: Batch) -> None:
    """Plays on against random moves, as the first seat in every other game, and learns from it."""
    seats, steps, lessons = np.arange(len(batch)) % 2, [], []
    for _ in range(STEPS):
        mine, actions = batch.turns == seats, batch.random_actions()
        seen = batch.observations[mine], batch.masks[mine]
        _, _, values, chances = network.judge(*seen)
        totals = chances.cumsum(1)
        actions[mine] = (totals > totals[:, -1:] * rng.random((len(totals), 1))).argmax(1)
        rewards, done = batch.step(actions)
        steps.append((mine, seen, actions[mine], values, np.where(mine, rewards, -rewards), done))

    # Back from the last step, each position's worth is a blend of its value and what came next.
    worth = np.full(len(batch), np.nan)
    for mine, seen, actions, values, rewards, done in reversed(steps):
        worth[done] = rewards[done]
        gains = np.nan_to_num(worth[mine] - values)
        worth[mine] = DISCOUNT * (values + TRACE * gains)
        lessons.append((*seen, actions, gains))
    columns = [np.concatenate(column) for column in zip(*lessons, strict=True)]
    for part in np.array_split(rng.permutation(len(columns[0])), 4):
        network.learn(*(column[part] for column in columns))


def examine(network: Network, encoding: Encoding, games: int = 400) -> float:
    """The share of new games that its best actions win against random ones."""
    batch = Batch(encoding.game, encoding.variant, games, seed=int(rng.integers(2**63)))
    seats, playing, wins = np.arange(games) % 2, np.ones(games, bool), 0
    while playing.any():
        mine, actions = playing & (batch.turns == seats), batch.random_actions()
        actions[mine] = network.best(batch.observations[mine], batch.masks[mine])
        rewards, done = batch.step(actions)
        wins += int((np.where(mine, rewards, -rewards)[playing] > 0).sum())
        playing &= ~done
    return wins / games


def train(encoding: Encoding, file: Path, goal: float, minutes: float) -> None:
    network, began = Network(encoding), time.monotonic()
    batch = Batch(encoding.game, encoding.variant, GAMES, seed=1)
    for steps in itertools.count(0, 10 * GAMES * STEPS):
        won, seconds = examine(network, encoding), time.monotonic() - began
        print(f"{seconds:4.0f} s {steps:10,} steps: beats random play in {won:.0%}", flush=True)
        if won >= goal or seconds >= 60 * minutes:
            break
        for _ in range(10):
            practise(network, batch)
    np.savez(file, *network.weights, version=encoding.version)
    print(f"saved {file}")
    if won < goal:
        sys.exit(f"the time ran out before it won {goal:.0%}")


def play(encoding: Encoding, file: Path, flags: list[str]) -> None:
    if not file.exists():
        sys.exit(f"there is no {file}; train first")
    network = Network(encoding)
    with np.load(file) as saved:
        if saved["version"] != encoding.version:
            sys.exit(f"{file} was trained on another encoding; train again")
        network.weights = [saved[f"arr_{index}"] for index in range(3)]

    def policy(seen: learning.Observation) -> int:
        return int(network.best(seen["observation"], seen["action_mask"])[0])

    def choose(turn: Turn) -> str:
        return learning.play(turn, policy)

    if not any(flag.startswith(("--join", "--tournament")) for flag in flags):
        flags = [*flags, "--game", encoding.game, "--variant", encoding.variant]
    Bot(choose).main(flags)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(epilog="play takes any bot's flags.", allow_abbrev=False)
    parser.add_argument("command", choices=["train", "play"])
    parser.add_argument("what", metavar="GAME[/VARIANT]")
    parser.add_argument("--goal", type=float, default=0.95, help="the share of wins to stop at")
    parser.add_argument("--minutes", type=float, default=5, help="the longest to train")
    asked, flags = parser.parse_known_args()
    if flags and asked.command == "train":
        parser.error(f"train takes no {flags[0]}")
    try:
        encoding = Encoding(*asked.what.split("/", 1))
    except ValueError as refusal:
        parser.error(str(refusal))
    file = Path(f"{encoding.game}-{encoding.variant}.npz")
    if asked.command == "train":
        train(encoding, file, asked.goal, asked.minutes)
    else:
        play(encoding, file, flags)
