"""Proves the outcome of a game, by cases on n, from strategies, lemmas and minimax."""

from __future__ import annotations

from dataclasses import replace

from sosproof.errors import Invalid, OutOfReach
from sosproof.kernel.certificate import steps
from sosproof.kernel.core.claims import Blocks, Equal, Outcomes, Proof
from sosproof.kernel.core.game import DRAW, OUTCOMES, Game
from sosproof.kernel.core.lengths import NO_N, Lengths
from sosproof.kernel.core.theorems import possible_after
from sosproof.kernel.logic.checks import guaranteed
from sosproof.kernel.logic.claims import HAS_A_MOVE, WAITER, WINS, Plays, Values
from sosproof.language.theorems import claim_of_goals
from sosproof.results import Play
from sosproof.search.compose import by_blocking, by_cases, by_lemma_6, by_symmetry, combined, for_image
from sosproof.search.graphs import prove_outcome
from sosproof.search.values import Solver

from .attempt import Standing, accepted, joined, objection, single, small, widened
from .bounds import SEARCH_CELLS
from .context import Context
from .minimax_checks import MAX_CELLS, agrees
from .plays import best_play
from .position_values import cover

UNASKED_SEARCH_CELLS = 10  # where a proof has a gap, minimax looks this far for a refutation
SHOWN_GAME_CELLS = 20


def _solved(game: Game, n: int, context: Context) -> Proof:
    """Small boards stay with plain minimax, which needs no compiling."""
    oracle = Solver(game, n).outcome if n * game.rows > MAX_CELLS and not game.grows else None
    return accepted(prove_outcome(game, n, context.depth, oracle=oracle))


