"""Restates a proof about a game's value, so that it rests on closed sets and tables of replies alone.

A reader then trusts no formula, and none of the arguments that lead from one game to another. For SOOS, a
strategy of the second player gives a closed set. Lemma 6 becomes the same set behind an O, which is closed
for the first player, and the two halves make the draw.

What is left are the rules "positions", "graph" and "cases", "parts" where a large board was searched, and
"rotation" where a ring was turned. Where this fails, as when a value of positions came from search, the
formulas stay.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from sosproof.automata.boards import nothing
from sosproof.automata.border import from_kernel, to_kernel
from sosproof.automata.dfa import DFA
from sosproof.automata.images import behind, swapped_alternately
from sosproof.engines.compose import by_cases, opening_letter
from sosproof.engines.search.graphs import prove_blocks, prove_outcome
from sosproof.engines.symmetries import blocking_serves, copied, copies
from sosproof.kernel.formulas.claims import FormulaClaim, Plays, Values
from sosproof.kernel.formulas.rules.strategies import ByStrategy
from sosproof.kernel.formulas.rules.symbolic import ByAutomata
from sosproof.kernel.model.claims import Blocks, Claim, Outcomes
from sosproof.kernel.model.derivation import Derivation, steps
from sosproof.kernel.model.game import Game
from sosproof.kernel.model.lengths import Lengths, union
from sosproof.kernel.model.words import Aim, Outcome, Seat
from sosproof.kernel.values.cases import ByCases, alike
from sosproof.kernel.values.closed_sets import ByClosedSet, Wish
from sosproof.kernel.values.endings import is_regular, spelled
from sosproof.kernel.values.graph import ByGraph
from sosproof.kernel.values.lemma_6 import ByLemma6, first_cannot_lose
from sosproof.kernel.values.possible import possible_after, unsettled
from sosproof.kernel.values.rotation import ByRotation
from sosproof.kernel.values.sums import ByParts
from sosproof.kernel.values.symmetry import EVEN_N, alternated
from sosproof.runtime import limits
from sosproof.runtime.errors import OutOfReach
from sosproof.synthesis.strategies.projection import kept_boards

from .attempt import small

_PLAIN_EVIDENCE = (ByCases, ByGraph, ByParts, ByClosedSet, ByRotation)


def plain_pieces(proof: Derivation) -> dict[Derivation, list[Derivation]]:
    """For each step, the closed sets, tables and facts about parts that it gives for its own game."""
    pieces: dict[Derivation, list[Derivation]] = {}
    for step in steps(proof):
        pieces[step] = []
        with suppress(OutOfReach):
            known = [piece for premise in step.premises for piece in pieces[premise]]
            pieces[step] = list(dict.fromkeys(_pieces(step, known)))
    return pieces


def by_closed_sets(proof: Derivation) -> Derivation:
    """A proof of the same claim. Whatever cannot be restated stays as it is."""
    pieces = plain_pieces(proof)

    @cache
    def restated(step: Derivation) -> Derivation:
        claim, evidence = step.claim, [earlier.evidence for earlier in steps(step)]
        if isinstance(claim.single, FormulaClaim) or all(isinstance(it, _PLAIN_EVIDENCE) for it in evidence):
            return step
        has_sets = any(isinstance(piece.evidence, ByClosedSet) for piece in pieces[step])
        if step.holds and has_sets and isinstance(claim, Outcomes | Blocks):
            with suppress(OutOfReach):
                if whole := _from_pieces(claim, pieces[step]):
                    return whole
        premises = tuple(map(restated, step.premises))
        return step if premises == step.premises else replace(step, premises=premises)

    return restated(proof)


def _from_pieces(claim: Outcomes | Blocks, pieces: list[Derivation]) -> Derivation | None:
    pieces = [piece for piece in pieces if piece.claim.single.lengths & claim.lengths]
    if isinstance(claim, Outcomes):
        gap = unsettled(claim, possible_after(it.claim for it in pieces if isinstance(it.claim, Outcomes)))
    else:
        gap = claim.lengths - union(piece.claim.single.lengths for piece in pieces)
    if not gap <= small(claim, limits.TABLE_CELLS):
        return None
    prove = prove_outcome if isinstance(claim, Outcomes) else prove_blocks
    pieces += filter(None, (prove(claim.game, n) for n in gap))
    return pieces[0] if len(pieces) == 1 and pieces[0].claim == claim else by_cases(claim, pieces)


def _pieces(step: Derivation, known: list[Derivation]) -> Iterator[Derivation]:
    """Closed sets and tables for the step's own game, given those of its premises."""
    claim, evidence = step.claim, step.evidence
    if not isinstance(claim, Outcomes | Blocks) or not is_regular(claim.game):
        return
    if isinstance(evidence, ByClosedSet | ByGraph | ByParts | ByRotation):
        yield step
    elif isinstance(evidence, ByStrategy):
        boards, lengths = _of_strategy(step, evidence)
        if lengths:
            yield _closed(claim.on(lengths), boards)
    else:
        for piece in known:
            if type(piece.claim) is type(claim) and piece.claim.single.game == claim.game:
                yield piece
            elif isinstance(piece.evidence, ByClosedSet) and _stands_alone(piece.evidence):
                yield from _carried_over(piece.claim.single, piece.evidence, claim.game)
            if isinstance(evidence, ByLemma6) and isinstance(piece.evidence, ByClosedSet):
                yield from _one_cell_longer(piece.claim.single, piece.evidence)


