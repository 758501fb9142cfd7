"""Tries the methods of proof on one game, the cheap ones first, until every n is settled.

Draws come from invariants: a blockable factor, factors to avoid, or a learned automaton. Wins come from the
closer, who would fill the last cell: in SOS, a closer who never loses and leaves SEES wins, since the
opponent must enter it first. Openings lead there from the empty board, and search settles the small n.
In other games, learned automata give either, and periodic tables of nim values give wins.
The methods are in bounds/, and conditions.py says which games each serves.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from sosproof.engines.search.proofs import is_proved_by_parts
from sosproof.kernel.model.game import Game
from sosproof.kernel.model.lengths import NO_N
from sosproof.kernel.model.words import Aim, Topology
from sosproof.results.discoveries import MethodRun
from sosproof.runtime import limits
from sosproof.runtime.errors import OutOfReach

from . import conditions
from .bounds.by_factors import by_blocked_factor, by_factors, by_factors_and_parity
from .bounds.by_learning import by_local_replies, by_small_automata, learned_draws, learned_wins, sparse_draws
from .bounds.by_openings import LONG_OPENING, wins_at_once, wins_by_pairs, wins_from_safe_boards
from .bounds.by_search import by_graphs, by_parts
from .bounds.by_structure import by_cuts, by_plain_strategies, by_seams, by_tables
from .bounds.pursuit import Effort, Pursuit
from .factor_invariants import SHAPES, WIDER_SHAPES, Shape
from .ledger import Bound
from .local_play import Role

EFFORTS = (
    Effort(160, 600, 1 << 19, 25, 700, 10, 0, SHAPES, (3, 4), 300_000, 5, (0, 1, 2, 4, 8)),
    Effort(400, 0, 3 << 21, 60, 2500, 14, 24, WIDER_SHAPES, (5,), 1_000_000, 7, ()),
)


def _widest(shapes: Iterable[Shape]) -> str:
    return f"{max(width for width, _ in shapes)} cells in a factor"


class _Stage(NamedTuple):
    method: str
    limit: str  # how far it may go
    bounds: Iterator[Bound]
    needs: str | None = None  # what the game lacks for it


class Methods:
    """`report` hears when a method starts, proves something, and stops."""

    def __init__(self, game: Game, report: Callable[[MethodRun], object] = lambda run: None) -> None:
        self._pursuit, self._report = Pursuit(game), report
        self.game, self.ledger = game, self._pursuit.ledger

    def simple_steps(self) -> Iterator[Bound]:
        game, longest = self.game, f"{max(limits.BLOCKED_LETTERS)} letters"
        blocking = by_blocked_factor(self._pursuit)
        stages = [
            _Stage("blocking a factor of the targets", longest, blocking, conditions.for_blocking(game)),
            _Stage(
                "avoiding factors", _widest(SHAPES), by_factors(self._pursuit), conditions.for_factors(game)
            ),
            _Stage(
                "winning at once", "one move", wins_at_once(self._pursuit), conditions.for_closed_sets(game)
            ),
            self._search_stage(limits.TINY_CELLS),
        ]
        return self._until_settled(stages)

    def further_steps(self, effort: Effort) -> Iterator[Bound]:
        return self._until_settled(chain(self._stages(effort), self._gap_stages(effort)))

    def _stages(self, effort: Effort) -> Iterator[_Stage]:
        game, opening = self.game, f"{limits.OPENING_LETTERS} letters"
        if needs := conditions.for_parts(game):
            yield _Stage("learning from the compiled search", "", iter(()), needs)
            yield from self._periodic_stages(effort)
            yield self._search_stage(effort.cells)
            by_pairs = wins_from_safe_boards(self._pursuit, effort)
            yield _Stage("opening towards a losing pair", opening, by_pairs, conditions.for_pairs(game))
            if game.legal and effort == EFFORTS[0]:
                plain, needs = by_plain_strategies(self._pursuit), conditions.for_plain_strategies(game)
                yield _Stage("trying plain strategies", "two rules", plain, needs)
            if game.board == Topology.RING:
                yield from self._ring_stages(effort)
            local, states = by_local_replies(self._pursuit, effort), f"{effort.states} states"
            yield _Stage("learning from local replies", states, local, conditions.for_local_replies(game))
            small, states = by_small_automata(self._pursuit, effort), f"{effort.small_states} states"
            yield _Stage("proposing a small automaton", states, small, conditions.for_small_automata(game))
            by_parity, widest = by_factors_and_parity(self._pursuit, effort), _widest(effort.shapes)
            yield _Stage("avoiding factors, by parity", widest, by_parity, conditions.for_factors(game))
            return
        by_pairs = wins_by_pairs(self._pursuit, self._pursuit.win, self._pursuit.held, LONG_OPENING, effort)
        yield _Stage("opening towards a losing pair", opening, by_pairs)
        if self.ledger.open <= self._pursuit.small(effort):
            yield self._search_stage(effort.cells)
        states = f"{effort.states} states"
        yield _Stage("learning a draw", states, learned_draws(self._pursuit, Role.EITHER, effort))
        yield _Stage("learning a win for the last mover", states, learned_wins(self._pursuit, effort))
        yield _Stage(
            "learning a draw against the last mover", states, learned_draws(self._pursuit, Role.OTHER, effort)
        )
        yield self._search_stage(effort.cells)
        yield from self._sparse_stages(effort)
        yield from self._periodic_stages(effort)

    def _sparse_stages(self, effort: Effort) -> Iterator[_Stage]:
        if effort.sparse_states:
            states = f"{effort.sparse_states} states"
            for role, whose in (Role.EITHER, "either player's"), (Role.CLOSER, "the last mover's"):
                bounds = sparse_draws(self._pursuit, role, effort)
                yield _Stage(f"learning {whose} replies alone", states, bounds)

    def _periodic_stages(self, effort: Effort) -> Iterator[_Stage]:
        """A table often leaves a few middling n, which need not wait for more learning."""
        if effort.strays and not self.ledger.open.finite:
            strays = f"{max(effort.strays)} empty cells beside a part's longest run"
            yield _Stage(
                "a periodic table of parts",
                strays,
                by_tables(self._pursuit, effort),
                conditions.for_periodic_tables(self.game),
            )
            yield from self._gap_stages(EFFORTS[-1])

    def _ring_stages(self, effort: Effort) -> Iterator[_Stage]:
        """Factors read best, and mostly serve the closer. The rest waits until they fail the other."""
        if needs := conditions.for_rings(self.game):
            yield _Stage("cutting the ring open", "", iter(()), needs)
            return
        is_first_try = effort == EFFORTS[0]
        if is_first_try:
            by_parity = by_factors_and_parity(
                self._pursuit, effort, parities=(1,), work=limits.QUICK_FACTOR_WORK
            )
            yield _Stage("avoiding factors, by parity", _widest(effort.shapes), by_parity)
            if all(lengths.finite for lengths in self._pursuit.wanted(Aim.NEVER_LOSES, 1).values()):
                return
        yield _Stage("cutting the ring open", f"{effort.states} states", by_cuts(self._pursuit, effort))
        if is_first_try:
            widest = f"{max(limits.SEAM_WIDTHS)} cells in a factor"
            yield _Stage("avoiding factors, from the first move", widest, by_seams(self._pursuit))

    def _gap_stages(self, effort: Effort) -> Iterator[_Stage]:
        """Where only finitely many n are left, search can finish the proof."""
        if effort.gap_cells and self.ledger.open.finite and is_proved_by_parts(self.game):
            yield _Stage(
                "search by parts", f"{effort.gap_cells} cells", by_parts(self._pursuit, effort.gap_cells)
            )

    def _search_stage(self, cells: int) -> _Stage:
        cells = conditions.searched_cells(self.game, cells)
        return _Stage("search with a certificate", f"{cells} cells", by_graphs(self._pursuit, cells))

    def _until_settled(self, stages: Iterable[_Stage]) -> Iterator[Bound]:
        for method, limit, bounds, needs in stages:
            if not self.ledger.open:
                return
            if needs:
                self._report(MethodRun(method, stopped=f"skipped, since it needs {needs}"))
                continue
            proved, stopped = NO_N, f"found nothing further within {limit}"
            self._report(MethodRun(method))
            try:
                while self.ledger.open and (bound := next(bounds, None)):
                    yield bound
                    proved |= bound.claim.lengths
                    self._report(MethodRun(method, proved))
            except OutOfReach as reached:
                stopped = str(reached)
            self._report(MethodRun(method, proved, stopped))
