"""Regular sets of boards. A board is the word of its cells, read column by column, top to bottom.

Symbol 0 is the empty cell, and the letters of the alphabet follow.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from heapq import heappop, heappush
from itertools import count
from operator import itemgetter
from typing import TypeVar

from .. import limits
from ..model.errors import OutOfReach

State = TypeVar("State", bound=Hashable)
Label = TypeVar("Label", bound=Hashable)
Row = tuple[int, ...]
_TOO_LARGE = "the automaton of positions is too large to follow through a move"


@dataclass(frozen=True)
class DFA:
    """It starts in state 0, and `table[q]` has the successor of q for each symbol."""

    table: tuple[tuple[int, ...], ...]
    accepts: tuple[bool, ...]


def explore(start: State, after: Callable[[State], Iterable[State]], accepts: Callable[[State], bool]) -> DFA:
    """The automaton of the states reached from `start`, where `after` gives a state's successors."""
    states, numbers, table = [start], {start: 0}, []
    for state in states:
        if len(states) > limits.MAX_DFA_STATES:
            raise OutOfReach(f"an automaton of positions may have at most {limits.MAX_DFA_STATES} states")
        row = []
        for successor in after(state):
            row.append(numbers.setdefault(successor, len(states)))
            if row[-1] == len(states):
                states.append(successor)
        table.append(tuple(row))
    return DFA(*merged(table, tuple(map(accepts, states))))


def merged(table: Sequence[Row], labels: Sequence[Label]) -> tuple[tuple[Row, ...], tuple[Label, ...]]:
    """Moore's algorithm: split classes of states until the successors of a class agree.

    A chain would take a round for each state, so late rounds also look 2, 4, 8, ... steps along each symbol.
    States that behave alike still do so after any steps. Classes are in the order of their first members.
    """
    near = far = [itemgetter(*column, 0) for column in set(zip(*table))]  # the 0 makes a tuple of one state
    classes: Sequence[Hashable] = labels
    firsts: dict[Hashable, int] = {}
    for rounds in range(limits.MAX_MERGING_ROUNDS):
        earlier, firsts = len(firsts), {}
        signatures = zip(classes, *[successors(classes) for successors in {*near, *far}])
        classes = list(map(firsts.setdefault, signatures, count()))
        if len(firsts) == len(table):
            break
        if len(firsts) == earlier:
            kept = list(firsts.values())
            numbers = list(map(dict[Hashable, int](zip(kept, count())).__getitem__, classes))
            rows = tuple([tuple(map(numbers.__getitem__, table[state])) for state in kept])
            return rows, tuple([labels[state] for state in kept])
        if rounds >= limits.PLAIN_MERGING_ROUNDS:
            far = [itemgetter(*step(step(range(len(table))))) for step in far]
    return tuple(table), tuple(labels)


def combine(test: Callable[..., bool], *sets: DFA) -> DFA:
    """The boards for which `test` holds of their membership in each of the sets."""
    return explore(
        (0,) * len(sets),
        lambda state: zip(*[dfa.table[q] for dfa, q in zip(sets, state)]),
        lambda state: test(*[dfa.accepts[q] for dfa, q in zip(sets, state)]),
    )