def _stands_alone(evidence: ByClosedSet) -> bool:
    """Whether the kernel can check the set without its answered boards, which are not carried over."""
    return not evidence.answered or len(evidence.boards.table) <= limits.TABLE_SET_STATES


def _closed(claim: Claim, boards: DFA) -> Derivation:
    return Derivation(claim, True, ByClosedSet(to_kernel(boards)))


def _of_strategy(step: Derivation, evidence: ByStrategy, player: Seat | None = None) -> tuple[DFA, Lengths]:
    """The boards that the strategy keeps to, with those of what follows it, and the n that they serve."""
    played, *following = step.premises
    boards, lengths = nothing(step.claim.single.game), []
    for proved in steps(played):
        claim = proved.claim
        if (
            isinstance(proved.evidence, ByAutomata)
            and isinstance(claim, Plays)
            and alike(claim, played.claim)
        ):
            goal = claim.goals[evidence.goal]
            boards |= kept_boards(claim, goal, proved.evidence.invariants, player)
            lengths.append(claim.lengths & step.claim.single.lengths)
            good = {Outcome.WAITER} if goal.aim == Aim.WINS else {Outcome.WAITER, Outcome.DRAW}
            for values in following:
                boards |= _of_values(values, good, player or goal.seat)
    return boards, union(lengths)


def _of_values(step: Derivation, good: set[Outcome], player: Seat) -> DFA:
    """The boards of each strategy in the step's proof that serves the player who waits."""
    boards = nothing(step.claim.single.game)
    if isinstance(step.claim, Values) and isinstance(step.evidence, ByStrategy):
        plays = step.premises[0].claim
        goal = plays.goals[step.evidence.goal] if isinstance(plays, Plays) else None
        if goal and goal.seat == Seat.WAITER and (goal.aim == Aim.WINS or Outcome.DRAW in good):
            return _of_strategy(step, step.evidence, player)[0]
        return boards
    for premise in step.premises:
        boards |= _of_values(premise, good, player)
    return boards


def _carried_over(claim: Claim, evidence: ByClosedSet, game: Game) -> Iterator[Derivation]:
    """From an image of the game, or from one whose blocked word lies in each of its targets."""
    contents = game.contents
    boards = from_kernel(contents, evidence.boards) - from_kernel(contents, spelled(claim.game))
    if isinstance(claim, Blocks):
        copy = next(copy for copy in copies(claim.game) if blocking_serves(copy.game, game))
        claim = Outcomes.of(game, claim.lengths, Outcome.DRAW, Outcome.SECOND)
    else:
        source = claim.game
        if all(copy.game != game for copy in copies(source)):
            lengths = claim.lengths & EVEN_N if game.wraps else claim.lengths
            if not lengths:
                return
            claim, boards = claim.on(lengths), swapped_alternately(boards, game.rows)
            source = alternated(source) or source
        copy = next(copy for copy in copies(source) if copy.game == game)
    yield _closed(replace(claim, game=game), copied(boards, copy))


def _one_cell_longer(claim: Claim, evidence: ByClosedSet) -> Iterator[Derivation]:
    """Lemma 6. The first player opens with a letter that begins no target, and is then the second."""
    game, opening = claim.game, opening_letter(claim.game)
    if opening and Wish.of(claim).player == Seat.SECOND:
        longer = Outcomes.of(game, first_cannot_lose(claim.lengths), Outcome.DRAW, Outcome.FIRST)
        yield _closed(longer, behind(opening, from_kernel(game.contents, evidence.boards)))
