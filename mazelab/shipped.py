"""Tell our cells from a student's, by the fingerprints of all that we ever shipped.

notebooks/build.py adds to shipped.json. docs/development.md has its format.
"""

import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

FILE = Path(__file__).with_name("shipped.json")

Cell = dict[str, Any]  # As it is in a notebook's file.


def read() -> dict[str, Any]:
    return json.loads(FILE.read_bytes())


def fingerprint(code: str | Iterable[str]) -> str:
    """A notebook's file may hold a cell's code as a list of lines."""
    lines = [line.rstrip() for line in "".join(code).strip().splitlines()]
    return f"{zlib.crc32(ascii(lines).encode()):08x}"


def is_empty(cell: Cell) -> bool:
    return not "".join(cell["source"]).strip()


def version_of(cells: Iterable[Cell]) -> str:
    """One fingerprint for a whole notebook. Running it changes nothing here."""
    return fingerprint(fingerprint(c["source"]) for c in cells if not is_empty(c))
