"""Undo the differences between editors: encodings, line endings and odd spaces."""

import json

from ...maze import MazeError

_DOCUMENTS = ("%PDF", "{\\rtf", "PK\3", "\udcff\udcd8")  # Then ZIP and JPEG.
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
}


def plain_text(text: str | bytes) -> str:
    """The text, with ordinary spaces and quotes, and "\\n" between its lines."""
    if isinstance(text, bytes):
        try:
            text = text.decode(json.detect_encoding(text), "surrogateescape")
        except UnicodeDecodeError:
            raise MazeError(_NOT_TEXT) from None
    text = text.rstrip("\0\x1a")  # Old programs pad the end of a file with these.
    if "\0" in text or text.startswith(_DOCUMENTS):
        raise MazeError(_NOT_TEXT)
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    if not text.isascii():
        for odd, plain in _LOOKALIKES.items():
            text = text.replace(odd, plain)
    return text
