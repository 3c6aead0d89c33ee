"""Black-and-white PNGs, with one pixel or one square block to a cell."""

import io
import math

import numpy as np
from PIL import Image

from ...maze import MazeError, require_size
from .sheet import MAX_ROWS, Sheet

MAX_PIXELS = 70_000_000
_FEW_BANDS = 8  # With so few, it may be chance that none is one block wide.
_STRIP_PIXELS = 1_000_000
_DAMAGED = "The PNG file is damaged. Save or download it again."
_REMEDY = "Use a black-and-white PNG with one pixel or one square block to a cell."


def read_png(content: bytes, wall_given: bool) -> Sheet:
    """A sheet with 0 for black and 1 for white."""
    white = _without_margin(_white_pixels(content))
    block = _block_size(white)
    cells = white[::block, ::block]
    require_size(*cells.shape)
    edges = cells[0], cells[-1], cells[:, 0], cells[:, -1]
    has_room = min(cells.shape) > 2 and not cells.all()
    if has_room and not wall_given and any(edge.all() for edge in edges):
        raise MazeError(
            "An edge of the picture is all white. If that is a margin, crop it off. "
            "Only if it is open cells of the maze, pass wall=0."
        )
    rows = [row.tobytes().decode() for row in np.where(cells, b"1", b"0")]
    return Sheet(rows, range(1, len(rows) + 1))


def _block_size(white: np.ndarray) -> int:
    """The side of the largest square that every band of equal lines is made of."""
    changes = [(lines[1:] != lines[:-1]).sum(axis=1) for lines in (white, white.T)]
    bands = np.concatenate([_bands(counts > 0) for counts in changes])
    block = math.gcd(*bands) if len(bands) > 2 else 1  # One color shows no blocks.
    uneven = bands.min() > block and len(bands) > _FEW_BANDS
    sizes = range(2 * block, min(200 * block, max(white.shape) // 2 + 1), block)
    if uneven or any(_nearly_fits(size, block, white, changes) for size in sizes):
        raise MazeError(
            "The blocks are uneven: the picture was resized, or it has a margin, a "
            f"frame, grid lines or a speck. Remove those. {_REMEDY}"
        )
    return block


def _bands(changes: np.ndarray) -> np.ndarray:
    return np.diff(np.flatnonzero(changes), prepend=-1, append=len(changes))


def _nearly_fits(size: int, block: int, white: np.ndarray, changes: list) -> bool:
    """Would blocks of this size fit, but for specks, thin lines and a margin?"""
    down, across = (_bands(counts > 0.7 * size) for counts in changes)
    every, inner = np.r_[down, across], np.r_[down[1:-1], across[1:-1]]
    specks = sum(counts[counts <= 0.7 * size].sum() for counts in changes)
    # Large, clean blocks are seldom chance: one is enough, and it may be a little off.
    if block <= 2 and size >= 8 * block and specks <= size / 2:
        slack = 2 * block
        enough = (abs(every - size) <= slack).any()
    else:
        slack, few = 0, 3 if size >= 4 * block else 5
        enough = (every % size == 0).sum() > few and (every == size).sum() > 1
    if not enough or ((inner[inner > size / 3] + slack) % size > 2 * slack).any():
        return False
    half = size // 2  # Thin walls also lie at even steps, but make no black block.
    lit = white[half:] | white[:-half]
    return not (lit[:, half:] | lit[:, :-half]).all()


def _white_pixels(content: bytes) -> np.ndarray:
    width, height = int.from_bytes(content[16:20]), int.from_bytes(content[20:24])
    if content[12:16] != b"IHDR":
        raise MazeError(_DAMAGED)
    if width * height > MAX_PIXELS or max(width, height) > MAX_ROWS:
        raise MazeError(
            f"The picture is too large: {width}×{height}. "
            f"Scale it down to at most {MAX_PIXELS:,} pixels, {MAX_ROWS:,} on a side."
        )
    try:
        image = Image.open(io.BytesIO(content), formats=["png"])
        image.load()
    except (OSError, SyntaxError, ValueError):
        raise MazeError(_DAMAGED) from None
    white = np.empty((image.height, image.width), bool)
    step = _STRIP_PIXELS // image.width + 1  # A strip at a time, to save memory.
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(top + step, image.height)))
        channels = _on_white_paper(strip)
        white[top : top + step] = light = channels.min(axis=0) > 200
        neither = ~light & (channels.max(axis=0) > 55)
        if neither.any():
            y, x = divmod(int(neither.argmax()), image.width)
            raise MazeError(
                f"The pixel at x={x}, y={top + y} is neither black nor white, as in a "
                f"photo or a smoothed picture. {_REMEDY}"
            )
    return white


def _on_white_paper(image: Image.Image) -> np.ndarray:
    """The red, green and blue channels, with white where the image is transparent."""
    if image.mode.startswith("I"):  # 16 bits of gray
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    paper = Image.new("RGBA", image.size, "white")
    paper.alpha_composite(image.convert("RGBA"))
    return np.array([paper.getchannel(band) for band in "RGB"])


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
