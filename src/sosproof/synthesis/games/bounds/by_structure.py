"""Bounds that need a special kind of game: a table of nim values, a ring, or a rule for legal moves."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from sosproof.kernel.formulas.claims import Goal
from sosproof.kernel.model.derivation import Derivation
from sosproof.kernel.model.lengths import Lengths
from sosproof.kernel.model.words import PLAYERS, Aim, Seat
from sosproof.kernel.values.closed_sets import ByClosedSet
from sosproof.runtime import limits

from .. import rings
from ..ledger import Bound, Invariant
from ..periods.method import PeriodicTables
from ..plain_strategies import plain_strategies, proof_by
from .pursuit import Effort, Pursuit


@dataclass(frozen=True)
class _Tabled(Invariant):
    """A table may give the kernel more than its closed set."""

    evidence: ByClosedSet = field(kw_only=True)

    def proof(self, player: Seat, lengths: Lengths) -> Derivation:
        return Derivation(self.safety.claim(player, lengths), True, self.evidence)


def by_tables(pursuit: Pursuit, effort: Effort) -> Iterator[Bound]:
    small = Lengths.of(range(limits.TABLES_FROM))
    tables = PeriodicTables(pursuit.win)
    for found in tables.closed_sets(effort.strays, lambda: pursuit.ledger.open - small):
        yield from pursuit.offer(
            _Tabled(pursuit.win, found.boards, table=found.table, evidence=found.evidence())
        )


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
