"""A server's address, as people paste it."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

USUAL_URL = "http://127.0.0.1:8080"
_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_PAGE = re.compile(r"/(ws|invite|host|(?P<kind>[lt])/(?!(ws|invite|host)$)(?P<id>[^/]+))$")


@dataclass(frozen=True)
class Address:
    root: str
    """What a browser would open, with no slash at the end."""
    is_loopback: bool
    invite: str | None
    """The secret of an invite link to the hall, or the one in a tournament's link."""
    lobby: str | None
    """The id in a lobby's address."""

    @classmethod
    def read(cls, typed: str) -> "Address":
        text = typed.strip()
        try:
            parts = urlsplit(text if "://" in text else f"http://{text}")
            host, _ = parts.hostname, parts.port
            if not host or parts.scheme not in _SCHEMES or re.search(r"[\s@]", parts.netloc):
                raise ValueError
        except ValueError:
            # What stands before an @ or after a # may be a secret.
            shown = text.partition("#")[0].rpartition("@")[2]
            advice = "write one like https://example.org"
            raise ValueError(f"{shown!r} is not a server's address; {advice}") from None
        path = parts.path.rstrip("/")
        page = _PAGE.search(path)
        # The secret of the host's link works once, and would make this player the hall's admin.
        invite = parts.fragment if page and (page[0] == "/invite" or page["kind"] == "t") else ""
        lobby = page["id"] if page and page["kind"] == "l" else None
        prefix = path[: page.start()] if page else path
        root = f"{_SCHEMES[parts.scheme]}://{parts.netloc.lower()}{prefix}"
        return cls(root, _is_loopback(host), invite or None, lobby)

    @property
    def socket(self) -> str:
        return f"ws{self.root.removeprefix('http')}/ws"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def lobby_link(typed: str) -> Address | None:
    """None for a lobby's name or id."""
    return Address.read(typed) if "/l/" in typed or "/invite#" in typed else None


def split_invite(typed: str) -> tuple[str | None, str]:
    """The server and the code of a match's invite link. A bare code names no server."""
    return _split(typed, "/j/", "an invite is a code")


def split_tournament(typed: str) -> tuple[str | None, str]:
    """The server and the id of a tournament's link. A bare id names no server."""
    return _split(typed, "/t/", "a tournament is an id")


def _split(typed: str, page: str, bare_form: str) -> tuple[str | None, str]:
    link = re.split(r"[#?]", typed.strip())[0].rstrip("/")
    server, _, key = link.rpartition(page)
    if not key or "/" in key:
        raise ValueError(f"{bare_form}, or a link with {page} in it")
    return server or None, key
