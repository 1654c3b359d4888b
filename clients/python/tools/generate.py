"""Writes `boardhall.protocol` from protocol/schema.json. With --check, it only compares."""

import argparse
import json
import keyword
import re
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

PROJECT = Path(__file__).resolve().parents[1]
WIDTH = 100
NOTICE = "# Generated from protocol/schema.json by clients/python/tools/generate.py. Do not edit."
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
# What stands in for a field that the server leaves out when it is empty.
EMPTY = {"array": "()", "string": '""', "boolean": "False", "integer": "0"}
SECRETS = {"invite", "new_password", "password", "secret", "token"}
IMPORTS = {
    "collections.abc": ["Mapping"],
    "dataclasses": ["dataclass", "field"],
    "typing": ["Any", "ClassVar", "Literal", "TypeAlias"],
}


def referred(schema: Schema) -> str:
    return str(schema["$ref"]).rpartition("/")[2]


def annotation(schema: Schema) -> str:
    if "$ref" in schema:
        return referred(schema)
    for union in ("allOf", "anyOf"):
        if union in schema:
            return " | ".join(map(annotation, schema[union]))
    kind = schema["type"]
    if isinstance(kind, list):
        return " | ".join(annotation({**schema, "type": each}) for each in kind)
    if kind == "array":
        return f"tuple[{annotation(schema['items'])}, ...]"
    if kind != "object":
        return SCALARS[kind]
    if set(schema.get("properties", ())) == {"first", "second"}:
        return f"PerSeat[{annotation(schema['properties']['first'])}]"
    values = schema["additionalProperties"]
    return f"Mapping[str, {'Any' if values is True else annotation(values)}]"


def docstring(text: str, indent: str) -> list[str]:
    text = " ".join(text.split()).replace("\\", "\\\\").replace('"', "'")
    if len(indent) + len(text) + 6 <= WIDTH:
        return [f'{indent}"""{text}"""']
    lines = textwrap.wrap(f'"""{text}', WIDTH, initial_indent=indent, subsequent_indent=indent)
    return [*lines, f'{indent}"""']


def declare_field(name: str, schema: Schema, required: bool) -> list[str]:
    hint = annotation(schema)
    settings = ["repr=False"] if name in SECRETS else []
    default = None
    if not required and hint.endswith("| None"):
        default = "None"
    elif not required and hint.startswith("Mapping"):
        settings.append("default_factory=dict")
    elif not required:
        default = EMPTY[schema["type"]]
    if settings:
        default = f"field({', '.join([f'default={default}'] * bool(default) + settings)})"
    line = f"    {name}{'_' * keyword.iskeyword(name)}: {hint}"
    described = docstring(schema["description"], "    ") if "description" in schema else []
    return [f"{line} = {default}" if default else line, *described]


def declare_class(name: str, schema: Schema, skipped: Iterable[str] = ()) -> str:
    fields = {key: value for key, value in schema["properties"].items() if key not in skipped}
    required = [key for key in schema.get("required", []) if key in fields]
    lines = ["@dataclass(frozen=True, slots=True, kw_only=True)", f"class {name}:"]
    lines += [*docstring(schema["description"], "    "), ""]
    for key in required + [key for key in fields if key not in required]:
        if "const" in fields[key]:
            lines.append(f'    {key}: ClassVar[str] = "{fields[key]["const"]}"')
        else:
            lines += declare_field(key, fields[key], key in required)
    return "\n".join(lines)


def bracketed(opening: str, items: list[str], closing: str) -> str:
    return "\n".join([opening, *(f"    {item}," for item in items), closing])


def declare_alias(name: str, schema: Schema) -> str:
    if "oneOf" in schema:
        cases = [json.dumps(case["const"]) for case in schema["oneOf"]]
        line = bracketed(f"{name}: TypeAlias = Literal[", cases, "]")
    else:
        line = f"{name}: TypeAlias = {annotation(schema)}"
    return "\n".join([line, *docstring(schema["description"], "")])


