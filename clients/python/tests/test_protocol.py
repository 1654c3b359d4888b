"""The generated types, and their generator."""

import json

import pytest

from boardhall._clock import time_control
from boardhall._codec import read_message, write_request
from boardhall.protocol import TimeControl, request
from support import ROOT, run_python

GENERATOR = ROOT / "clients/python/tools/generate.py"


def test_a_change_of_the_schema_fails_the_check_until_the_types_are_made_again(tmp_path):
    schema = json.loads((ROOT / "protocol/schema.json").read_text())
    fields = schema["definitions"]["StateMessage"]["properties"]
    fields["mood"] = {"type": ["string", "null"], "description": "A new field."}
    (tmp_path / "schema.json").write_text(json.dumps(schema))

    assert run_python(GENERATOR, "--into", ".").returncode == 0
    changed = [GENERATOR, "--into", ".", "--schema", "schema.json"]
    assert "_messages.py differs from the schema" in run_python(*changed, "--check").stderr
    run_python(*changed)
    assert "    mood: str | None = None\n" in (tmp_path / "_messages.py").read_text()
    assert run_python(*changed, "--check").returncode == 0


def test_an_unknown_case_arrives_as_its_string():
    sent = {"type": "error", "code": "new", "reason": "", "params": {"a": [1]}, "message": ""}
    error = read_message(json.dumps(sent))
    assert (error.code, error.params, error.re) == ("new", {"a": [1]}, None)
    assert read_message('{"type": "fanfare"}') is None


def test_a_request_carries_only_the_fields_that_are_set():
    seek = request.Seek(game="morris", rated=False, clock=TimeControl(per_move_ms=5))
    sent = {"type": "seek", "id": 7, "game": "morris", "rated": False, "clock": {"per_move_ms": 5}}
    assert json.loads(write_request(seek, 7)) == sent


def test_clocks_are_read_as_players_write_them():
    assert time_control("5+3") == TimeControl(initial_ms=300_000, increment_ms=3000)
    assert time_control(" 0,5 + 0 ") == TimeControl(initial_ms=30_000, increment_ms=0)
    assert time_control("10s+100ms") == TimeControl(initial_ms=10_000, increment_ms=100)
    assert time_control("2D") == TimeControl(per_move_ms=172_800_000)
    for text in ["", "5", 5, "-1+0", "nan+0", "1e99+0", "5+", "soon"]:
        with pytest.raises(ValueError, match="write a clock"):
            time_control(text)
