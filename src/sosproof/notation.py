"""Targets, ranges, positions and moves as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from sosproof.errors import Invalid
from sosproof.kernel.core.errors import require
from sosproof.kernel.core.game import MAX_TARGET
from sosproof.kernel.core.lengths import ALL_N, MAX_N, NO_N, Lengths

N = int | str | Iterable[int]
BOARDS = {"line": ("line", 1), "ring": ("ring", 1), "2xn": ("grid", 2)}  # a Game's board and rows
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\ufeff\u200b\u00ad", "")
    | {"\u2264": "<=", "\u2265": ">=", "\u2260": "!=", "\u00d7": "x"}
)


def plain(text: str) -> str:
    """The text with a word processor's spaces, quotes and dashes made plain."""
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def _letters(text: str) -> str:
    return plain(text).strip().strip("\"'").upper().replace("0", "O")


def read_targets(text: str) -> tuple[str, ...]:
    """One target or several, as in `sos` or `SSSS-OOOO`."""
    words = tuple(word for word in re.split(r"[-,+\s]+", _letters(text)) if word)
    require(words, "the target is empty; write it with S and O, as in SOS")
    for word in words:
        require(re.fullmatch("[SO]+", word), f"the target {word[:80]!r} may hold only the letters S and O")
        require(len(word) <= MAX_TARGET, f"a target may have at most {MAX_TARGET} letters, not {len(word)}")
    return words


def read_lengths(text: str) -> Lengths:
    """`14`, `1..16`, `1-16`, a list of those, or `all`."""
    cleaned = re.sub(r"^n\s*=\s*", "", plain(text).strip().lower())
    if cleaned in ("all", "all n"):
        return ALL_N
    lengths = NO_N
    for part in cleaned.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:\.{2,3}|-|to)\s*([0-9]{1,9})\s*)?", part)
        if not match:
            raise Invalid(f"cannot read {text[:80]!r} as board lengths; write 14, 1..16 or all")
        low, high = int(match[1]), int(match[2] or match[1])
        require(low >= 1 and high <= MAX_N, f"n must be from 1 to {MAX_N}")
        require(low <= high, f"the range {low}..{high} is empty")
        lengths |= Lengths.of(range(low, high + 1))
    return lengths


def as_lengths(n: N) -> Lengths:
    if isinstance(n, int | str):
        return read_lengths(str(n))
    if isinstance(n, Lengths):
        return n
    members = []
    for member in n:
        if type(member) is not int or not 1 <= member <= MAX_N:
            raise Invalid(f"n must be from 1 to {MAX_N}, not {member!r}")
        members.append(member)
    if not members:
        raise Invalid("the range of n is empty")
    return Lengths.of(members)


def read_board(text: str) -> str:
    """A position as rows of S, O and E parted by /."""
    board = re.sub(r"[\s|,]", "", _letters(text)).replace(".", "E").replace("_", "E")
    stray = re.search("[^SOE/]", board)
    if stray:
        raise Invalid(f"a position cannot hold {stray[0]!r}; write S, O, and E, . or _ for an empty cell")
    widths = {len(row) for row in board.split("/")}
    require(len(widths) == 1, "the rows of the position differ in length")
    require(0 < min(widths) <= MAX_N, f"a position has 1 to {MAX_N} cells in a row")
    return board


def read_moves(text: str) -> list[str]:
    """Moves such as `S1 O3` or `s(1, 2), o(2, 2)`, spelled as `Rules.name` spells them."""
    move = re.compile(r"[\s,;]*(?:PASS|([SO0])\s*(?:([0-9]{1,9})|\(\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\)))")
    rest, moves = plain(text).upper().strip(" \t\r\n,;\"'"), []
    while rest:
        match = move.match(rest)
        if not match:
            raise Invalid(f"cannot read {rest.strip()[:20]!r} as a move; write S3, or S(2,3) on a grid")
        letter, cell, row, column = match.groups()
        place = cell and str(int(cell)) or row and f"({int(row)},{int(column)})"
        moves.append(letter.replace("0", "O") + place if letter else "pass")
        rest = rest[match.end() :]
    return moves
