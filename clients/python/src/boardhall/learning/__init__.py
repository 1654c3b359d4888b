"""Train an agent on numbered actions and planes, and play it on a server unchanged.

`env` is a PettingZoo environment, and `HouseEnv` a Gymnasium one. `observe` and `play` encode a
live `Turn` in the same way. For speed, see `boardhall_engine.Batch`.
"""

try:
    from ._house_env import HouseEnv
    from ._live import observe, play
    from ._observation import Observation, Policy
    from ._two_seat_env import TwoSeatEnv, env
except ModuleNotFoundError as cause:
    raise ModuleNotFoundError(
        f"boardhall.learning needs {cause.name}: in a checkout of Boardhall, run "
        'pip install "./clients/python[learning]" ./clients/python/native',
        name=cause.name,
    ) from cause

__all__ = ["HouseEnv", "Observation", "Policy", "TwoSeatEnv", "env", "observe", "play"]
