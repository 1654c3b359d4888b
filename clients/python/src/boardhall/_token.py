"""The file in which a player's token outlives the program."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

from ._errors import BoardhallError

MOST_COPIES = 1000


@contextmanager
def usual_file(socket_url: str, name: str) -> Iterator[Path]:
    """Holds the first file of this server and name that no running program has.

    So a second copy of a bot is a second player, and the two can meet.
    """
    folder = platformdirs.user_data_path("boardhall", False) / "tokens" / _escape(socket_url)
    for copy in range(1, MOST_COPIES + 1):
        stem = _escape(name) + (f"+{copy}" if copy > 1 else "")
        with _explaining(folder):
            folder.mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(folder / f"{stem}.lock", thread_local=False)
            try:
                lock.acquire(blocking=False)
            except filelock.Timeout:
                continue
        try:
            yield folder / f"{stem}.token"
        finally:
            lock.release()
        return
    raise BoardhallError(f"{MOST_COPIES} copies named {name!r} are running; use another name")


def read_token(path: Path) -> str | None:
    with _explaining(path):
        try:
            data = path.read_bytes()
        except FileNotFoundError:
            return None
        # PowerShell's `>` writes UTF-16.
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return data.decode("utf-16" if wide else "utf-8-sig").strip() or None


def save_token(path: Path, token: str) -> None:
    """An earlier token is set aside, since another server may have stood in at the address."""
    with _explaining(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file():
            path.replace(path.with_name(f"{path.name}.old"))
        with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(f"{token}\n".encode())
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as cause:
        reason = getattr(cause, "strerror", None) or cause
        raise BoardhallError(f"cannot keep the token in {path}: {reason}") from cause


def _escape(text: str) -> str:
    """A file name that no other text gives."""
    return "".join(each if each.isalnum() or each in "-." else f"_{ord(each):x}_" for each in text)
