import os
import re
import textwrap
from pathlib import Path

import pytest

TRANSCRIPT = Path(__file__).with_name("transcript.txt")
REWRITE = bool(os.getenv("MAZELAB_REWRITE"))

# Each Python words its errors, and counts its steps, in its own way.
VARYING = {
    r"(\w+Error): .*?(?= \(on line|\. A solver is called)": r"\1: …",
    r"steps, on line \d+ of \w+": "steps, on line …",
    r"steps \(on line \d+ of \w+\)": "steps (on line …)",
    r"on line \d+ of": "on line … of",
}


@pytest.fixture(scope="session")
def sections():
    parts = [] if REWRITE else TRANSCRIPT.read_text("utf-8").split("## ")[1:]
    sections = dict(part.strip().split("\n", 1) for part in parts)
    yield sections
    if REWRITE:
        text = "\n".join(f"## {title}\n{sections[title]}\n" for title in sections)
        TRANSCRIPT.write_text(text, "utf-8")


@pytest.fixture
def transcribe(sections):
    """Compare some sentences with their section of the transcript."""

    def compare(title, *sentences):
        for pattern, plain in VARYING.items():
            sentences = [re.sub(pattern, plain, sentence) for sentence in sentences]
        lines = (textwrap.fill(each, 88, subsequent_indent="  ") for each in sentences)
        text = "\n".join(lines)
        if REWRITE:
            sections[title] = text
        assert text == sections.get(title), "To accept this, see docs/development.md."

    return compare
