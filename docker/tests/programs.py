"""Running programs, and waiting."""

import os
import subprocess
import time

PATIENCE = int(os.environ.get("CHECK_PATIENCE", "60"))


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, timeout=PATIENCE, check=False, **options)
    assert done.returncode == 0, f"{command}: {done.stderr.decode()}"
    return done.stdout


def succeeds(*command, **options):
    return subprocess.run(command, capture_output=True, check=False, **options).returncode == 0


def signal_innermost(process, number):
    """Signals the program that a chain of launchers has started, as Docker does."""
    pid = str(process.pid)
    while succeeds("pgrep", "--parent", pid):
        pid = run("pgrep", "--parent", pid).decode().strip()
    os.kill(int(pid), number)


def eventually(what, ask):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if answer := ask():
                return answer
            cause = None
        except OSError as error:
            cause = error
        assert time.monotonic() < deadline, f"waited in vain for {what} ({cause})"
        time.sleep(0.1)
