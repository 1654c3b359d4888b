"""Finding a lobby as people name it, and getting in."""

from ._address import lobby_link
from ._connection import Connection
from ._errors import BoardhallError, Refused
from .protocol import request


async def find_lobby(connection: Connection, typed: str, password: str | None) -> str:
    """Gives the id of the lobby with this id, name or link. The player is then a member."""
    link = lobby_link(typed)
    if link and link.lobby:
        return await _enter(connection, link.lobby, password)
    if link and link.invite:
        if lobby := (await connection.request(request.Redeem(invite=link.invite))).lobby:
            return lobby
        raise BoardhallError("that invite leads into no lobby")
    try:
        return await _enter(connection, typed.strip(), password)
    except Refused as refused:
        if refused.error.code != "not_found":
            raise
    return await _by_name(connection, typed.strip())


async def _enter(connection: Connection, lobby: str, password: str | None) -> str:
    await connection.request(request.Enter(lobby=lobby, password=password))
    # Membership stays, and the lobby's news is not wanted.
    await connection.request(request.Leave(lobby=lobby))
    return lobby


async def _by_name(connection: Connection, name: str) -> str:
    listed = (await connection.request(request.Lobbies())).lobbies or ()
    ids = [lobby.lobby for lobby in listed if lobby.name.lower() == name.lower()]
    if not ids:
        advice = "to get into a locked one, give its link"
        raise BoardhallError(f"no lobby is listed as {name!r}; {advice}")
    if len(ids) > 1:
        advice = f"give a link, or one of the ids {', '.join(ids)}"
        raise BoardhallError(f"several lobbies are called {name!r}; {advice}")
    return ids[0]
