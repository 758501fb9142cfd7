"""Asks the search about simple parts."""

from __future__ import annotations

from contextlib import suppress

from sosproof.engines.search.fast import layout
from sosproof.engines.search.fast.machine import Paused
from sosproof.engines.search.fast.search import ENDLESS, Search, width_for
from sosproof.runtime import limits
from sosproof.runtime.errors import OutOfReach

from .cutting import Cutter
from .search import HOLDS, NO_VALUE, REACHES, VALUE, about_a_line, question
from .simple_parts import Simplicity, header


class Valuation:
    """For simple parts of at least so many cells. Raises OutOfReach once it has had its share of work."""

    def __init__(self, cutter: Cutter, simplicity: Simplicity, cells: int) -> None:
        width = width_for(cells) or cells + 2
        self._cutter, self.simplicity, self._cells = cutter, simplicity, width - 2
        self._budget = limits.SIMPLE_PART_WORK // width
        words = header(cutter, self._cells, simplicity)
        memory = self._budget * limits.BYTES_PER_NODE * (self._cells // 64 + 1)
        self._search = Search(about_a_line, words, memory, self._cells)
        self._answers: dict[tuple[str, int], int] = {}
        self._given_up: dict[tuple[str, int], int] = {}  # after so many nodes

    def reaching(self, cells: int) -> Valuation:
        """This one, if its masks are wide enough."""
        return self if cells <= self._cells else Valuation(self._cutter, self.simplicity, cells)

    def value(self, part: str, patience: int = ENDLESS) -> int | None:
        """After `patience` nodes, the answer to any question is no."""
        value = self._ask(part, VALUE, patience)
        return None if value == NO_VALUE else value

    def holds(self, part: str, points: int, patience: int = ENDLESS) -> bool:
        """Whether it has a value, and so many points."""
        value = self.value(part, patience)
        if value is None:
            return False
        return not points or bool(self._ask(part, question(HOLDS, value, points), patience))

    def reaches(self, part: str, value: int, points: int) -> bool:
        return bool(self._ask(part, question(REACHES, value, points), ENDLESS))

    def _ask(self, part: str, asked: int, patience: int) -> int | None:
        key, left = (part, asked), self._budget - self._search.nodes
        if key not in self._answers and self._given_up.get(key, 0) < patience:
            if left > 0:
                with suppress(Paused):
                    masks = layout.line(self._cutter.game, part)
                    self._answers[key] = self._search.ask(*masks, asked, min(patience, left))
            if key not in self._answers and left <= patience:
                raise OutOfReach("the search of simple parts has used up its budget")
            self._given_up[key] = patience
        return self._answers.get(key)
