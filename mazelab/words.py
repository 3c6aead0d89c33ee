"""Small helpers for the sentences that users read."""

import textwrap


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def in_a_row(texts: list[str]) -> str:
    """Such as "a, b and c"."""
    *others, last = texts
    return f"{', '.join(others)} and {last}" if others else last


def error_text(error: BaseException) -> str:
    return textwrap.shorten(f"{type(error).__name__}: {error}", 160).rstrip(":.")
