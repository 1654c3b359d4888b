"""The file in which a player's token outlives the program."""

import asyncio
import codecs
import os
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import filelock
import platformdirs

from ._errors import BoardhallError

PATIENCE_SECONDS = 60
"""Longer than another run can take to connect."""


def usual_file(socket_url: str, name: str) -> Path:
    """One file for each server and name, in the user's data folder."""
    folder = platformdirs.user_data_path("boardhall", False) / "tokens" / _escape(socket_url)
    return folder / f"{_escape(name)}.token"


@asynccontextmanager
async def locked(path: Path) -> AsyncIterator[None]:
    """Keeps other runs from making a guest meanwhile. The Rust SDK shares the lock."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    with _explaining(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(f"{path}.lock", thread_local=False)
        while not lock.is_locked:
            try:
                lock.acquire(blocking=False)
            except filelock.Timeout:
                if time.monotonic() >= deadline:
                    raise OSError("another run has locked it") from None
                await asyncio.sleep(0.02)
    try:
        yield
    finally:
        lock.release()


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
