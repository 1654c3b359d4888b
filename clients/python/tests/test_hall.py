"""Addresses, tokens and doors."""

import asyncio
import ssl
import subprocess

import pytest

from boardhall import BoardhallError, Hall, Refused, Unreachable
from boardhall._address import Address
from boardhall.protocol import Opponent, request
from support import person, relayed, require, until


async def who(hall):
    async with hall.connect() as connection:
        return connection.welcome.player.id


@pytest.mark.parametrize(
    ("typed", "socket"),
    [
        ("localhost:8080", "ws://localhost:8080/ws"),
        (" http://127.0.0.1:8080/\n", "ws://127.0.0.1:8080/ws"),
        ("HTTPS://Example.org/games/#x", "wss://example.org/games/ws"),
        ("wss://example.org/games/ws", "wss://example.org/games/ws"),
        ("https://example.org/invite#abc", "wss://example.org/ws"),
        ("https://example.org/games/l/abc", "wss://example.org/games/ws"),
        ("wss://example.org/l/ws", "wss://example.org/l/ws"),
        ("ws://[::1]:80/ws/", "ws://[::1]:80/ws"),
        ("http://ws", "ws://ws/ws"),
    ],
)
def test_addresses_are_read_as_people_paste_them(typed, socket):
    assert Address.read(typed).socket == socket


@pytest.mark.parametrize("typed", ["", "ftp://a", "a b", ":80", "a:port", "a:99999", "u:p@a:1"])
def test_other_text_is_no_address(typed):
    with pytest.raises(ValueError, match="is not a server's address"):
        Hall(typed)


async def test_a_name_comes_back_as_the_same_player(server, tmp_path):
    hall = Hall(server.url, name="骰子/../Łoś")
    first = await who(hall)
    assert await who(hall) == first
    assert await who(Hall(server.url, name="Other")) != first
    assert await who(Hall(server.url, name=hall.name, token_file=False)) != first
    assert [file.stat().st_mode & 0o777 for file in tmp_path.rglob("*.token")] == [0o600] * 2


@pytest.mark.parametrize("token_file", [True, "new/token", "stale"])
async def test_runs_that_start_at_once_are_one_player(server, tmp_path, token_file):
    (tmp_path / "stale").write_text("unknown here")
    hall = Hall(server.url, name="Dice", token_file=token_file)
    players = await asyncio.gather(*[who(hall) for _ in range(4)])
    async with hall.connect() as running:
        assert {*players, await who(hall)} == {running.welcome.player.id}
        assert running.welcome.player.name == "Dice"


async def lobby_of(hall):
    async with hall.connect() as connection:
        return connection.lobby


async def test_a_lobby_is_found_by_its_name_id_or_link(server):
    async with person(server.url) as ola:
        lobby = (await ola.ask(request.CreateLobby(name="Klub Łoś"))).lobby
        link = f"{server.url}/l/{lobby}"
        assert await lobby_of(Hall(f"{link}/?from=chat")) == lobby
        for typed in [" klub łoś ", lobby, link]:
            assert await lobby_of(Hall(f"{server.url}/l/main", lobby=typed)) == lobby
        await ola.ask(request.CreateLobby(name="KLUB ŁOŚ"))
        with pytest.raises(BoardhallError, match=f"several lobbies.*{lobby}"):
            await lobby_of(Hall(server.url, lobby="Klub Łoś"))
        with pytest.raises(BoardhallError, match="no lobby is listed as 'Attic'"):
            await lobby_of(Hall(server.url, lobby="Attic"))


async def test_a_locked_lobby_needs_its_password_or_an_invite_once(server):
    async with person(server.url) as ola:
        lobby = (await ola.ask(request.CreateLobby(name="Club", password="sesame"))).lobby
        for password in [None, "barley"]:
            with pytest.raises(Refused, match="password"):
                await lobby_of(Hall(server.url, lobby=lobby, lobby_password=password))
        assert await lobby_of(Hall(server.url, lobby=lobby, lobby_password="sesame")) == lobby
        assert await lobby_of(Hall(server.url, lobby="club")) == lobby
        secret = (await ola.ask(request.CreateInvite(lobby=lobby))).invite.secret
        link = f"{server.url}/invite#{secret}"
        assert await lobby_of(Hall(server.url, name="Other", lobby=link)) == lobby


async def test_the_hosts_link_names_the_hall_and_keeps_its_secret(server):
    async with relayed(server) as relay:
        await who(Hall(f"{relay.url}/host#secret"))
        assert "secret" not in str(relay.sent)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_token_file_is_read_as_editors_save_it(server, tmp_path, encoding):
    file = tmp_path / "token"
    first = await who(Hall(server.url, token_file=file))
    file.write_text(f" {file.read_text()}\r\n", encoding=encoding)
    assert await who(Hall(server.url, token_file=file)) == first


async def test_an_unknown_token_is_set_aside_if_saved_and_refused_if_given(server, tmp_path):
    (tmp_path / "token").write_text("stale")
    await who(Hall(server.url, token_file="token"))
    assert (tmp_path / "token.old").read_text() == "stale"
    with pytest.raises(Refused) as refused:
        await who(Hall(server.url, token="stale"))
    assert refused.value.error.code == "unauthorized"


async def test_a_token_file_that_cannot_be_used_is_named(server, tmp_path):
    with pytest.raises(BoardhallError, match=f"cannot keep the token in {tmp_path}"):
        await who(Hall(server.url, token_file=tmp_path))


async def test_a_closed_hall_needs_its_password_once(start_server):
    server = start_server("--password", "sesame")
    with pytest.raises(Refused, match="password"):
        await who(Hall(server.url))
    hall = Hall(server.url, password="sesame")
    assert await who(hall) == await who(Hall(server.url))
    assert "sesame" not in repr(hall)


async def test_an_account_signs_in(server):
    async with person(server.url) as ola:
        await ola.ask(request.Register(password="eight or more"))
        welcome = ola.connection.welcome
    assert await who(Hall(server.url, login=("ola", "eight or more"))) == welcome.player.id
    assert welcome.token not in repr(welcome)


async def test_a_wrong_address_fails_at_once_with_the_cause(server):
    with pytest.raises(Unreachable, match="HTTP 404"):
        await who(Hall(f"{server.url}/api/elsewhere"))
    server.kill()
    with pytest.raises(Unreachable, match="Connection refused"):
        await who(Hall(server.url))


async def test_a_spectator_keeps_watching_through_a_restart(server):
    async with person(server.url) as ola, person(server.url, "Wei") as wei:
        create = request.Create(game="morris", seat="first", opponent=Opponent(house=1))
        match = (await ola.ask(create)).match
        await wei.ask(request.Watch(match=match))
        await until(lambda: wei.states)
        server.kill()
        server.start()
        await ola.move(match)
        state = await wei.sees(match, lambda state: state.ply == 2)
        assert (state.you, len(state.history)) == (None, 2)


@pytest.fixture
def certificate():
    require("openssl")
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem "
        "-out cert.pem -subj /CN=hall -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    return context


async def test_https_needs_a_trusted_certificate(server, certificate, monkeypatch):
    async with relayed(server, certificate) as relay:
        with pytest.raises(Unreachable, match="certificate verify failed"):
            await who(Hall(relay.url))
        assert not relay.sent
        monkeypatch.setenv("SSL_CERT_FILE", "cert.pem")
        await who(Hall(relay.url))
        assert relay.count("hello") == 1
