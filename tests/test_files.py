import os
import tempfile
from pathlib import Path

import pytest

from mazelab.examples import BALL


@pytest.fixture
def folder():
    """A folder of an ordinary user's, since root may write to any file."""
    root = getattr(os, "geteuid", lambda: None)() == 0
    if root:
        os.seteuid(65534)
    try:
        with tempfile.TemporaryDirectory() as name:
            yield Path(name)
    finally:
        if root:
            os.seteuid(0)


def test_a_read_only_file_is_not_replaced(folder):
    (file := folder / "master.txt").write_text("old")
    file.chmod(0o444)
    with pytest.raises(PermissionError, match="master.txt"):
        BALL.save(file)
    assert [path.read_text() for path in folder.iterdir()] == ["old"]
