"""Black-and-white PNGs, with one pixel or one square block to a cell."""

import io

import numpy as np
from PIL import Image

from ..maze import MazeError, require_size
from .sheet import Sheet

MAX_PIXELS = 70_000_000
_REMEDY = "Use a black-and-white PNG with one pixel or one square block to a cell."


def read_png(content: bytes) -> Sheet:
    """A sheet with 0 for black and 1 for white."""
    white = _without_margin(_white_pixels(content))
    # A cell ends wherever a row or a column of pixels differs from the one before.
    changes = [
        np.flatnonzero(np.diff(white, axis=axis).any(axis=1 - axis)) + 1
        for axis in (0, 1)
    ]
    sizes = np.concatenate(
        [
            np.diff([0, *at, length])
            for at, length in zip(changes, white.shape, strict=True)
        ]
    )
    block = int(np.gcd.reduce(sizes)) if len(sizes) > 2 else 1
    if sizes.min() > block and len(sizes) > 8:
        raise MazeError(
            f"The blocks are uneven: from {sizes.min()} to {sizes.max()} pixels. {_REMEDY}"
        )
    cells = white[::block, ::block]
    require_size(*cells.shape)
    rows = [row.tobytes().decode() for row in np.where(cells, b"1", b"0")]
    return Sheet(rows, list(range(1, len(rows) + 1)))


def _white_pixels(content: bytes) -> np.ndarray:
    width, height = int.from_bytes(content[16:20]), int.from_bytes(content[20:24])
    if content[12:16] == b"IHDR" and width * height > MAX_PIXELS:
        raise MazeError(
            f"The picture is too large: {width}×{height}. "
            f"Scale it down to at most {MAX_PIXELS:,} pixels."
        )
    try:
        image: Image.Image = Image.open(io.BytesIO(content), formats=["png"])
        image.load()
    except (OSError, SyntaxError, ValueError):
        raise MazeError("The PNG file is damaged. Save or download it again.") from None
    if image.mode.startswith("I"):  # 16 bits of gray
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.mode in ("1", "L") and not image.has_transparency_data:
        darkest = lightest = np.asarray(image.convert("L"))
    else:
        paper = Image.new("RGBA", image.size, "white")
        paper.alpha_composite(image.convert("RGBA"))
        red, green, blue = (np.asarray(paper.getchannel(band)) for band in "RGB")
        darkest = np.minimum(np.minimum(red, green), blue)
        lightest = np.maximum(np.maximum(red, green), blue)
    white = darkest > 200
    neither = ~white & (lightest > 55)
    if neither.any():
        y, x = divmod(int(neither.argmax()), image.width)
        raise MazeError(
            f"The pixel at x={x}, y={y} is neither black nor white, as in a photo or a "
            f"smoothed picture. {_REMEDY}"
        )
    return white


def _without_margin(white: np.ndarray) -> np.ndarray:
    """Cut away white paper, if it lies all around a maze that has an outer wall."""
    rows, cols = np.flatnonzero(~white.all(axis=1)), np.flatnonzero(~white.all(axis=0))
    edges = white[0], white[-1], white[:, 0], white[:, -1]
    if not len(rows) or not all(edge.all() for edge in edges):
        return white
    inner = white[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    border = np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]])
    walled = border.mean() < 0.2 and inner[1:-1, 1:-1].any()
    return inner if walled else white
