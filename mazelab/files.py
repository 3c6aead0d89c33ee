"""Write a file completely or not at all."""

import os
import shutil
import uuid
from pathlib import Path

PathLike = str | os.PathLike[str]


def write_whole(path: PathLike, content: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        draft.write_bytes(content)
        if target.is_file():
            target.open("ab").close()  # A rename would ignore that it is read-only.
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        advice = "Choose a file that you may write to, in a folder that exists"
        raise OSError(error.errno, f"{error.strerror}. {advice}", str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