class OutcomeProof:
    def __init__(self, claim: Outcomes, context: Context) -> None:
        self.claim, self.context = claim, context
        self.premises, self.methods, self.reasons = list[Proof](), list[str](), list[str]()
        self.failed_induction: Play | None = None

    def run(self) -> Standing:
        claim = self.claim
        self._add_strategies()
        self._add_lemmas()
        if "lemma 6" in self.context.methods and self.premises:
            self._add_lemma_6()
        self._add_minimax()
        (unsettled, contradicted), method = self._open(), ", ".join(dict.fromkeys(self.methods))
        if contradicted:
            return widened(self._refutation(next(iter(contradicted)), method), claim)
        settled = claim.lengths - unsettled
        proof = accepted(by_cases(claim.on(settled), self.premises)) if settled else None
        reason = "; ".join([f"open for {unsettled}", *dict.fromkeys(filter(None, self.reasons))])
        return Standing(proof, method, reason, failed_induction=self.failed_induction)

    def _open(self) -> tuple[Lengths, Lengths]:
        """The claim's n that the premises do not confirm, and those at which they contradict it."""
        possible = possible_after(step.claim for step in self.premises if isinstance(step.claim, Outcomes))
        unsettled, fitting = NO_N, NO_N
        for outcome in OUTCOMES:
            unsettled |= possible[outcome] - self.claim.allowing(outcome)
            fitting |= possible[outcome] & self.claim.allowing(outcome)
        return unsettled, self.claim.lengths - fitting

    def _refutation(self, n: int, method: str) -> Standing:
        game = self.claim.game
        deciding = [premise for premise in self.premises if n in single(premise.claim).lengths]
        if n * game.rows <= SHOWN_GAME_CELLS:
            play = best_play(game, n, self.context.depth)
        else:
            known = single(combined(deciding).claim).on(Lengths.of([n]))
            play = Play(game, n, game.start or "/".join(["E" * n] * game.rows), (), str(known), "value")
        step = accepted(by_cases(self.claim.on(Lengths.of([n])), deciding, holds=False))
        return Standing(step, method, counterexample=play)

    def _add_strategies(self) -> None:
        claim, needed = self.claim, self.claim.lengths
        for proof in self.context.cited(Plays, claim):
            self._add_secured(proof, "strategy")
        if "lemma 6" in self.context.methods:  # it reads its premise one cell earlier
            needed |= Lengths.where(lambda n: n + 1 in claim.lengths, len(needed.head), len(needed.cycle))
        for named in self.context.theorem.strategies:
            plays = claim_of_goals(named, claim.game, named.goals)
            if plays.lengths & needed:
                standing = self.context.run_strategy(plays.on(plays.lengths & needed), named)
                self.reasons.append(standing.reason)
                self.failed_induction = self.failed_induction or standing.failed_induction
                if standing.proof:
                    self._add_secured(standing.proof, standing.method)

    def _add_secured(self, proof: Proof, method: str) -> None:
        """The outcomes that a proved strategy secures, one for each goal."""
        plays = proof.claim
        if not isinstance(plays, Plays) or plays.start is not None:
            return
        for index, goal in enumerate(plays.goals):
            premises, lengths = [proof], goal.lengths & plays.lengths
            if not lengths or goal.aim == HAS_A_MOVE:
                continue
            if plays.until is not None:
                good = (WAITER,) if goal.aim == WINS else (DRAW, WAITER)
                rest = cover(
                    Values(plays.game, lengths, plays.until, good), self.context.cited(Values, plays)
                )
                self.reasons.append(rest.reason)
                if rest.proof is None:
                    continue
                premises, lengths = [proof, rest.proof], rest.covered
            secured = Outcomes.of(plays.game, lengths, *guaranteed(plays, goal))
            self.premises.append(accepted(Proof(secured, True, "strategy", index, tuple(premises))))
            self.methods.append(method)

    def _add_if_sound(self, step: Proof, method: str, known: Proof) -> None:
        """Adds the steps that lead from `known` to `step`, if the kernel takes each."""
        checked = set(steps(known))
        problem = next(filter(None, (objection(new) for new in steps(step) if new not in checked)), "")
        self.reasons.append(problem)
        if not problem:
            self.premises.append(step)
            self.methods.append(method)

    def _add_lemmas(self) -> None:
        game = self.claim.game
        for lemma in self.context.cited(Outcomes, self.claim, any_game=True):
            step = for_image(game, lemma)
            self._add_if_sound(step, "cases" if step is lemma else "rule: symmetry", lemma)
        for lemma in self.context.cited(Blocks, self.claim, any_game=True):
            self._add_if_sound(by_blocking(game, lemma), "rule: blockable factor", lemma)

    def _add_lemma_6(self) -> None:
        known = accepted(combined(self.premises))
        try:
            self._add_if_sound(by_lemma_6(known), "rule: Lemma 6", known)
        except Invalid as error:
            self.reasons.append(str(error))

    def _add_minimax(self) -> None:
        claim, context, (unsettled, contradicted) = self.claim, self.context, self._open()
        asked = "search" in context.methods or not (context.methods or context.lemmas)
        if not (asked and unsettled.finite):
            unsettled &= small(claim, SEARCH_CELLS if asked else UNASKED_SEARCH_CELLS)
        for n in unsettled:
            if contradicted and n >= next(iter(contradicted)):
                return
            try:
                if asked or agrees(claim, n, context.depth) is False:
                    self.premises.append(_solved(claim.game, n, context))
                    self.methods.append("minimax")
                    contradicted = self._open()[1]
                    if n not in contradicted:
                        context.log.confirm("minimax", Lengths.of([n]))
            except OutOfReach as limit:
                self.reasons.append(str(limit))
                return


def prove_equal(claim: Equal, context: Context) -> Standing:
    problem = objection(by_symmetry(claim))
    if not problem and "search" not in context.methods:
        return Standing(by_symmetry(claim), "rule: symmetry")
    games = claim.game, claim.other
    known = [
        proof for proof in context.cited(Outcomes, claim, any_game=True) if single(proof.claim).game in games
    ]
    if known and not objection(by_cases(claim, known)):
        return Standing(by_cases(claim, known), "cases")
    parts = []
    for n in claim.lengths if claim.lengths.finite else small(claim, SEARCH_CELLS):
        values = [_solved(game, n, context) for game in games]
        step = by_cases(claim.on(Lengths.of([n])), values)
        if objection(step):
            one, other = (best_play(game, n, context.depth) for game in games)
            play = replace(one, reason=f"{other.reason.partition(';')[0]}, but {one.reason}")
            return Standing(accepted(by_cases(claim, values, holds=False)), "minimax", counterexample=play)
        parts.append(step)
        context.log.confirm("minimax", Lengths.of([n]))
    return Standing(joined(claim, parts), "minimax", problem)