class _Inclusions(dict[tuple[int, int], bool]):
    """For states q and p, True only if p accepts every word that q does. Once that gets dear, False."""

    def __init__(self, dfa: DFA) -> None:
        self.dfa, self.compared = dfa, 0

    @cached_property
    def samples(self) -> list[int]:
        """For each state, a bit for each short word that it accepts; the lowest is for the empty word."""
        table, accepts = self.dfa.table, self.dfa.accepts
        samples, words = list(map(int, accepts)), 1
        while words * len(table[0]) < min(limits.SAMPLED_WORDS, limits.MAX_TRACKED_STATES // len(table)):
            later = (sum(samples[q] << i * words for i, q in enumerate(row)) for row in table)
            samples, words = [2 * bits + now for bits, now in zip(later, accepts)], 1 + words * len(table[0])
        return samples

    def __missing__(self, start: tuple[int, int]) -> bool:
        table, samples, pairs, seen = self.dfa.table, self.samples, [start], {start}
        for q, p in pairs:  # which grows meanwhile
            self.compared += 1
            if (
                samples[q] & ~samples[p]
                or self.get((q, p)) is False
                or self.compared > limits.MAX_COMPARED_PAIRS
            ):
                return self.setdefault(start, False)
            if q != p and (q, p) not in self:
                pairs += set(zip(table[q], table[p])) - seen
                seen.update(zip(table[q], table[p]))
        self.update(dict.fromkeys(seen, True))
        return True


def pre_image(dfa: DFA, written: Sequence[int] | None = None) -> DFA:
    """The boards from which writing some letter, or one of these, leads into the set. For {SO}: {EO, SE}.

    A state is where the board so far leads, and the set of states to which it leads with one move made.
    """
    table, accepts, tracked = dfa.table, dfa.accepts, 0
    symbols = range(1, len(table[0])) if written is None else written
    inclusions, credit = _Inclusions(dfa), limits.SUBSET_COMPARISONS
    sinks = {q for q, row in enumerate(table) if set(row) == {q}}
    certain = {q for q in sinks if accepts[q]}

    @cache
    def needed(states: frozenset[int]) -> frozenset[int]:
        """A state is left out only for one that stays, and accepts all that it does."""
        nonlocal credit
        kept: list[int] = []
        for q in states:
            if not any(inclusions[q, p] for p in kept):
                kept = [p for p in kept if not inclusions[p, q]] + [q]
        credit += limits.COMPARISONS_PER_DROP * (len(states) - len(kept)) - len(states) * len(kept)
        return frozenset(kept)

    def after(state: tuple[int, frozenset[int]]) -> Iterator[tuple[int, frozenset[int]]]:
        nonlocal tracked
        same, moved = state
        tracked += len(moved)
        if tracked > limits.MAX_TRACKED_STATES:
            raise OutOfReach(_TOO_LARGE)
        for symbol, successor in enumerate(table[same]):
            later = frozenset([table[q][symbol] for q in moved])
            if symbol == 0:  # the move may be made here
                later = later.union([table[same][letter] for letter in symbols])
            if later & certain:
                yield 0, later & certain
            elif tracked > limits.PLAIN_TRACKED_STATES and credit > 0:
                yield successor, needed(later - sinks)
            else:
                yield successor, later - sinks

    return explore((0, frozenset[int]()), after, lambda state: any(accepts[q] for q in state[1]))


def within_pre_image(source: DFA, target: DFA, written: Sequence[int]) -> bool:
    """Whether from every board of `source`, writing one of these letters leads into `target`.

    It follows the states of `pre_image` beside those of `source`. A state is skipped if a visited one differs
    only in having fewer moves, since what fails after it also fails after that one. Small sets come first.
    """
    table, columns, tracked = target.table, list(zip(*target.table)), 0
    dead = {q for q, row in enumerate(table) if set(row) == {q} and not target.accepts[q]}
    visited: dict[tuple[int, int], list[Row]] = defaultdict(list)  # a tuple is far smaller than a set
    waiting: list[tuple[int, int, int, Row]] = [(0, 0, 0, ())]
    while waiting:
        _, p, same, moved = heappop(waiting)
        tracked += 1 + len(moved) + len(visited[p, same])
        if tracked > limits.MAX_TRACKED_STATES or len(visited) > limits.MAX_DFA_STATES:
            raise OutOfReach(_TOO_LARGE)
        if any(map(set(moved).issuperset, visited[p, same])):
            continue
        visited[p, same].append(moved)
        if source.accepts[p] and not any(target.accepts[q] for q in moved):
            return False
        for symbol, column in enumerate(columns):
            later = set(map(column.__getitem__, moved))
            if symbol == 0:  # the move may be made here
                later.update(table[same][letter] for letter in written)
            alive = tuple(later - dead)
            heappush(waiting, (len(alive), source.table[p][symbol], column[same], alive))
    return True


def one_move_apart(source: DFA, target: DFA, written: Sequence[int]) -> bool:
    """Whether writing one of these letters leads from a board of `source` to one of `target`."""
    states, seen = [(0, 0, False)], {(0, 0, False)}
    for p, q, moved in states:
        if moved and source.accepts[p] and target.accepts[q]:
            return True
        if len(states) > 4 * limits.MAX_DFA_STATES:
            raise OutOfReach(_TOO_LARGE)
        here, there = source.table[p], target.table[q]
        successors = {(a, b, moved) for a, b in zip(here, there)}
        if not moved:
            successors |= {(here[0], there[letter], True) for letter in written}
        states += successors - seen
        seen |= successors
    return False
