"""Runs the engines on a claim that contains formulas, and holds them against each other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from sosproof.engines.every_length import failure_at
from sosproof.engines.findings import BrokenInduction
from sosproof.engines.fixed import EXPLICIT, SAT, SMT, FixedCheck
from sosproof.engines.inference import infer_invariants
from sosproof.engines.questions import decide
from sosproof.engines.sat import SatSolver
from sosproof.errors import InternalError, OutOfReach
from sosproof.kernel.core.claims import Proof
from sosproof.kernel.core.lengths import NO_N, Lengths
from sosproof.kernel.logic.checks import UNFINISHED, failing_lengths
from sosproof.kernel.logic.claims import WINS, Example, Fact, FormulaClaim, Plays, Values
from sosproof.kernel.logic.problems import Problem
from sosproof.kernel.logic.referee import Witness
from sosproof.kernel.logic.trees import FALSE, TRUE, mentions
from sosproof.kernel.logic.turns import Hints
from sosproof.language.model import Invariant, NamedStrategy

from .attempt import Effort, Log, Standing, joined, small
from .cross_checks import MAX_POSITION_CELLS, confirm_implied_value
from .plays import counterexample, failed_round

AUTOMATA = "automata"
Z3_ALONE = "z3"  # a rule that the kernel does not have
FIRST_LOOK_CELLS = 8
MAX_FALLBACK_CELLS = 64
UNROLLED_WIN_CELLS = 12
SHORT_PLAY = 6
COSTLY_CELLS = 8  # cross-checks stop here if formulas look ahead or hold an automaton
CROSS_CHECK_STATES = 12_000  # explicit search goes on to the next n only below this many positions
_NAMES = {SAT: "SAT", SMT: "z3", EXPLICIT: "explicit search"}


def _wins(claim: FormulaClaim) -> bool:
    return isinstance(claim, Plays) and any(goal.aim == WINS for goal in claim.goals)


def default_cells(claim: FormulaClaim, effort: Effort) -> int:
    return effort.winning_cells if _wins(claim) and claim.game.rows == 1 else effort.cells


def default_lengths(claim: FormulaClaim, effort: Effort, engine: str = SAT) -> Lengths:
    """The n that a bounded check covers when the claim names no bound; at least the smallest one."""
    listed = 8 if isinstance(claim, Values) else 10
    return small(claim, listed if engine == EXPLICIT else default_cells(claim, effort)) or _first(claim)


class FormulaProof:
    """`engine` None picks SAT, or the automata for endlessly many n and where unrolling would be slow.

    `induction` None tries an induction where there are invariants, and unrolls where that fails.
    """

    def __init__(
        self,
        claim: FormulaClaim,
        effort: Effort,
        log: Log,
        named: NamedStrategy | None = None,
        invariants: Sequence[Invariant] = (),
        lemmas: Sequence[Proof] = (),
    ) -> None:
        self.claim, self.effort, self.log, self.named = claim, effort, log, named
        self.lemmas = tuple(lemmas)
        self._adopt(invariants)

    def _adopt(self, invariants: Sequence[Invariant]) -> None:
        """Starts afresh, with these invariants."""
        self.invariants, self._inductive = tuple(invariants), bool(invariants)
        facts = tuple(lemma.claim for lemma in self.lemmas if isinstance(lemma.claim, Fact))
        self.hints = Hints(tuple(invariant.assertion for invariant in invariants), facts)
        self.fixed = FixedCheck(self.claim, self.hints)
        self._done: dict[tuple[str, bool], Lengths] = {}  # by engine, and by whether it inducted

    def run(self, engine: str | None, induction: bool | None = None) -> Standing:
        claim = self.claim
        if not isinstance(claim, Plays | Fact):
            standing = self._bounded(claim.lengths, EXPLICIT, False)
        elif engine == SMT and isinstance(claim, Fact) and not claim.lengths.finite:
            standing = self._symbolic(claim)
        elif (
            engine == AUTOMATA
            or not claim.lengths.finite
            or engine is None
            and induction is None
            and self._hard_to_unroll(claim.lengths)
        ):
            standing = self._every_length(claim)
        else:
            standing = self._bounded(claim.lengths, engine or SAT, induction)
        if standing.proof and standing.proof.holds and self._vacuous(standing.covered):
            return Standing(
                reason=f"no board meets the premise for {standing.covered}, so nothing was checked"
            )
        if standing.proof:
            self._cross_check(standing)
        return standing

    def _hard_to_unroll(self, lengths: Lengths) -> bool:
        """Without an invariant, showing a win takes a SAT solver time exponential in n."""
        claim = self.claim
        if self.invariants or not isinstance(claim, Plays) or claim.within is not None:
            return False
        return not lengths <= small(claim, UNROLLED_WIN_CELLS if _wins(claim) else MAX_FALLBACK_CELLS)

    def _step(self, rule: str, lengths: Lengths, **evidence: Any) -> Proof:
        invariants = [(invariant.formula, invariant.moment) for invariant in self.hints.invariants]
        return Proof(self.claim.on(lengths), True, rule, {"invariants": invariants, **evidence}, self.lemmas)

    def _refuted(self, witness: Witness, method: str) -> Standing:
        play = counterexample(self.claim, witness, self.named)
        return Standing(Proof(self.claim, False, "witness", asdict(witness)), method, counterexample=play)

    def _label(self, engine: str, inducted: bool) -> str:
        unrolls = engine != EXPLICIT and isinstance(self.claim, Plays)
        return _NAMES[engine] + (" induction" if inducted else " unrolling" if unrolls else "")

    def _bounded(self, lengths: Lengths, engine: str, induction: bool | None) -> Standing:
        claim, stopped = self.claim, Standing()
        can_induct = isinstance(claim, Plays) and claim.within is None and engine != EXPLICIT
        inducts = can_induct and (self._inductive if induction is None else induction)
        for n in lengths - self._covered_by(engine):
            try:
                found, inducted = self.fixed.at(n, engine, inducts), inducts
                if inducts and found and n * claim.game.rows <= MAX_FALLBACK_CELLS:
                    unrolled = self.fixed.at(n, engine)
                    found, inducted = (unrolled, False) if unrolled or not induction else (found, True)
            except OutOfReach as limit:
                stopped = Standing(reason=f"at n = {n}, {limit}")
                break
            if isinstance(found, Witness):
                return self._refuted(found, self._label(engine, inducted))
            if isinstance(found, BrokenInduction):
                stopped = self._broken(found)
                break
            self._done[engine, inducted] = self._done.get((engine, inducted), NO_N) | Lengths.of([n])
            self.log.confirm(self._label(engine, inducted), Lengths.of([n]))
        parts = {
            how: done & lengths
            for (used, how), done in self._done.items()
            if used == engine and done & lengths
        }
        # The LRAT proofs themselves are made only when a certificate is written.
        steps = (
            Proof(claim.on(done), True, "search")
            if engine == EXPLICIT
            else self._step("lrat", done, induction=how)
            for how, done in parts.items()
        )
        method = " and ".join(self._label(engine, how) for how in parts) or self._label(engine, inducts)
        return replace(stopped, proof=joined(claim, steps), method=method)

    def _covered_by(self, engine: str) -> Lengths:
        return self._done.get((engine, False), NO_N) | self._done.get((engine, True), NO_N)

    def _broken(self, broken: BrokenInduction) -> Standing:
        if not (isinstance(self.claim, Plays) and self.named):
            raise InternalError("only a strategy's induction can fail")
        play = failed_round(self.claim, broken, self.named, self.invariants)
        return Standing(reason=play.reason, failed_induction=play)

    def _every_length(self, claim: Plays | Fact) -> Standing:
        early = self._bounded(small(claim, FIRST_LOOK_CELLS), SAT, None)
        if early.refuted:
            return early
        method, stopped = AUTOMATA, Standing()
        try:
            failing = failing_lengths(claim, self.hints)
        except OutOfReach as limit:
            failing, stopped = claim.lengths, Standing(reason=str(limit))
        few = failing <= small(claim, UNROLLED_WIN_CELLS)
        if not stopped.reason and not few and isinstance(claim, Plays) and claim.within is None:
            inferred = infer_invariants(claim, self.hints)
            if inferred is not None:
                self._adopt([Invariant("that was inferred", assertion) for assertion in inferred])
                method = "automata, with an inferred invariant"
                failing = failing_lengths(claim, self.hints)
        proved = claim.lengths - failing
        if proved:
            self.log.confirm(AUTOMATA, proved)
        if not failing:
            self._inductive = True
            return Standing(self._step(AUTOMATA, proved), method)
        # A real play, if there is one, says more than a failed induction.
        first = next(iter(failing))
        rest = self._bounded(self._left_to_sat(failing), SAT, None)
        if rest.refuted:
            return rest
        proof = joined(claim, [self._step(AUTOMATA, proved) if proved else None, rest.proof])
        if claim.lengths.finite:
            stopped = rest
        elif short := self._short_refutation(failing - rest.covered):
            return short
        elif failing - rest.covered and not stopped.reason:
            found = failure_at(claim, self.hints, first)
            if found is None:
                raise InternalError("the automata lost a failing board")
            if isinstance(found, Witness):
                return self._refuted(found, AUTOMATA)
            stopped = self._broken(found)
        return replace(stopped, proof=proof, method=" and ".join([method] * bool(proved) + [rest.method]))

    def _short_refutation(self, open_lengths: Lengths) -> Standing | None:
        """Where whole games are too slow to unroll, a strategy may still fail within a few moves."""
        claim, passed = self.claim, NO_N
        if not isinstance(claim, Plays):
            return None
        for n in open_lengths & default_lengths(claim, self.effort):
            found = decide(Problem.of(claim, n, Hints(), False), SatSolver, SHORT_PLAY + 1)
            if isinstance(found, Witness):
                if passed:
                    self.log.warnings.append(
                        f"for {passed}, only plays of up to {SHORT_PLAY} moves were tried"
                    )
                return self._refuted(found, self._label(SAT, False))
            passed |= Lengths.of([n])
        return None

    def _left_to_sat(self, failing: Lengths) -> Lengths:
        """All that a bounded claim still needs; of an unbounded one, what can be done in good time."""
        claim = self.claim
        if claim.lengths.finite:
            return failing
        early = Lengths.of([next(iter(failing))])
        if _wins(claim) and isinstance(claim, Plays) and claim.within is None and not self._inductive:
            return failing & small(claim, UNROLLED_WIN_CELLS)
        near = default_lengths(claim, self.effort) | (failing if failing.finite else early)
        return failing & near & small(claim, MAX_FALLBACK_CELLS)

    def _symbolic(self, claim: Fact) -> Standing:
        from sosproof.engines.symbolic import failing_length

        try:
            n = failing_length(claim, self.hints)
        except OutOfReach as limit:
            bounded = self._bounded(default_lengths(claim, self.effort), SMT, False)
            return bounded if bounded.refuted else replace(bounded, reason=f"with n symbolic, {limit}")
        if n is None:
            self.log.confirm("z3, n symbolic", claim.lengths)
            return Standing(self._step(Z3_ALONE, claim.lengths), "z3 alone, n symbolic")
        smallest = self._bounded(small(claim, n * claim.game.rows), SMT, False)
        if not smallest.refuted and not smallest.reason:
            raise InternalError(f"z3 refutes the fact at n = {n} with n symbolic, but not with n fixed")
        return smallest

    def _vacuous(self, lengths: Lengths) -> bool:
        claim = self.claim
        premise = None if isinstance(claim, Example) else claim.trees()[0]
        if premise is None or premise == TRUE:
            return False
        none = Fact(
            claim.game, lengths, premise if isinstance(claim, Fact) else ("and", premise, UNFINISHED), FALSE
        )
        check = FixedCheck(none, Hints())
        if any(check.at(n, SAT) for n in (lengths if lengths.finite else default_lengths(none, self.effort))):
            return False
        return lengths.finite or not failing_lengths(none, Hints())

    def _cross_check(self, standing: Standing) -> None:
        """Each other engine must give the same verdict on small boards, and so must minimax."""
        claim, cells, play = self.claim, self.effort.cross_check_cells, standing.counterexample
        if play:
            tiny = play.n * claim.game.rows <= cells and isinstance(claim, Plays | Fact)
            for engine in (SAT, SMT, EXPLICIT) if tiny else ():
                found = FixedCheck(claim, Hints()).at(play.n, engine)
                if not isinstance(found, Witness) or len(found.moves) != len(play.moves):
                    raise InternalError(
                        f"{_NAMES[engine]} finds {found}, but another engine finds {play.moves}"
                    )
                self.log.confirm(f"refuted by {_NAMES[engine]}", Lengths.of([play.n]))
            return
        known, effort = claim.on(standing.covered), self.effort
        trees = [*claim.trees(), *(invariant.formula for invariant in self.hints.invariants)]
        if costly := mentions("after", *trees) or mentions("automaton", *trees):
            effort = Effort(COSTLY_CELLS, COSTLY_CELLS, min(cells, COSTLY_CELLS))
        if cells and isinstance(claim, Plays | Fact):
            smallest = NO_N if costly else small(known, effort.cells) & _first(known)
            self._agree(small(known, default_cells(known, effort)), SAT)
            self._agree(small(known, effort.cross_check_cells) or smallest, SMT)
            confirm_implied_value(known, cells, self.log)
            if isinstance(known, Fact) and not known.lengths.finite:
                self._agree_symbolically(known)
        if isinstance(claim, Plays) or cells:
            # A claim with a premise makes explicit search list every board.
            reach = min(cells, MAX_POSITION_CELLS) if claim.trees()[0] else effort.cross_check_cells
            for n in small(known, reach or FIRST_LOOK_CELLS):
                if self.fixed.trace.states < CROSS_CHECK_STATES:
                    self._agree(Lengths.of([n]), EXPLICIT)
        self._warn_of_idle_rules()

    def _agree(self, lengths: Lengths, engine: str) -> None:
        other = self._bounded(lengths, engine, None)
        if other.counterexample:
            raise InternalError(
                f"the engines disagree: only {other.method} finds {other.counterexample.to_json()}"
            )

    def _agree_symbolically(self, claim: Fact) -> None:
        from sosproof.engines.symbolic import failing_length

        try:
            n = failing_length(claim, self.hints, effort=200_000)
        except OutOfReach:
            return
        if n is not None:
            raise InternalError(
                f"the engines disagree: only z3, with n symbolic, refutes the fact at n = {n}"
            )
        self.log.confirm("z3, n symbolic", claim.lengths)

    def _warn_of_idle_rules(self) -> None:
        claim, named = self.claim, self.named
        # A claim about part of a strategy's work says nothing of its other rules.
        if not (named and isinstance(claim, Plays)) or claim.start or claim.until or claim.keeps:
            return
        searched = self._covered_by(EXPLICIT)
        seats = {goal.seat for goal in claim.goals if goal.lengths & searched}
        if not searched or any(goal.seat not in seats for goal in named.goals):
            return
        used = {named.labels[rule].place for rule in self.fixed.trace.fired if rule is not None}
        idle = {label.place: label for label in named.labels if label.place not in used}
        self.log.warnings += [f"the rule {label} never fires for {searched}" for label in idle.values()]


def _first(claim: FormulaClaim) -> Lengths:
    return Lengths.of([next(iter(claim.lengths))])
