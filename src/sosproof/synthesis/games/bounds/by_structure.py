"""Bounds that need a special kind of game: a table of nim values, a ring, or a rule for legal moves."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product

from sosproof.kernel.formulas.claims import Goal
from sosproof.kernel.model.derivation import Derivation
from sosproof.kernel.model.lengths import Lengths
from sosproof.kernel.model.words import PLAYERS, Aim, Seat
from sosproof.kernel.values.closed_sets import ByClosedSet
from sosproof.runtime import limits
from sosproof.runtime.errors import OutOfReach

from .. import rings
from ..ledger import Bound, Invariant
from ..periods.ground import learned_ground
from ..periods.method import PeriodicTables, TabledSet
from ..plain_strategies import plain_strategies, proof_by
from .by_openings import paired
from .pursuit import Effort, Pursuit


@dataclass(frozen=True)
class _Tabled(Invariant):
    """A table may give the kernel more than its closed set."""

    evidence: ByClosedSet = field(kw_only=True)

    def proof(self, player: Seat, lengths: Lengths) -> Derivation:
        return Derivation(self.safety.claim(player, lengths), True, self.evidence)


def by_tables(pursuit: Pursuit, effort: Effort) -> Iterator[Bound]:
    for found in _tables(pursuit, effort):
        yield from pursuit.offer(
            _Tabled(pursuit.win, found.boards, table=found.table, evidence=found.evidence())
        )


def _tables(pursuit: Pursuit, effort: Effort) -> Iterator[TabledSet]:
    """A ground is tried where a table alone will not do, if a closer's set with a losing pair was learned."""

    def wanted() -> Lengths:
        return pursuit.ledger.open - Lengths.of(range(limits.TABLES_FROM))

    alone = PeriodicTables(pursuit.win).closed_sets(effort.strays, wanted)
    if not (pursuit.held and pursuit.held & paired(pursuit, pursuit.win)):
        yield from alone
        return
    with suppress(OutOfReach):
        yield from alone
    if wanted().finite:
        return
    if ground := learned_ground(pursuit.draw, effort.nodes, effort.states, effort.rounds):
        yield from PeriodicTables(pursuit.win, ground).for_closers(max(effort.strays), wanted)


def by_cuts(pursuit: Pursuit, effort: Effort) -> Iterator[Bound]:
    draw = pursuit.draw
    players = [player for player in PLAYERS if any(pursuit.hoped(draw.aim, player))]
    if not players:
        return
    cuts = rings.closed_cuts(draw, rings.line_set(draw, effort.states, effort.rounds, effort.nodes))
    if Seat.SECOND in players:
        replies = rings.for_the_second(draw, cuts)
        proof = rings.by_rotation(draw, replies)
        if proof and proof.claim.single.lengths & pursuit.ledger.wanted(draw.aim, Seat.SECOND):
            kept = ", and ".join(f"after {letter} to {invariant}" for letter, invariant in replies.items())
            yield pursuit.ledger.add(proof, argument=f"calling the first move's cell 1, and keeping {kept}")
    if Seat.FIRST in players:
        yield from pursuit.offer(rings.for_the_first(draw, cuts))


def by_seams(pursuit: Pursuit) -> Iterator[Bound]:
    for residue, lengths in pursuit.hoped(Aim.NEVER_LOSES, Seat.FIRST):
        if invariant := rings.by_seam_factors(pursuit.draw, lengths, residue):
            yield from pursuit.offer(invariant)


def by_plain_strategies(pursuit: Pursuit) -> Iterator[Bound]:
    for aim, player in product((Aim.WINS, Aim.NEVER_LOSES), PLAYERS):
        for residue, _ in pursuit.hoped(aim, player):
            goal = Goal(player, aim, pursuit.conjectured(aim, player, residue))
            for words, strategy in plain_strategies(pursuit.game.letters_of(player)):
                if proof := proof_by(pursuit.game, goal, strategy):
                    yield pursuit.ledger.add(proof, argument=words)
                    break
