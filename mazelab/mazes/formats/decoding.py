"""Undo the differences between editors: encodings, line endings and odd spaces."""

import json

from ...maze import MazeError

_DOCUMENTS = (b"%PDF", b"{\\rtf", b"PK\3", b"\xff\xd8\xff")  # Then ZIP and JPEG.
_NOT_TEXT = (
    "This file is neither text nor a PNG. Save a workbook as CSV, a document as plain "
    "text in UTF-8, and a photo or another picture as a black-and-white PNG."
)
_LOOKALIKES = {
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\ufe0e\ufe0f", ""),  # Invisible marks.
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **{"‘": "'", "’": "'", "“": '"', "”": '"', "…": "..."},
    **{chr(code + 0xFEE0): chr(code) for code in range(33, 127)},  # Full-width ASCII.
    # A legacy byte such as A0 arrives as \udca0. These are cells in Windows or DOS.
    **dict(zip("\udca0\udcff\udcb7\udcfa\udcdb", "  ··█", strict=True)),
}


def decode(content: bytes) -> str:
    try:
        text = content.decode(json.detect_encoding(content), "surrogateescape")
    except UnicodeDecodeError:
        raise MazeError(_NOT_TEXT) from None
    if "\0" in text.rstrip("\0") or content.startswith(_DOCUMENTS):
        raise MazeError(_NOT_TEXT)
    return text


def plain_text(text: str) -> str:
    """The text, with ordinary spaces and quotes, and "\\n" between its lines."""
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    if not text.isascii():
        for odd, plain in _LOOKALIKES.items():
            text = text.replace(odd, plain)
    return text.rstrip("\0\x1a")  # Old programs pad the end of a file with these.
