"""Undo the differences between editors: encodings, line endings and odd spaces."""

import codecs
import re

from ...maze import MazeError

UNREADABLE = "\N{REPLACEMENT CHARACTER}"

_OTHER_FILES = {
    "a workbook or a document. Save it as CSV or plain text": (b"PK\3", b"\xd0\xcf\21"),
    "a formatted document. Save it as plain text": (b"%PDF", b"{\\rtf"),
    "a JPEG photo. Draw the maze as a black-and-white PNG": (b"\xff\xd8\xff",),
    "a picture, but not a PNG. Save it as a PNG": (b"GIF8", b"RIFF", b"II*", b"MM\0*"),
}
_LOOKALIKES = {
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f", ""),  # Invisible marks.
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **{"‘": "'", "’": "'", "“": '"', "”": '"', "…": "..."},
    **{chr(code + 0xFEE0): chr(code) for code in range(33, 127)},  # Full-width ASCII.
}


def plain_text(content: str | bytes) -> str:
    """The text, with ordinary spaces and quotes, and "\\n" between its lines."""
    text = _decode(content) if isinstance(content, bytes) else content
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    if not text.isascii():
        for odd, plain in _LOOKALIKES.items():
            text = text.replace(odd, plain)
    return text.rstrip("\0\x1a")  # Old programs pad the end of a file with these.


def _decode(content: bytes) -> str:
    for what, signatures in _OTHER_FILES.items():
        if content.startswith(signatures):
            raise MazeError(f"This file is {what}.")
    if 0 not in content.rstrip(b"\0") and not content.startswith(b"\xff\xfe"):
        return _decode_narrow(content)
    text = content.decode(_wide_encoding(content), "replace")
    if "\0" in text or UNREADABLE in text:
        raise MazeError("This file is neither text nor a PNG. Save it as plain text.")
    return text


def _wide_encoding(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    big_endian = content[::2].count(0) > content[1::2].count(0)
    return "utf-16-be" if big_endian else "utf-16-le"


def _decode_narrow(content: bytes) -> str:
    """UTF-8, or any legacy encoding: only the cells matter, not a title's letters."""
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        has_dos_blocks = "██".encode("cp437") in content
        latin = bytes(range(256)).decode("cp437" if has_dos_blocks else "latin-1")
        table = re.sub(r"[^\0-\x7f\w\xa0·█]", UNREADABLE, latin)
        return content.decode("latin-1").translate(table)
