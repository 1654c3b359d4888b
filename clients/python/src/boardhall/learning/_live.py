"""A policy in a live match."""

from itertools import takewhile

from boardhall_engine import Draft

from .._turn import Turn
from ._observation import Observation, Policy, observation_of


def observe(turn: Turn) -> Observation:
    """What an environment would show for this turn's first action."""
    return observation_of(_draft(turn))


def play(turn: Turn, policy: Policy) -> str:
    """Asks the policy for actions until they make a move, or in a set-up a layout."""
    draft = _draft(turn)
    while (text := draft.step(policy(observation_of(draft)))) is None:
        pass
    return text


def _draft(turn: Turn) -> Draft:
    state = turn.state
    if state.status == "setup":
        return Draft.for_layout(state.game, state.variant)
    if not turn.legal:
        raise ValueError("this state asks for no move and no layout")
    if state.history is None:
        raise ValueError("a turn is encoded from a full state, and this one has no history")
    if state.game != "junqi":
        return Draft(turn.game())
    quiet = takewhile(lambda ply: ply.outcome == "moved", reversed(turn.history))
    possible = dict(state.hints.possible_ranks) if state.hints else {}
    return Draft.from_view(state.variant, state.position, possible, turn.legal, len(list(quiet)))
