"""What the methods share while they work on one game: the ledger, and what is still wanted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial

from sosproof.automata.boards import nothing
from sosproof.engines.compose import by_lemma_6, opening_letter
from sosproof.kernel.model.game import Game
from sosproof.kernel.model.lengths import NO_N, Lengths
from sosproof.kernel.model.words import PLAYERS, Aim, Seat
from sosproof.kernel.values.lemma_6 import first_cannot_lose

from .. import conditions
from ..factor_invariants import Shape
from ..ledger import Bound, Invariant, Ledger
from ..parts import Parts
from ..safety_game import SafetyGame, letters_left
from ..small_automata import SmallAutomata

RESIDUES = Lengths("", "10"), Lengths("", "01")


@dataclass(frozen=True)
class Effort:
    """The limits count work and not seconds, so that a slow machine finds the same proof."""

    states: int  # of a learned automaton
    sparse_states: int  # of one that has only what replies need
    nodes: int  # searched by one oracle
    rounds: int  # of the SAT learner
    opening_states: int  # beyond the core's, on a ring or grid
    cells: int  # of a board that is proved by a graph
    gap_cells: int  # of a board that is proved by parts, as a last resort
    shapes: tuple[Shape, ...]  # of factors of a ring or grid
    part_widths: tuple[int, ...]  # of factors of a part
    local_boards: int  # judged by the plain search of parts
    small_states: int  # of an automaton that a SAT solver proposes
    strays: tuple[int, ...]  # of a part in a periodic table: playable cells outside its longest run


class Pursuit:
    def __init__(self, game: Game) -> None:
        self.game, self.ledger = game, Ledger(game)
        self._safety_games = cache(partial(SafetyGame, game))
        # Only the methods for a line of parts use these two, and there both players have the same rules.
        self.draw, self.win = (self.safety(aim, Seat.SECOND) for aim in (Aim.NEVER_LOSES, Aim.WINS))
        self.least_aim = Aim.NEVER_LOSES if conditions.may_be_drawn(game) else Aim.WINS
        self.held = nothing(game)  # boards that the closer can hold
        self.learners: dict[tuple[Aim, Seat, Lengths], SmallAutomata] = {}

    def safety(self, aim: Aim, player: Seat) -> SafetyGame:
        return self._safety_games(aim, Seat.SECOND if self.game.impartial else player)

    @cached_property
    def parts(self) -> Parts:
        return Parts(self.game.targets)

    def small(self, effort: Effort) -> Lengths:
        """These n are left to graphs."""
        return Lengths.of(range(conditions.searched_cells(self.game, effort.cells) // self.game.rows + 1))

    def leaving(self, player: Seat, parity: int) -> Lengths:
        """The n at which the player's own moves leave a number of empty cells of this parity."""
        letters = letters_left(self.game, player)
        return Lengths.where(lambda n: (n * self.game.rows - letters) % 2 == parity, 0, 2)

    def wanted(self, aim: Aim, parity: int) -> dict[Seat, Lengths]:
        return {player: self.ledger.wanted(aim, player) & self.leaving(player, parity) for player in PLAYERS}

    def offer(self, invariant: Invariant) -> Iterator[Bound]:
        """Enters what a closed set shows for each player, if that is news."""
        for player in invariant.safety.players:
            lengths = invariant.safety.started(player, invariant.boards)
            if lengths & self.ledger.wanted(invariant.safety.aim, player):
                bound = self.ledger.add(invariant.proof(player, lengths), invariant)
                yield bound
                if player == Seat.SECOND and invariant.safety.aim == Aim.NEVER_LOSES:
                    yield from self.lemma_6(bound)

    def lemma_6(self, bound: Bound) -> Iterator[Bound]:
        if opening_letter(self.game):
            lengths = first_cannot_lose(bound.claim.lengths)
            if lengths & self.ledger.wanted(Aim.NEVER_LOSES, Seat.FIRST):
                yield self.ledger.add(by_lemma_6(bound.proof, lengths), after=bound)

    def conjectured(self, aim: Aim, player: Seat, residue: Lengths) -> Lengths:
        """The n of the residue beyond the last at which the aim is missed, if it is met at one of them."""
        lengths, met = self.game.lengths & residue, self.ledger.met(aim, player)
        missed = lengths - self.ledger.open - met
        if not missed.finite:
            return NO_N
        later = lengths - Lengths.of(range(max(missed, default=0) + 1))
        return later if later & met else NO_N

    def hoped(self, aim: Aim, player: Seat) -> Iterator[tuple[Lengths, Lengths]]:
        """Each residue that has endlessly many open n at which the aim is conjectured, with those n."""
        for residue in RESIDUES:
            if not (
                lengths := self.conjectured(aim, player, residue) & self.ledger.wanted(aim, player)
            ).finite:
                yield residue, lengths
