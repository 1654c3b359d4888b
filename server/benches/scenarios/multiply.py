"""multiply.py FILE COUNT copies a stopped hall's matches until it holds COUNT."""

import json
import math
import sqlite3
import sys

NEW_ID = (
    "lower(printf('%s-%s-%s-%s-%s', hex(randomblob(4)), hex(randomblob(2)),"
    " hex(randomblob(2)), hex(randomblob(2)), hex(randomblob(6))))"
)
# By table, the columns that must differ in a copy.
CHANGES = {
    "matches": {
        "key": "key + shift",
        "id": NEW_ID,
        "code": "hex(randomblob(12))",
        "request_key": "NULL",
    },
    "events": {"match_key": "match_key + shift"},
    "seats": {"match_key": "match_key + shift"},
}


def multiply(database: sqlite3.Connection, least: int) -> None:
    """Keeps the rows in the order of their keys, as play would have left them."""
    count, span = database.execute("SELECT count(*), max(key) FROM matches").fetchone()
    database.execute("CREATE TEMP TABLE copies (shift INTEGER PRIMARY KEY)")
    shifts = [(copy * span,) for copy in range(1, math.ceil(least / count))]
    database.executemany("INSERT INTO copies VALUES (?)", shifts)
    for table, changes in CHANGES.items():
        names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
        columns = ", ".join(changes.get(name, name) for name in names)
        database.execute(f"CREATE TEMP TABLE originals AS SELECT * FROM {table}")
        database.execute(f"INSERT INTO {table} SELECT {columns} FROM copies CROSS JOIN originals")
        database.execute("DROP TABLE originals")
    database.commit()


def main() -> None:
    """Prints how many matches there are, and who has played most."""
    database = sqlite3.connect(sys.argv[1])
    database.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -1000000")
    multiply(database, int(sys.argv[2]))
    (matches,) = database.execute("SELECT count(*) FROM matches").fetchone()
    player, own = database.execute(
        "SELECT player, count(*) FROM seats GROUP BY 1 ORDER BY 2 DESC LIMIT 1"
    ).fetchone()
    database.execute("PRAGMA journal_mode = WAL")
    database.close()
    print(json.dumps({"matches": matches, "player": player, "own": own}))


if __name__ == "__main__":
    main()
