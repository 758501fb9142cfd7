"""Checks a text LRAT proof. Its steps are by unit propagation; the only RAT steps define new variables."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.errors import Invalid, require


def check_lrat(clauses: Sequence[Sequence[int]], proof: str) -> None:
    """Raises Invalid unless the proof derives the empty clause from the clauses, which count from 1."""
    require(isinstance(proof, str), "an LRAT proof is text")
    require(all(0 not in clause for clause in clauses), "0 is not a literal")
    known = dict(enumerate(map(frozenset, clauses), 1))
    newest, definitions = len(clauses), _Definitions(clauses)
    for count, line in enumerate(proof.splitlines(), 1):
        words = line.split()
        try:
            if words[1:2] == ["d"]:
                for number in map(int, words[2:]):
                    known.pop(number, None)
            elif words:
                number, *rest = map(int, words)
                end = rest.index(0)
                require(number > newest, "clause numbers must rise")
                require(rest[-1] == 0 and end < len(rest) - 1, "the line is cut off")
                clause, hints = rest[:end], rest[end + 1 : -1]
                if clause and not (hints and hints[0] > 0):
                    definitions.add(clause)
                else:
                    _propagate(known, clause, hints)
                if not clause:
                    return
                known[number], newest = frozenset(clause), number
        except KeyError as error:
            raise Invalid(f"LRAT line {count}: there is no clause {error}") from None
        except ValueError as error:
            reason = error if isinstance(error, Invalid) else "the line is malformed or cut off"
            raise Invalid(f"LRAT line {count}: {reason}") from None
    raise Invalid("the LRAT proof ends before the empty clause")


class _Definitions:
    """The clause `x -a -b` defines a new variable x as `a and b`, and `-x a` and `-x b` may follow.

    Each variable is defined once, from smaller ones, so every model of the given clauses extends to these.
    """

    def __init__(self, clauses: Sequence[Sequence[int]]) -> None:
        self._largest = max((abs(literal) for clause in clauses for literal in clause), default=0)
        self._inputs: set[int] = set()  # of the latest definition

    def add(self, clause: list[int]) -> None:
        first, *others = clause
        if first > self._largest and all(abs(literal) < first for literal in others):
            self._largest, self._inputs = first, {-literal for literal in others}
            return
        follows = first == -self._largest and len(others) == 1 and others[0] in self._inputs
        require(follows, "the clause neither has hints nor defines a new variable")


def _propagate(known: dict[int, frozenset[int]], clause: list[int], hints: list[int]) -> None:
    """With the clause false, each hint must force one literal, until one is false altogether."""
    false = set(clause)
    for hint in hints:
        left = known[hint] - false
        try:
            (forced,) = left
        except ValueError:
            require(not left, f"clause {hint} forces no literal")
            return
        false.add(-forced)
    raise Invalid("the hints reach no conflict")
