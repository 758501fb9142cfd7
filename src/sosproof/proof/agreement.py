"""Holds the engines against each other on small boards. This runs after the verdict is in.

Each engine goes as far as runtime/limits.py says. Where that covers no board of the claim, z3 and minimax try
its smallest one. A claim that uses `after` or `automaton` gets smaller boards.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sosproof.engines.each_n import Circuits, ExplicitSearch
from sosproof.engines.fixed import SAT, SMT
from sosproof.engines.protocol import Engine, Question, Refuted
from sosproof.engines.symbolic_n import SymbolicN
from sosproof.kernel.formulas.claims import Fact, FormulaClaim, Plays
from sosproof.kernel.formulas.exhaustive import Trace
from sosproof.kernel.formulas.rules.symbolic import ByAutomata
from sosproof.kernel.formulas.trees import Accepted, After, Tree, mentions, subtrees
from sosproof.kernel.formulas.turns import Hints
from sosproof.kernel.model.lengths import NO_N, Lengths
from sosproof.language.model import NamedStrategy, RuleText
from sosproof.runtime import limits
from sosproof.runtime.errors import InternalError

from .attempt import Effort, Log, small
from .minimax_checks import confirm_implied_value
from .planner import Plan
from .schedules import usual_cells


@dataclass(frozen=True)
class Settled:
    """What the cross-checks need to know of a plan that is done."""

    claim: FormulaClaim  # on the n that were proved, unless it was refuted
    hints: Hints
    by_automata: bool
    refutation: Refuted | None
    proved_by: dict[str, Lengths]  # each engine's name
    trace: Trace
    rules: tuple[RuleText, ...]  # if the claim is about all that the strategy is meant to do

    @staticmethod
    def of(plan: Plan, named: NamedStrategy | None) -> Settled:
        claim, hints = plan.question.claim, plan.question.hints
        inductions = [proof.evidence for proof in plan.proofs if isinstance(proof.evidence, ByAutomata)]
        traces = [engine.trace for engine in plan.records if isinstance(engine, ExplicitSearch)]
        return Settled(
            claim=claim if plan.refutation else claim.on(plan.proved),
            hints=Hints(inductions[-1].invariants, hints.lemmas) if inductions else hints,
            by_automata=bool(inductions),
            refutation=plan.refutation,
            proved_by={engine.name: record.proved for engine, record in plan.records.items()},
            trace=traces[0] if traces else Trace(),
            rules=named.labels if named and _is_its_whole_work(claim, named) else (),
        )


def _is_its_whole_work(claim: FormulaClaim, named: NamedStrategy) -> bool:
    if not isinstance(claim, Plays) or claim.start or claim.until or claim.keeps:
        return False
    return {goal.seat for goal in named.goals} <= {goal.seat for goal in claim.goals}


def cross_check(settled: Settled, effort: Effort, log: Log) -> None:
    """Each other engine must give the same verdict on small boards, and so must minimax."""
    if settled.refutation:
        _check_refutation(settled.claim, settled.refutation, effort, log)
        return
    claim, question = settled.claim, Question(settled.claim, settled.hints)
    for engine, lengths, seconds in _checks(settled, effort):
        plan = _confirm(question, engine, lengths - settled.proved_by.get(engine.name, NO_N), seconds, log)
        if plan.refutation:
            raise InternalError(f"the engines disagree: only {engine.name} finds {plan.refutation.witness}")
    if effort.cross_checks and isinstance(claim, Plays | Fact):
        confirm_implied_value(claim, limits.CROSS_CHECK_CELLS, log)
    if effort.cross_checks or isinstance(claim, Plays):
        _warn_of_idle_rules(settled, _search_small_boards(settled, effort, log), log)


def _confirm(question: Question, engine: Engine, lengths: Lengths, seconds: float, log: Log) -> Plan:
    def report(plan: Plan) -> None:
        for proof in plan.proofs[-1:]:
            log.confirm(engine.name if isinstance(engine, SymbolicN) else proof.method, proof.lengths)

    plan = Plan(question, report)
    if lengths and engine.supports(question):
        plan.take_turn(engine, lengths, seconds)
        if (record := plan.records[engine]).seconds_too_few:
            log.unfinished[engine.name] = f"stopped at n = {record.stopped_at}, after {seconds:g} s"
    return plan


def _checks(settled: Settled, effort: Effort) -> Iterator[tuple[Engine, Lengths, float]]:
    claim = settled.claim
    if not effort.cross_checks:
        return
    trees = _trees(settled)
    sat_cells = limits.COSTLY_CELLS if _is_costly_for_sat(trees) else usual_cells(claim)
    yield Circuits(SAT, None, settled.by_automata), small(claim, sat_cells), limits.SAT_CHECK_SECONDS
    z3_lengths = small(claim, _cells(settled))
    if not (z3_lengths or _is_costly(trees)):
        z3_lengths = small(claim, limits.SAT_CELLS) & Lengths.of([next(iter(claim.lengths))])
    yield Circuits(SMT, None, settled.by_automata), z3_lengths, limits.CHECK_SECONDS
    if SymbolicN.name not in settled.proved_by:
        yield SymbolicN(limits.Z3_CHECK_EFFORT), claim.lengths, limits.CHECK_SECONDS


def _trees(settled: Settled) -> list[Tree | None]:
    return [*settled.claim.trees(), *(invariant.formula for invariant in settled.hints.invariants)]


def _cells(settled: Settled) -> int:
    return limits.COSTLY_CELLS if _is_costly(_trees(settled)) else limits.CROSS_CHECK_CELLS


def _is_costly(trees: list[Tree | None]) -> bool:
    return mentions(After, *trees) or mentions(Accepted, *trees)


def _is_costly_for_sat(trees: list[Tree | None]) -> bool:
    """SAT copes with a look ahead of one move."""
    later = (part.body for part in subtrees(*trees) if isinstance(part, After))
    return mentions(Accepted, *trees) or mentions(After, *later)


def _search_small_boards(settled: Settled, effort: Effort, log: Log) -> Lengths:
    """All the n that explicit search has covered."""
    claim, search = settled.claim, ExplicitSearch(settled.trace)
    cells = _cells(settled) if effort.cross_checks else limits.FIRST_LOOK_CELLS
    if claim.boards is not None:  # then it must list every board
        cells = min(cells, limits.MAX_POSITION_CELLS)
    searched = settled.proved_by.get(search.name, NO_N)
    for n in small(claim, cells) - searched:
        if settled.trace.states >= limits.CROSS_CHECK_STATES:
            break
        plan = _confirm(Question(claim), search, Lengths.of([n]), limits.SEARCH_CHECK_SECONDS, log)
        if plan.refutation:
            raise InternalError(f"the engines disagree: only {search.name} finds {plan.refutation.witness}")
        if not plan.proved:
            break
        searched |= plan.proved
    return searched


def _check_refutation(claim: FormulaClaim, refutation: Refuted, effort: Effort, log: Log) -> None:
    witness, here = refutation.witness, Lengths.of([refutation.witness.n])
    if not (
        effort.cross_checks
        and isinstance(claim, Plays | Fact)
        and here <= small(claim, limits.CROSS_CHECK_CELLS)
    ):
        return
    for engine in Circuits(SAT), Circuits(SMT), ExplicitSearch():
        plan = _confirm(Question(claim), engine, here, limits.CHECK_SECONDS, log)
        found = plan.refutation and plan.refutation.witness
        if plan.proved or (found and refutation.shortest and len(found.moves) != len(witness.moves)):
            raise InternalError(f"the engines disagree: {engine.name} finds {found}, and another {witness}")
        if found:
            log.confirm(f"refuted by {engine.name}", here)


def _warn_of_idle_rules(settled: Settled, searched: Lengths, log: Log) -> None:
    claim = settled.claim
    if not (settled.rules and isinstance(claim, Plays)):
        return
    if {goal.seat for goal in claim.goals} != {goal.seat for goal in claim.goals if goal.lengths & searched}:
        return
    used = {settled.rules[rule].place for rule in settled.trace.fired if rule is not None}
    idle = {label.place: label for label in settled.rules if label.place not in used}
    log.warnings += [f"the rule {label} never fires for {searched}" for label in idle.values()]
