"""Bounds from automata that are learned from a search, or proposed by a SAT solver."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, product

from sosproof.automata.boards import with_empties, with_lengths
from sosproof.automata.dfa import DFA
from sosproof.kernel.model.lengths import Lengths
from sosproof.kernel.model.words import PLAYERS, Aim, Seat
from sosproof.runtime import limits

from .. import conditions
from ..automata_learning import AutomataLearning
from ..factors import Factors
from ..ledger import Bound, Invariant
from ..local_play import Role
from ..local_replies import LocalReplies
from ..oracle import HopefulOracle, Oracle
from ..small_automata import SmallAutomata
from ..sparse_learning import SparseLearning
from .by_openings import QUICK_OPENING, paired, wins_by_pairs
from .pursuit import RESIDUES, Effort, Pursuit


def learned_draws(pursuit: Pursuit, role: Role, effort: Effort) -> Iterator[Bound]:
    base, parts = pursuit.draw.safe, pursuit.parts if role == Role.EITHER else None
    if role == Role.OTHER:
        base &= with_empties(pursuit.game, 1)
    oracle, wanted = Oracle(pursuit.draw, role, effort.nodes), partial(pursuit.wanted, Aim.NEVER_LOSES, 1)
    learning = AutomataLearning(pursuit.draw, oracle, base, parts, wanted)
    for found in learning.closed_sets(effort.states, effort.rounds):
        yield from pursuit.offer(Invariant(pursuit.draw, found.boards))


def sparse_draws(pursuit: Pursuit, role: Role, effort: Effort) -> Iterator[Bound]:
    """The role is that of the closer, or of either player."""
    draw, base, parity = pursuit.draw, pursuit.draw.safe, 1
    if role == Role.CLOSER:
        base, parity = base & with_empties(pursuit.game, 0), 0
    wanted = partial(pursuit.wanted, Aim.NEVER_LOSES, parity)
    if any(wanted().values()):
        learning = SparseLearning(draw, HopefulOracle(draw, role).accepts, base, pursuit.parts, wanted)
        for boards in learning.closed_sets(effort.sparse_states):
            yield from pursuit.offer(Invariant(draw, boards))


def learned_wins(pursuit: Pursuit, effort: Effort) -> Iterator[Bound]:
    """Each set that the closer can hold is a bound itself, and the ground of a win."""

    def wanted() -> dict[Seat, Lengths]:
        return {player: pursuit.leaving(player, 0) & pursuit.ledger.open for player in PLAYERS}

    base = pursuit.draw.safe & with_empties(pursuit.game, 0)
    oracle = Oracle(pursuit.draw, Role.CLOSER, effort.nodes)
    learning, tried = AutomataLearning(pursuit.draw, oracle, base, pursuit.parts, wanted), set()
    # A learned automaton leaves the closer the most freedom; where none is closed, factors often are.
    families = (Factors(pursuit.game, width, 2, by_empties=True) for width in effort.part_widths)
    by_factors = (found for family in families for found in learning.pruned(family, base, limits.PART_ROUNDS))
    for kept, boards in chain(learning.closed_sets(effort.states, effort.rounds), by_factors):
        yield from pursuit.offer(Invariant(pursuit.draw, boards))
        if boards in tried or not pursuit.draw.is_endless(boards):
            continue
        tried.add(boards)
        # A union of closed sets is closed, and leaves the closer more ways to a pair.
        if (union := pursuit.held | boards) != pursuit.held:
            pursuit.held = union if len(union.table) <= limits.HELD_STATES else boards
            yield from wins_by_pairs(pursuit, pursuit.win, pursuit.held, QUICK_OPENING, effort)
        if boards & paired(pursuit, pursuit.win):
            yield from _delayed_wins(pursuit, kept, effort)
        if all(lengths.finite for lengths in pursuit.wanted(Aim.WINS, 0).values()):
            return


def _delayed_wins(pursuit: Pursuit, kept: DFA, effort: Effort) -> Iterator[Bound]:
    """Where the opponent can put off the pair for any number of moves, the winner's set is learned."""
    oracle = Oracle(pursuit.win, Role.WINNER, effort.nodes, ground=[kept, paired(pursuit, pursuit.win)])
    base = pursuit.win.safe & with_empties(pursuit.game, 0) & pursuit.parts.all_in(kept)
    learning = AutomataLearning(pursuit.win, oracle, base, None, partial(pursuit.wanted, Aim.WINS, 0))
    if learning.is_promising():
        for found in learning.closed_sets(effort.states, effort.rounds):
            if pursuit.win.is_endless(found.boards):
                yield from pursuit.offer(Invariant(pursuit.win, found.boards))


def by_local_replies(pursuit: Pursuit, effort: Effort) -> Iterator[Bound]:
    """For a player who is content with a full board."""
    aim = pursuit.least_aim
    for player in Seat.SECOND, Seat.FIRST:
        if pursuit.game.full_board == player.other.wins or pursuit.ledger.wanted(aim, player).finite:
            continue

        def wanted() -> dict[Seat, Lengths]:
            return {player: pursuit.ledger.wanted(aim, player)}

        safety = pursuit.safety(aim, player)
        oracle = LocalReplies(safety, effort.local_boards).accepts
        learning = AutomataLearning(safety, oracle, safety.safe, None, wanted)
        for found in learning.closed_sets(effort.states, effort.rounds):
            yield from pursuit.offer(Invariant(safety, found.boards))


def by_small_automata(pursuit: Pursuit, effort: Effort) -> Iterator[Bound]:
    """For each aim, player and residue of n that the settled boards speak for, the smallest first."""
    aims = dict.fromkeys([pursuit.least_aim, Aim.WINS])
    for states in range(1, effort.small_states + 1):
        for aim, player, residue in product(aims, (Seat.SECOND, Seat.FIRST), RESIDUES):
            lengths = pursuit.conjectured(aim, player, residue)
            if (lengths & pursuit.ledger.wanted(aim, player)).finite:
                continue
            learner = _learner(pursuit, aim, player, lengths)
            if learner.states >= states or learner.hopeless:
                continue
            if boards := learner.with_another_state():
                yield from pursuit.offer(Invariant(pursuit.safety(aim, player), boards))


def _learner(pursuit: Pursuit, aim: Aim, player: Seat, lengths: Lengths) -> SmallAutomata:
    """It keeps its clauses from one effort to the next."""
    if (aim, player, lengths) not in pursuit.learners:
        game, safety = pursuit.game, pursuit.safety(aim, player)
        parity = 0 if lengths <= pursuit.leaving(player, 0) else 1
        base = safety.safe & with_lengths(game, lengths) & with_empties(game, parity)
        cells = conditions.searched_cells(game, limits.JUDGED_CELLS)
        pursuit.learners[aim, player, lengths] = SmallAutomata(safety, player, base, lengths, cells)
    return pursuit.learners[aim, player, lengths]
