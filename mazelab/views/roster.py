"""The names on a paper quiz, and the fonts that can show them."""

import re
from collections.abc import Iterable
from numbers import Integral
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, findfont, get_font

_ONE_COLUMN = (
    "Give one name for each student. From a CSV file, pick a column: "
    '[row["Name"] for row in csv.DictReader(open(file, encoding="utf-8-sig"))]'
)
# A name may be "Last, First". It holds no e-mail address, tab or bare comma.
_NOT_A_NAME = re.compile(r'\S@\S|[\t;]|,\S|,$|^"|",|, \d')
_HEADER = re.compile(
    r"((full|first|last|student|sur)[ _]?)?name(s|, .*)?|students?|id|points possible",
    re.IGNORECASE,
)


def roster_of(names: Iterable[str]) -> list[str]:
    if isinstance(names, str | bytes) or not np.iterable(names):
        raise TypeError(f'Give a list of names, such as ["A", "B"], not {names!r}.')
    roster: list[str] = []
    for number, given in enumerate(names, 1):
        name = str(given).removeprefix("\ufeff").strip()
        if not isinstance(given, str | Integral) or _NOT_A_NAME.search(name):
            raise ValueError(f"Name {number} is {given!r}. {_ONE_COLUMN}")
        if not roster and _HEADER.fullmatch(name):
            raise ValueError(f"{name!r} is a column's header. Remove it. {_ONE_COLUMN}")
        if name in roster:
            raise ValueError(f"{name!r} is in the list twice. Add an initial or an ID.")
        if name:
            roster.append(name)
    if not roster:
        raise ValueError("The list of names is empty. Give at least one.")
    return roster


def fonts_for(texts: list[str]) -> dict[str, Any]:
    """Matplotlib's settings for fonts that have every letter of these texts."""
    families = list(matplotlib.rcParams["font.family"])
    missing = set("".join("".join(texts).split()))
    for family in families:
        missing -= _letters_in(findfont(_bold(family)))
    # Matplotlib's own list lacks any font that was installed after it was made.
    installed = sorted(font_manager.findSystemFonts()) if missing else []
    useful = [file for file in installed if missing & _letters_in(file)]
    for file in useful:
        font_manager.fontManager.addfont(file)
    for family in (get_font(file).family_name for file in useful):
        if found := missing & _letters_in(findfont(_bold(family))):
            families.append(family)
            missing -= found
    if unreadable := [text for text in texts if missing & set(text)]:
        raise ValueError(
            f"No font on this computer can show {', '.join(unreadable[:5])}. Install "
            "one that can, such as a Noto font, or write that name in other letters."
        )
    # Only a .ttf file is sure to work when it is embedded. Type 3 draws the outlines.
    files = (findfont(_bold(family)) for family in families)
    all_ttf = all(str(file).lower().endswith(".ttf") for file in files)
    return {"font.family": families, "pdf.fonttype": 42 if all_ttf else 3}


def _bold(family: str) -> FontProperties:
    return FontProperties(family=[family], weight="bold")


def _letters_in(file: Any) -> set[str]:
    try:
        font = get_font(file)
    except (OSError, RuntimeError):  # It is damaged, or holds only colored pictures.
        return set()
    if not font.scalable or "lastresort" in font.family_name.lower().replace(" ", ""):
        return set()  # That font has a box for every letter.
    return set(map(chr, font.get_charmap()))
