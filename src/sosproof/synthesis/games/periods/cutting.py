"""Cuts a line into parts, as the kernel does, and also at the cells that can never fill.

In Inverse Treblecross the middle cell of EEXEXEE is such a wall, which leaves the parts EEX and XEE.
With the targets SSO and SOS, SEE is a losing pair. A window with both its cells stays two letters short, so
EESEEEE plays like EESEE beside SEEEE. A ground has whole parts only, so with one no pair cuts the line.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from sosproof.automata.boards import with_empties
from sosproof.automata.dfa import DFA
from sosproof.kernel.model.game import EMPTY, Game
from sosproof.kernel.values.parts import WALL, Lines, Sum
from sosproof.runtime import limits

from ..factors import Factor, Factors, losing_pairs
from .table import ENOUGH, Worth, family_of


def last_move_decides(game: Game) -> bool:
    """Whether the last safe move always wins. With one letter, a full board would show a target."""
    return game.counts_last_move or len(game.alphabet) == 1


def repeated(pair: str) -> str:
    """What follows a losing pair: a copy that has the closer's points, and one that begins a part."""
    return 2 * (WALL + pair)


class Cutter:
    def __init__(self, game: Game, ground: DFA | None = None) -> None:
        self.game, self.ground, self._lines = game, ground, Lines(game)
        self.images, self.standard = self._lines.images, self._lines.standard
        self.words = words = self._lines.words
        self.reach = max(map(len, words))
        self.has_walls = last_move_decides(game)
        barred = "".join(_barring(words, letter) for letter in game.alphabet)
        self._wall = re.compile(barred + EMPTY)
        pairs = [] if self.has_walls or game.misere else losing_pairs(words)
        self.pairs = tuple(pair.text for pair in pairs if len(pair.text) <= limits.SHORT_HORIZON)
        self.cut_pairs = self.pairs if ground is None else ()
        self._after_a_pair = re.compile("|".join(f"(?<=({pair}))" for pair in self.cut_pairs))

    def walled(self, line: str) -> str:
        if any(pair in line for pair in self.cut_pairs):
            return self._after_a_pair.sub(lambda end: repeated(end[end.lastindex or 0]), line)
        return self._wall.sub(WALL, line) if self.has_walls else line

    def strays(self, part: str) -> int:
        """Its empty cells outside its longest run, and in no losing pair that cuts the line."""
        for end in self._after_a_pair.finditer(part) if self.cut_pairs else ():
            begin = end.start(end.lastindex or 0)
            part = part[:begin] + WALL * (end.end() - begin) + part[end.end() :]
        return part.count(EMPTY) - family_of(part)[1] if EMPTY in part else 0

    @cached_property
    def ground_worths(self) -> dict[Worth, DFA]:
        """The ground's parts, sorted by their worth. A losing pair has all the points."""
        if self.ground is None:
            return {}
        unpaired = Factors(self.game, max(map(len, self.pairs))).avoiding(list(map(Factor, self.pairs)))
        by_value = [self.ground & with_empties(self.game, parity) for parity in (0, 1)]
        return {
            Worth(value, points): parts - unpaired if points else parts & unpaired
            for value, parts in enumerate(by_value)
            for points in (0, ENOUGH)
        }

    def ground_worth(self, part: str) -> Worth | None:
        return next((worth for worth, parts in self.ground_worths.items() if part in parts), None)

    def split(self, line: str) -> Sum:
        return self._lines.split(self.walled(line))

    def moves(self, line: str, near: int = 0) -> Iterator[tuple[int, str]]:
        """Each safe move's cell and the line after it, the nearest first."""
        for distance in range(len(line)):
            for cell in dict.fromkeys((near - distance, near + distance)):
                if 0 <= cell < len(line) and line[cell] == EMPTY:
                    for letter in self.game.alphabet:
                        if after := self._lines.safe_move(line, letter, cell):
                            yield cell, after

    def options(self, line: str, near: int = 0) -> Iterator[Sum]:
        return (self.split(after) for _, after in self.moves(line, near))


def _barring(words: tuple[str, ...], letter: str) -> str:
    """A pattern that looks around a cell, and matches if the letter would spell a word there."""
    places = [(word, at) for word in words for at in range(len(word)) if word[at] == letter]
    return "(?:" + ("|".join(f"(?<={word[:at]})(?=.{word[at + 1 :]})" for word, at in places) or "(?!)") + ")"
