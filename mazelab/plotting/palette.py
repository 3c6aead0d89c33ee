"""The colors of every picture."""

from itertools import combinations

import numpy as np
from PIL import Image
from PIL.ImageColor import getrgb

# White, green, red and blue also run from light to dark, so they can be told apart
# with any kind of color blindness, and on a gray printout.
WHITE, GREEN, RED, BLUE = "#ffffff", "#94dfba", "#e2664a", "#24457f"
INK, GRAY, GRID, AMBER, PURPLE = "#10231c", "#76808c", "#aab3bf", "#ffc61a", "#7b1fa2"
PALE_BLUE, DARK_GREEN = "#8fa6cf", "#007a4d"  # For mazes with tiny cells.
# Visited, and waiting. Both are blends: a color that is not must join `main` below.
MIST, CREAM = "#ced4da", "#ffe79d"


def _palette() -> Image.Image:
    """Our colors, and the blends between them that keep edges smooth."""
    main = [WHITE, GREEN, RED, BLUE, INK, GRAY, GRID, AMBER, PURPLE]
    pairs = [*combinations(main, 2), *combinations([WHITE, PALE_BLUE, DARK_GREEN], 2)]
    blends = [np.linspace(getrgb(a), getrgb(b), 8) for a, b in pairs]
    colors = np.unique(np.concatenate(blends).round().astype(np.uint8), axis=0)
    image = Image.new("P", (1, 1))
    image.putpalette(colors.tobytes())
    return image


_PALETTE = _palette()


def indexed(image: Image.Image) -> Image.Image:
    """Use one byte for each pixel. Such a PNG is far quicker to make and to send."""
    return image.convert("RGB").quantize(palette=_PALETTE, dither=Image.Dither.NONE)
