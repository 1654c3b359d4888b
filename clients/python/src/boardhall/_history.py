"""Keeping every state full, though the server sends the history only now and then."""

from dataclasses import replace

from .protocol import State


def complete(state: State, known: State | None) -> State | None:
    """Fills a state in from the one before it. Gives None if the two do not join up."""
    if state.history is not None:
        return state
    if known is None:
        return None
    history = known.history or ()
    if state.last and (state.step, state.ply) == (known.step + 1, known.ply + 1):
        history += (replace(state.last, seat=known.turn, position=state.position),)
    elif state.step != known.step:
        return None
    return replace(
        state,
        history=history,
        options=known.options,
        start=known.start,
        code=known.code,
        commitments=known.commitments,
    )
