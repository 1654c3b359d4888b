"""Players, who reach the hall as a browser would."""

import http.client
import json
import re
import socket
import ssl
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

from programs import PATIENCE, eventually
from websockets.sync.client import connect

# Xiangqi, in which the first player mates.
OPENING = ["b2e2", "a6a5", "e2e6", "a5a4"]
ENDING = ["h2h4", "i6i5", "h4e4"]
# Closed after each test.
WEBSOCKETS = ExitStack()


def host_link(log):
    """The hall's address and the secret, from the latest link that `log()` shows."""
    return eventually("the host's link", lambda: re.findall(r"(\S+)/host#(\w+)\n", log()))[-1]


class Site:
    """The hall at `url`, whose name leads to `address` and its port to `port`."""

    def __init__(self, url, address, authority=None, port=None):
        self.url, self.address = urlsplit(url), address
        self.port = port or self.url.port or socket.getservbyname(self.url.scheme)
        self.tls = ssl.create_default_context(cafile=authority) if authority else None

    def dial(self, home=None):
        return socket.create_connection((self.address, self.port), PATIENCE, home and (home, 0))

    def get(self, path):
        with closing(http.client.HTTPConnection(self.url.netloc)) as connection:
            connection.sock = self.dial()
            if self.tls:
                connection.sock = self.tls.wrap_socket(
                    connection.sock, server_hostname=self.url.hostname
                )
            connection.request("GET", self.url.path + path)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

    def hello(self, home=None, headers=None, **fields):
        url = self.url.geturl().replace("http", "ws", 1) + "/ws"
        origin = f"{self.url.scheme}://{self.url.netloc}"
        options = {"ssl": self.tls, "origin": origin, "additional_headers": headers}
        opening = connect(
            url, sock=self.dial(home), open_timeout=PATIENCE, close_timeout=0, **options
        )
        return Player(WEBSOCKETS.enter_context(opening), fields)


class Player:
    def __init__(self, websocket, fields):
        self.websocket, self.latest = websocket, {}
        self.greeting = self.ask("hello", protocol=1, **fields)

    def wait(self, fits):
        while not fits(self.latest):
            message = json.loads(self.websocket.recv(PATIENCE))
            self.latest[message["type"]] = message
            if "re" in message:
                self.latest["answer"] = message
        return self.latest

    def ask(self, kind, **fields):
        self.latest.pop("answer", None)
        self.websocket.send(json.dumps({"type": kind, "id": 1, **fields}))
        return self.wait(lambda latest: "answer" in latest)["answer"]

    def ok(self, kind, **fields):
        answer = self.ask(kind, **fields)
        assert answer["type"] == "ok", answer
        return answer


class Match:
    """Between a new host and the friend whom they invite."""

    def __init__(self, site, secret, friends_site=None):
        assert site.hello().greeting["reason"] == "hall_closed"
        host = site.hello(name="Ola", invite=secret)
        self.invite = host.ok("create_invite")["invite"]
        friend = (friends_site or site).hello(name="Wei", invite=self.invite["secret"])
        created = host.ok("create", game="xiangqi", seat="first")
        friend.ok("join", code=created["code"])
        self.id, self.seats = created["match"], [host, friend]

    def play(self, moves):
        for ply, move in enumerate(moves):
            self.seats[ply % 2].ok("move", match=self.id, move=move)

    def reconnect(self, site):
        self.seats = [site.hello(token=seat.latest["welcome"]["token"]) for seat in self.seats]
        for seat in self.seats:
            assert seat.greeting["type"] == "ok", seat.greeting

    def finish(self):
        self.play(ENDING)
        for seat in self.seats:
            state = seat.wait(lambda latest: latest["state"]["result"])["state"]
            assert state["result"] == {"winner": "first", "reason": "checkmate"}
            assert state["ply"] == len(OPENING + ENDING)
