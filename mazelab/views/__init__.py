"""What a trace looks like: pictures, HTML and files. No widgets here."""

# notebooks/build.py imports these two from here.
from ..plotting import rendering as rendering
from ..plotting import tree_artists as tree_artists
