"""Source text, places in it, and errors that point at them."""

from __future__ import annotations

import codecs
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from sosproof.errors import Invalid

MAX_FILE_BYTES = 2_000_000


@dataclass(frozen=True)
class Place:
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class SourceError(Invalid):
    """Its message begins with file, line and column."""


def error_at(place: Place, message: str) -> SourceError:
    return SourceError(f"{place}: {message}")


def suggestion(word: str, known: Iterable[str], fallback: str = "") -> str:
    spellings = {name.lower(): name for name in known}
    close = get_close_matches(word[:80].lower(), spellings, n=1)
    return f"; did you mean '{spellings[close[0]]}'?" if close else f"; {fallback}" * bool(fallback)


def read_text(path: Path) -> str:
    """The text of a file in any encoding that editors save."""
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Invalid(f"cannot read {path}: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise Invalid(f"{path} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in content[:2]:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = content.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text and not text.startswith("{\\rtf"):
            return text
    raise Invalid(f"{path} is not plain text; save it as UTF-8 text")
