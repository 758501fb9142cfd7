"""Proves one theorem from its methods and the lemmas that it uses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from sosproof.engines.fixed import EXPLICIT, SAT, SMT
from sosproof.errors import Invalid, OutOfReach
from sosproof.kernel.core.claims import (
    Blocks,
    Claim,
    Equal,
    Family,
    Outcomes,
    Proof,
    SecondSuffices,
    Symmetric,
)
from sosproof.kernel.core.game import DRAW, OUTCOMES, SECOND
from sosproof.kernel.core.lengths import ALL_N, NO_N, Lengths
from sosproof.kernel.core.theorems import possible_after
from sosproof.kernel.logic.checks import NO_TARGET, covering_fact, guaranteed
from sosproof.kernel.logic.claims import (
    HAS_A_MOVE,
    MOVER,
    NEVER_LOSES,
    WAITER,
    WINS,
    Fact,
    FormulaClaim,
    Goal,
    Plays,
    Values,
)
from sosproof.language.model import NamedStrategy, Theorem
from sosproof.language.theorems import claim_of_goals
from sosproof.search.compose import (
    by_blocking,
    by_cases,
    by_lemma_6,
    by_symmetry,
    by_targets,
    combined,
    for_image,
)
from sosproof.search.graphs import prove_outcome

from .attempt import Effort, Log, Standing, accepted, joined, objection, single, small
from .bounds import SEARCH_CELLS, shortest_members
from .cross_checks import agrees, confirm_implied_value
from .formula_claims import AUTOMATA, FormulaProof, default_lengths
from .plays import best_play

MAX_TARGETS = 2100
SEARCH_DEPTH = 7  # on a growing board
_ENGINES = {"search": EXPLICIT, "unrolling": SAT, "smt": SMT, "automata": AUTOMATA}


@dataclass
class TheoremProof:
    theorem: Theorem
    lemmas: dict[str, Proof]
    effort: Effort
    log: Log

    def __post_init__(self) -> None:
        self.methods = self.theorem.methods
        self.depth = self.theorem.bound or SEARCH_DEPTH if single(self.theorem.claim).game.grows else None

    def prove(self, claim: Claim | Family) -> Standing:
        if "todo" in self.methods:
            return Standing(reason=f"the proof is marked todo; open: {str(claim).splitlines()[0]}")
        if isinstance(claim, Family):
            return self._family(claim)
        if isinstance(claim, Outcomes):
            standing = self._outcomes(claim)
        elif isinstance(claim, Symmetric | SecondSuffices):
            standing = self._by_rule(claim)
        elif isinstance(claim, Equal):
            standing = self._equal(claim)
        elif isinstance(claim, Blocks):
            standing = self._blocks(claim)
        elif isinstance(claim, Values) and (self.theorem.strategies or self.theorem.uses):
            standing = self._values(claim)
        elif isinstance(claim, FormulaClaim):
            return self._formula_claim(claim, next(iter(self.theorem.strategies), None))
        if standing.proof and standing.proof.holds and self.effort.cross_check_cells:
            confirm_implied_value(single(standing.proof.claim), self.effort.cross_check_cells, self.log)
        return standing

    def _cited(self, kind: type, like: Claim) -> list[Proof]:
        """The lemmas of a kind, with those about many targets taken at this claim's target."""
        found = []
        for lemma in self.lemmas.values():
            if isinstance(lemma.claim, Family) and len(like.game.targets) == 1:
                member = Proof(
                    lemma.claim.claim.about(like.game.targets[0]), True, "instance", None, (lemma,)
                )
                lemma = lemma if objection(member) else member
            found += [lemma] * isinstance(lemma.claim, kind)
        return found

    def _formula_claim(
        self, claim: FormulaClaim, named: NamedStrategy | None, inner: bool = False
    ) -> Standing:
        facts = [fact for fact in self._cited(Fact, claim) if single(fact.claim).game == claim.game]
        lengths = claim.lengths
        for fact in facts:
            lengths &= single(fact.claim).lengths
        gap = f"a lemma that it uses does not cover {claim.lengths - lengths}" * (lengths != claim.lengths)
        if not lengths:
            return Standing(reason=gap)
        # In a proof about values, `search` means minimax.
        engine = next(
            (_ENGINES[m] for m in self.methods if m in _ENGINES and not (inner and m == "search")), None
        )
        induction = True if "induction" in self.methods else False if "unrolling" in self.methods else None
        if isinstance(claim, Values) and not lengths.finite:
            lengths, gap = (
                default_lengths(claim.on(lengths), self.effort, EXPLICIT),
                "a value for every n needs 'by strategy' or 'by cases'",
            )
        elif not isinstance(claim, Plays | Fact) and not lengths.finite:
            lengths, gap = default_lengths(claim.on(lengths), self.effort), "an example needs a bound on n"
        invariants = named.invariants + self.theorem.invariants if named else ()
        standing = FormulaProof(claim.on(lengths), self.effort, self.log, named, invariants, facts).run(
            engine, induction
        )
        if standing.proof and standing.refuted and lengths != claim.lengths:
            return replace(standing, proof=accepted(by_cases(claim, [standing.proof], holds=False)))
        return replace(standing, reason=standing.reason or gap)

    def _strategy(self, claim: Plays, named: NamedStrategy) -> Standing:
        """A failed strategy leaves the value open."""
        standing = self._formula_claim(claim, named, inner=True)
        if play := standing.counterexample:
            return Standing(
                reason=f"the strategy {named.name} fails at n = {play.n} after {' '.join(play.moves)}: {play.reason}"
            )
        return replace(standing, method=f"strategy by {standing.method}")

    def _blocks(self, claim: Blocks) -> Standing:
        for named in self.theorem.strategies[:1]:
            goal = Goal(SECOND, HAS_A_MOVE, ALL_N)
            standing = self._strategy(
                Plays(claim.game, claim.lengths, named.strategy, (goal,), keeps=(NO_TARGET,)), named
            )
            step = standing.proof and Proof(
                claim.on(standing.covered), True, "strategy", 0, (standing.proof,)
            )
            return (
                Standing(reason=problem)
                if step and (problem := objection(step))
                else replace(standing, proof=step)
            )
        return Standing(reason="name the strategy that blocks, as in 'by strategy NAME'")

    def _values(self, claim: Values) -> Standing:
        cases = [case for case in self._cited(Values, claim) if single(case.claim).game == claim.game]
        standing = Standing(method="cases")
        for named in self.theorem.strategies:
            for goal in _goals_securing(claim.outcomes):
                plays = Plays(claim.game, claim.lengths, named.strategy, (goal,), start=claim.premise)
                standing = self._strategy(plays, named)
                if standing.proof:
                    secured = Values(claim.game, standing.covered, claim.premise, guaranteed(plays, goal))
                    cases.append(accepted(Proof(secured, True, "strategy", 0, (standing.proof,))))
        covered = self._cover(claim, cases) if cases else standing
        if covered.proof:
            return replace(standing, proof=covered.proof, reason=standing.reason or covered.reason)
        searched = FormulaProof(
            claim.on(default_lengths(claim, Effort(cells=7), EXPLICIT)), self.effort, Log()
        ).run(EXPLICIT)
        if searched.proof and searched.refuted:
            return replace(searched, proof=accepted(by_cases(claim, [searched.proof], holds=False)))
        return replace(
            standing,
            proof=None,
            reason=standing.reason or covered.reason or "no strategy or lemma settles this value",
        )

    def _cover(self, claim: Values, cases: list[Proof]) -> Standing:
        lengths = claim.lengths
        for case in cases:
            lengths &= single(case.claim).lengths
        if not lengths:
            return Standing(reason="the lemmas have no n in common with the claim")
        claim = claim.on(lengths)
        if same := [case for case in cases if case.claim == claim]:
            return Standing(same[0])
        fact = covering_fact(claim, [case.claim for case in cases if isinstance(case.claim, Values)])
        standing = FormulaProof(fact, replace(self.effort, cross_check_cells=0), Log()).run(None)
        if standing.counterexample or not standing.proof:
            board = standing.counterexample and standing.counterexample.start
            return Standing(
                reason=f"the lemmas do not settle the position {board}" if board else standing.reason
            )
        step = Proof(claim.on(standing.covered), True, "cover", None, (standing.proof, *cases))
        return replace(standing, proof=accepted(step))

    def _secured(self, proof: Proof, reasons: list[str]) -> Iterator[Proof]:
        """The outcomes that a proved strategy secures, one for each goal."""
        plays = proof.claim
        for index, goal in enumerate(plays.goals) if isinstance(plays, Plays) and not plays.start else ():
            premises, lengths = [proof], goal.lengths & single(plays).lengths
            if not lengths or goal.aim == HAS_A_MOVE or not isinstance(plays, Plays):
                continue
            if plays.until is not None:
                reached = Values(
                    plays.game, lengths, plays.until, (WAITER,) if goal.aim == WINS else (DRAW, WAITER)
                )
                rest = self._cover(
                    reached, [c for c in self._cited(Values, plays) if single(c.claim).game == plays.game]
                )
                reasons.append(rest.reason)
                if not rest.proof:
                    continue
                premises, lengths = [proof, rest.proof], rest.covered
            claim = Outcomes.of(plays.game, lengths, *guaranteed(plays, goal))
            yield accepted(Proof(claim, True, "strategy", index, tuple(premises)))

    def _premises(self, claim: Outcomes, used: list[str], reasons: list[str]) -> tuple[list[Proof], Standing]:
        game, premises, last = claim.game, list[Proof](), Standing()
        strategies = [proof for proof in self._cited(Plays, claim) if single(proof.claim).game == game]
        used += ["strategy"] * bool(strategies)
        # Lemma 6 reads the premise one cell earlier.
        needed = claim.lengths | Lengths.where(
            lambda n: n + 1 in claim.lengths, len(claim.lengths.head), len(claim.lengths.cycle)
        )
        for named in self.theorem.strategies:
            plays = claim_of_goals(named, game, named.goals)
            if lengths := plays.lengths & (needed if "lemma 6" in self.methods else claim.lengths):
                last = self._strategy(plays.on(lengths), named)
                strategies += [last.proof] if last.proof else []
                used.append(last.method)
                reasons.append(last.reason)
        premises += [step for proof in strategies for step in self._secured(proof, reasons)]
        for lemma in self._cited(Outcomes, claim) + self._cited(Blocks, claim):
            blocks = isinstance(lemma.claim, Blocks)
            step = by_blocking(game, lemma) if blocks else for_image(game, lemma)
            if step is lemma or not objection(step):
                premises.append(step)
                used.append(
                    "cases" if step is lemma else "rule: blockable factor" if blocks else "rule: symmetry"
                )
        if "lemma 6" in self.methods and premises:
            try:
                step = by_lemma_6(accepted(combined(premises)))
                problem = objection(step) or "".join(
                    map(objection, step.premises if step.rule == "symmetry" else ())
                )
            except Invalid as error:
                problem = str(error)
            reasons.append(problem)
            premises += [] if problem else [step]
            used.append("rule: Lemma 6")
        return premises, last

    def _outcomes(self, claim: Outcomes) -> Standing:
        used, reasons = list[str](), list[str]()
        premises, last = self._premises(claim, used, reasons)
        unsettled, contradicted = _open(claim, premises)
        searching = "search" in self.methods or not (self.methods or self.theorem.uses)
        reach = (
            unsettled
            if searching and unsettled.finite
            else unsettled & small(claim, SEARCH_CELLS if searching else 10)
        )
        for n in reach:
            if contradicted and n > next(iter(contradicted)):
                break
            try:
                if searching or agrees(claim, n, self.depth) is False:
                    premises.append(prove_outcome(claim.game, n, self.depth))
                    self.log.confirm("minimax", Lengths.of([n]))
                    used.append("minimax")
            except OutOfReach as limit:
                reasons.append(str(limit))
                break
            unsettled, contradicted = _open(claim, premises)
        method = ", ".join(dict.fromkeys(filter(None, used)))
        if contradicted:
            n = next(iter(contradicted))
            deciding = [premise for premise in premises if n in single(premise.claim).lengths]
            play = best_play(claim.game, n, self.depth) if n * claim.game.rows <= 16 else None
            refutation = by_cases(claim.on(Lengths.of([n])), deciding, holds=False)
            return Standing(
                accepted(by_cases(claim, [accepted(refutation)], holds=False)), method, counterexample=play
            )
        settled = claim.lengths - unsettled
        reason = (
            "; ".join([f"open for {unsettled}", *dict.fromkeys(filter(None, reasons))]) if unsettled else ""
        )
        proof = accepted(by_cases(claim.on(settled), premises)) if settled else None
        return Standing(proof, method, reason, failed_induction=last.failed_induction if unsettled else None)

    def _by_rule(self, claim: Claim | Family) -> Standing:
        """One step of the kernel, with no engine."""
        if isinstance(single(claim), Symmetric):
            step, method = by_symmetry(claim), "rule: symmetry"
        elif isinstance(single(claim), SecondSuffices):
            step, method = Proof(claim, True, "lemma-6"), "rule: Lemma 6"
        else:
            step, method = (
                Proof(claim, True, "targets", None, tuple(self.lemmas.values())),
                "rule: blockable factor, rule: Lemma 6",
            )
        return Standing(reason=problem) if (problem := objection(step)) else Standing(step, method)

    def _equal(self, claim: Equal) -> Standing:
        problem = objection(by_symmetry(claim))
        if not problem and "search" not in self.methods:
            return Standing(by_symmetry(claim), "rule: symmetry")
        games = claim.game, claim.other
        premises = [lemma for lemma in self._cited(Outcomes, claim) if single(lemma.claim).game in games]
        if premises and not objection(by_cases(claim, premises)):
            return Standing(by_cases(claim, premises), "cases")
        searched = claim.lengths if claim.lengths.finite else small(claim, SEARCH_CELLS)
        parts = []
        for n in searched:
            values = [prove_outcome(game, n, self.depth) for game in games]
            self.log.confirm("minimax", Lengths.of([n]))
            if not agrees(claim, n, self.depth):
                one, other = (best_play(game, n, self.depth) for game in games)
                play = replace(one, reason=f"{other.reason.partition(';')[0]}, but {one.reason}")
                return Standing(
                    accepted(by_cases(claim, values, holds=False)), "minimax", counterexample=play
                )
            parts.append(accepted(by_cases(claim.on(Lengths.of([n])), values)))
        return Standing(joined(claim, parts), "minimax", problem * (searched != claim.lengths))

    def _family(self, family: Family) -> Standing:
        claim, reason = family.claim, ""
        from_lemmas = isinstance(claim, Outcomes) and self.lemmas and not self.theorem.strategies
        if from_lemmas or isinstance(claim, Symmetric | SecondSuffices):
            standing = self._by_rule(family)
            reason = standing.reason
            if standing.proof:
                for word in family.targets.words(max(family.targets.least + 1, 3)):
                    confirm_implied_value(claim.about(word), min(self.effort.cross_check_cells, 8), self.log)
                return standing
        few = shortest_members(family)
        words = list(islice(few.targets.words(few.targets.longest or 0), MAX_TARGETS + 1))
        if len(words) > MAX_TARGETS:
            return Standing(reason=f"a claim can be checked for at most {MAX_TARGETS} targets one by one")
        members, standing = [], Standing()
        for word in words:
            # One member is cross-checked in full; for the others that would only repeat the same code.
            prover = (
                self
                if not members
                else replace(self, effort=replace(self.effort, cross_check_cells=0), log=Log())
            )
            standing = prover.prove(claim.about(word))
            if standing.proof and standing.refuted:
                return replace(standing, proof=accepted(by_targets(family, [standing.proof], holds=False)))
            if not standing.proof or standing.covered != claim.lengths:
                return replace(standing, proof=None, reason=f"for the target {word}: {standing.reason}")
            members.append(standing.proof)
        endless = (reason or "the targets are checked one by one, and there is no end to them") * (
            few != family
        )
        return replace(standing, proof=accepted(by_targets(few, members)), reason=endless)


def _goals_securing(outcomes: tuple[str, ...]) -> list[Goal]:
    if outcomes == (DRAW,):
        return [Goal(seat, NEVER_LOSES, ALL_N) for seat in (MOVER, WAITER)]
    return (
        [Goal(outcomes[-1], NEVER_LOSES if DRAW in outcomes else WINS, ALL_N)]
        if outcomes != (MOVER, WAITER)
        else []
    )


def _open(claim: Outcomes, premises: Iterable[Proof]) -> tuple[Lengths, Lengths]:
    """The claim's n that the premises do not confirm, and those at which they contradict it."""
    possible = possible_after(premise.claim for premise in premises if isinstance(premise.claim, Outcomes))
    unsettled, fitting = NO_N, NO_N
    for outcome in OUTCOMES:
        unsettled |= possible[outcome] - claim.allowing(outcome)
        fitting |= possible[outcome] & claim.allowing(outcome)
    return unsettled, claim.lengths - fitting
