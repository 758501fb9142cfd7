"""The boards that a table of parts describes, as an automaton.

It reads a part by the table, and keeps the nim sum and the points of those before. A spare cell is worth 1.
So every empty cell counts 1 as it is read, and once more if it turns out to lie in a part.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from sosproof.automata.dfa import DFA, explore
from sosproof.automata.minimising import minimised
from sosproof.kernel.model.game import EMPTY
from sosproof.kernel.values.parts import WALL

from ..parts import CUT, START, Parts, Reader
from ..safety_game import SafetyGame
from .cutting import Cutter, repeated
from .table import ENOUGH, PartTable, Worth, family_of

_OUTSIDE = -1  # in place of a state, between parts

Gains = frozenset[Worth]  # for each move that brings points: by how much it changes the value, and how many
_NO_GAINS: Gains = frozenset()
_Known = tuple[Worth, Gains]  # of a part
_Row = tuple[int, ...]


class _Tally(NamedTuple):
    state: int  # of the part that is being read
    value: int
    points: int
    gains: Gains  # by a move in one of the parts, while points are lacking


def _with_further_parts(
    rows: list[_Row], known: list[_Known | None], parts: DFA, of_those: _Known
) -> tuple[list[_Row], list[_Known | None]]:
    """The product of two automata. What the first knows of a part comes first."""
    pairs, numbers, product = [(0, 0)], {(0, 0): 0}, []
    for p, q in pairs:  # which grows meanwhile
        successors = list(zip(rows[p], parts.table[q]))
        for pair in successors:
            if pair not in numbers:
                numbers[pair] = len(pairs)
                pairs.append(pair)
        product.append(tuple(numbers[pair] for pair in successors))
    return product, [known[p] or (of_those if parts.accepts[q] else None) for p, q in pairs]


class _TableReader:
    """A minimal automaton that gives each part its worth."""

    def __init__(self, table: PartTable, cutter: Cutter, contents: str, gains: Mapping[str, Gains]) -> None:
        worths = {
            image: (worth, gains.get(part, _NO_GAINS))
            for part, worth in table.entries
            for image in cutter.images(part)
        }
        # A long run must be read through its whole period, also at the lengths that end no part.
        runs = {
            family.left + EMPTY * (table.settled + table.period - 1)
            for family, run in map(family_of, worths)
            if run >= table.settled
        }
        prefixes = sorted({word[:end] for word in (*worths, *runs) for end in range(len(word) + 1)})
        numbers = {prefix: number for number, prefix in enumerate(prefixes)}
        too_long, dead = EMPTY * (table.settled + table.period), len(prefixes)

        def successor(prefix: str, content: str) -> int:
            return numbers.get((prefix + content).replace(too_long, EMPTY * table.settled), dead)

        # One more state is for the words that begin no part.
        rows = [tuple(successor(prefix, content) for content in contents) for prefix in prefixes]
        rows.append((dead,) * len(contents))
        known = [*map(worths.get, prefixes), None]
        for worth, parts in cutter.ground_worths.items():
            rows, known = _with_further_parts(rows, known, parts, (worth, _NO_GAINS))
        self._worths = list(dict.fromkeys([None, *known]))
        self._rows, self._labels = minimised(rows, list(map(self._worths.index, known)))
        self._contents = contents
        self.follow = cache(self._follow)

    def _follow(self, tally: _Tally, written: str) -> _Tally | None:
        state, value, points, gains = tally
        for sign in written:
            if sign == CUT:
                known = (Worth(0), _NO_GAINS) if state == _OUTSIDE else self._worths[self._labels[state]]
                if known is None:
                    return None
                worth, more = known
                state, value, points = 0, value ^ worth.value, min(points + worth.points, ENOUGH)
                gains = gains | more if points < ENOUGH else _NO_GAINS
            else:
                state = self._rows[state][self._contents.index(sign)]
                value ^= sign == EMPTY
                if not self._labels[state] and set(self._rows[state]) == {state}:
                    return None
        return _Tally(state, value, points, gains)


class _WallMarker:
    """Writes a board with the cells that never fill as walls. A cell waits for all that could bar it."""

    def __init__(self, cutter: Cutter) -> None:
        self._cutter, self._around = cutter, cutter.reach - 1
        self.start = WALL * 2 * self._around

    def read(self, cells: str, content: str) -> tuple[str, str]:
        """The cells to remember, and what is written."""
        return (cells + content)[1:], self._cutter.walled(cells + content)[self._around]

    def rest(self, cells: str) -> str:
        return self._cutter.walled(cells)[self._around :]


class _PairMarker:
    """The same, for a board that is cut at its losing pairs."""

    start = ""

    def __init__(self, cutter: Cutter) -> None:
        self._pairs = cutter.cut_pairs
        self._begun = {pair[:end] for pair in self._pairs for end in range(len(pair))}

    def read(self, cells: str, content: str) -> tuple[str, str]:
        cells += content
        written = content + "".join(repeated(pair) for pair in self._pairs if cells.endswith(pair))
        while cells and cells not in self._begun:
            cells = cells[1:]
        return cells, written

    def rest(self, cells: str) -> str:
        return ""


class _State(NamedTuple):
    safe: int  # a state of the safe boards
    remembered: str  # by the marker
    place: Reader
    tally: _Tally
    is_closer: bool  # whether the player would fill the last cell, and still lacks points


def balanced_boards(win: SafetyGame, table: PartTable) -> DFA:
    """The safe boards that are worth 0, and on which a closer has the points."""
    return _boards(win, table, {}, own_turn=False)


def answered_boards(win: SafetyGame, table: PartTable) -> DFA:
    """Boards of the table's parts that have a move to a balanced one, and those with a win in one.

    By Sprague and Grundy, any value but 0 promises that move. So the automaton need not remember which values
    a move can give, as that of a pre-image must, except while a closer lacks points.
    """
    cutter = Cutter(win.game, table.ground)
    gains = {part: frozenset(_gains(table, cutter, part, worth)) for part, worth in table.entries}
    return _boards(win, table, gains, own_turn=True) | win.can_win


def _gains(table: PartTable, cutter: Cutter, part: str, worth: Worth) -> Iterator[Worth]:
    for option in map(table.worth_of, cutter.options(part)):
        if option and option.points > worth.points:
            yield Worth(option.value ^ worth.value, option.points - worth.points)


def _boards(win: SafetyGame, table: PartTable, gains: Mapping[str, Gains], own_turn: bool) -> DFA:
    """On the opponent's turn there are no gains to be had."""
    cutter, contents, safe = Cutter(win.game, table.ground), win.game.contents, win.safe
    parts, reader = Parts(cutter.words), _TableReader(table, cutter, contents, gains)
    marker = _WallMarker(cutter) if cutter.has_walls else _PairMarker(cutter)
    mark, unsafe = cache(marker.read), safe.sink(False)

    def advance(place: Reader, tally: _Tally, marked: str) -> tuple[Reader, _Tally | None]:
        place, written = parts.read(place, marked)
        tally = tally._replace(value=tally.value ^ marked.count(EMPTY) % 2)
        return place, reader.follow(tally, written)

    def step(state: _State, symbol: int) -> _State | None:
        remembered, marked = mark(state.remembered, contents[symbol])
        place, tally = advance(state.place, state.tally, marked)
        if tally is None or safe.table[state.safe][symbol] == unsafe:
            return None
        if not place[1]:  # the part has ended, and to forget it saves many states
            tally = reader.follow(tally, CUT)
            if tally is None:
                return None
            tally = tally._replace(state=_OUTSIDE)
        # With a ground, the player needs points whoever would fill the last cell.
        is_closer = bool(table.ground) or state.is_closer != (contents[symbol] == EMPTY)
        needs_points = not table.last_move_decides and tally.points < ENOUGH
        return _State(safe.table[state.safe][symbol], remembered, place, tally, is_closer and needs_points)

    def accepts(state: _State) -> bool:
        place, tally = advance(state.place, state.tally, marker.rest(state.remembered))
        tally = tally and reader.follow(tally, parts.rest(place))
        if tally is None or not safe.accepts[state.safe]:
            return False
        if state.is_closer and tally.points < ENOUGH:
            lacking = ENOUGH - tally.points
            return any(gain.value == tally.value and gain.points >= lacking for gain in tally.gains)
        return (tally.value != 0) == own_turn

    is_closer = not (own_turn or table.last_move_decides)
    start = _State(0, marker.start, START, _Tally(_OUTSIDE, 0, 0, _NO_GAINS), is_closer)
    return explore(contents, start, lambda state: [step(state, it) for it in range(len(contents))], accepts)
