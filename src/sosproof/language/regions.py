"""Reads a formula about a line as one about part of a row of a larger board."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import permutations
from typing import Any

from sosproof.errors import Invalid
from sosproof.kernel.core.game import Game, Tree
from sosproof.kernel.logic.trees import FALSE, LAST

from .build import NONE, all_of, any_of, on_board, shift, some_cell


@dataclass(frozen=True)
class Region:
    """The cells `low`..`high` of a row, on which `game` is played as if they were the whole board."""

    game: Game
    row: int
    low: Tree
    high: Tree

    def inside(self, cell: Tree) -> Tree:
        column = ("column", cell)
        bounds = [("compare", "=", ("row", cell), ("int", self.row)), on_board(cell)]
        bounds += [("compare", "<=", self.low, column)] * (self.low != ("int", 1))
        return all_of(*bounds, *[("compare", "<=", column, self.high)] * (self.high != ("n",)))

    def within(self, cell: Tree) -> Tree:
        return ("cell_if", self.inside(cell), cell, NONE)

    def _pattern(self, word: str, cell: Tree) -> Tree:
        if "|" not in word:
            ends = dict.fromkeys((cell, shift(cell, len(word) - 1)))
            return all_of(("pattern", word, cell), *map(self.inside, ends))
        cells = [shift(cell, index) for index in range(len(word))]
        tests = (("not", self.inside(at)) if x == "|" else self._pattern(x, at) for x, at in zip(word, cells))
        return all_of(("same_cell", cell, cell), *tests)

    def _completes(self, letter: Tree, cell: Tree) -> Tree:
        return any_of(
            *(
                all_of(("same_letter", letter, (x,)), self._pattern(f"{t[:i]}E{t[i + 1 :]}", shift(cell, -i)))
                for t in self.game.targets
                for i, x in enumerate(t)
            )
        )

    def _losing_pair(self, one: Tree, other: Tree) -> Tree:
        def opened(letter: str, a: Tree, b: Tree) -> Tree:
            ways = []
            for target in self.game.targets:
                for i, j in permutations(range(len(target)), 2):
                    word = "".join("E" if index in (i, j) else x for index, x in enumerate(target))
                    way = all_of(("same_cell", shift(a, j - i), b), self._pattern(word, shift(a, -i)))
                    ways += [way] * (target[i] == letter)
            return any_of(*ways)

        return all_of(*(opened(letter, a, b) for letter in "SO" for a, b in ((one, other), (other, one))))

    def translate(self, tree: Tree) -> Tree:
        operator, *arguments = tree
        parts: list[Any] = [self.translate(part) if isinstance(part, tuple) else part for part in arguments]
        skipped = ("minus", self.low, ("int", 1))
        match operator:
            case "some" | "leftmost" | "rightmost" | "count_mod" | "count_at_least":
                parts[1] = all_of(self.inside(("var", parts[0])), parts[1])
            case "every":
                parts[1] = ("implies", self.inside(("var", parts[0])), parts[1])
            case "pattern":
                return self._pattern(parts[0], parts[1])
            case "letter":
                return ("letter", self.within(parts[0]))
            case "last":
                return self.within(LAST)
            case "n":
                return ("minus", self.high, skipped)
            case "column":
                return ("minus", ("column", parts[0]), skipped)
            case "row":
                return ("minus", ("row", parts[0]), ("int", self.row - 1))
            case "down":
                return NONE if parts[1] else tuple(parts[0])
            case "at":
                cell = self.within(("at", ("int", self.row), ("plus", parts[1], skipped)))
                return ("cell_if", ("compare", "=", parts[0], ("int", 1)), cell, NONE)
            case "after" | "legal":
                writable = any_of(*(("same_letter", parts[0], (letter,)) for letter in "SO"))
                return all_of(
                    self._pattern("E", parts[1]), writable if operator == "legal" else (operator, *parts)
                )
            case "completes" | "wins":
                return (
                    FALSE if operator == "wins" and self.game.misere else self._completes(parts[0], parts[1])
                )
            case "safe":
                completes = ("completes", *arguments)
                if self.game.misere:
                    return self.translate(all_of(("legal", *arguments), ("not", completes)))
                return self.translate(any_of(completes, ("after", *arguments, ("not", ("brink",)))))
            case "brink":
                return some_cell(lambda c: any_of(self._completes(("S",), c), self._completes(("O",), c)))
            case "spelled":
                return some_cell(
                    lambda c: any_of(*(self._pattern(target, c) for target in self.game.targets))
                )
            case "losing_pair":
                return self._losing_pair(parts[0], parts[1])
            case "optimal" | "automaton":
                raise Invalid(f"'{operator}' cannot be moved to a part of the board")
        return (operator, *parts)
