"""Writing files so that a failure never damages what was there before."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from sosproof.errors import Invalid


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    target = require_writable(path)
    scratch = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        with open(scratch, "xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(scratch, target)
    except OSError as error:
        raise Invalid(f"cannot write {target}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def require_writable(path: str | os.PathLike[str]) -> Path:
    """Fails now, and not after a long search, if the file could not be written."""
    target = Path(path)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not target.is_file():
            raise Invalid(f"cannot write {target}: it is not an ordinary file")
        tempfile.TemporaryFile(dir=target.parent).close()
    except OSError as error:
        raise Invalid(f"cannot write {target}: {error.strerror}") from None
    return target