def import_line(source: str, names: list[str]) -> str:
    line = f"from {source} import {', '.join(names)}"
    return line if len(line) <= WIDTH else bracketed(f"from {source} import (", names, ")")


def ordered(names: Iterable[str]) -> list[str]:
    return sorted(names, key=str.lower)


def module(summary: str, blocks: list[str], local: dict[str, list[str]]) -> str:
    body = "\n\n\n".join(blocks)
    words = set(re.findall(r"\w+", re.sub(r'(?s)""".*?"""', "", body)))

    def imports(sources: dict[str, list[str]]) -> str:
        used = {source: ordered(words & set(names)) for source, names in sources.items()}
        return "\n".join(import_line(source, names) for source, names in used.items() if names)

    head = [f'{NOTICE}\n"""{summary}"""', "from __future__ import annotations"]
    gap = "\n\n\n" if body.startswith("@") else "\n\n"
    return "\n\n".join([*head, imports(IMPORTS), imports(local)]) + gap + body + "\n"


def references(schema: object) -> set[str]:
    if isinstance(schema, dict):
        return {referred(schema)} if "$ref" in schema else references(list(schema.values()))
    return set().union(*map(references, schema)) if isinstance(schema, list) else set()


def generate(definitions: dict[str, Schema]) -> dict[str, str]:
    """The text of each file, by name."""
    unions = {
        union: {
            referred(case).removesuffix(union): definitions[referred(case)]
            for case in definitions[union]["oneOf"]
        }
        for union in ("Message", "Request")
    }
    parts: set[str] = set()
    while fresh := references([unions, [definitions[name] for name in parts]]) - parts:
        parts |= fresh
    requests = unions["Request"]
    if clashes := (parts & unions["Message"].keys()) | (references(requests) & requests.keys()):
        raise SystemExit(f"the schema uses these names twice: {', '.join(sorted(clashes))}")

    records = [name for name in ordered(parts) if "properties" in definitions[name]]
    aliases = [declare_alias(name, definitions[name]) for name in ordered(parts - set(records))]
    blocks = ["\n\n".join(aliases), *(declare_class(name, definitions[name]) for name in records)]
    per_seat = {"._per_seat": ["PerSeat"]}
    files = {"_parts.py": module("What messages are made of.", blocks, per_seat)}

    for union, file, summary, skipped in (
        ("Message", "_messages.py", "What the server sends.", []),
        ("Request", "request.py", "What a client sends. The connection adds each `id`.", ["id"]),
    ):
        cases = unions[union]
        blocks = [declare_class(name, schema, skipped) for name, schema in cases.items()]
        blocks.append(f"{union}: TypeAlias = (\n    " + "\n    | ".join(cases) + "\n)")
        local = {"._parts": list(parts & references(cases)), **per_seat}
        files[file] = module(summary, blocks, local)

    exported = {"._messages": ordered([*unions["Message"], "Message"]), "._parts": ordered(parts)}
    exported |= per_seat
    names = sorted(["request", *(name for names in exported.values() for name in names)])
    lines = [NOTICE, '"""The messages of protocol 1. Any of them may gain fields and cases."""', ""]
    lines += ["from . import request", *(import_line(*each) for each in exported.items()), ""]
    lines.append(bracketed("__all__ = [", [json.dumps(name) for name in names], "]"))
    return files | {"__init__.py": "\n".join(lines) + "\n"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--schema", type=Path, default=PROJECT.parents[1] / "protocol/schema.json")
    parser.add_argument("--into", type=Path, default=PROJECT / "src/boardhall/protocol")
    flags = parser.parse_args()
    for name, text in generate(json.loads(flags.schema.read_bytes())["definitions"]).items():
        path = flags.into / name
        if not flags.check:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            sys.exit(f"{name} differs from the schema; run python3 {Path(__file__).resolve()}")


if __name__ == "__main__":
    main()
