"""The evidence that a proof may still lack for the kernel."""

from __future__ import annotations

from dataclasses import replace

from sosproof.engines.sat.guided import refute_problem
from sosproof.kernel.formulas.problems import Problem
from sosproof.kernel.formulas.rules.symbolic import ByClauses
from sosproof.kernel.model.derivation import Derivation, steps
from sosproof.runtime.errors import InternalError


def with_evidence(proof: Derivation) -> Derivation:
    """The proof with its LRAT refutations, which only the kernel needs."""
    completed: dict[Derivation, Derivation] = {}
    for step in steps(proof):
        evidence = step.evidence
        if isinstance(evidence, ByClauses) and not evidence.refutations:
            evidence = replace(evidence, refutations=_refutations(step, evidence))
        premises = tuple(completed[premise] for premise in step.premises)
        unchanged = evidence is step.evidence and premises == step.premises
        completed[step] = step if unchanged else replace(step, evidence=evidence, premises=premises)
    return completed[proof]


def _refutations(step: Derivation, evidence: ByClauses) -> tuple[str, ...]:
    (claim, hints), refutations = evidence.task(step), []
    for n in claim.lengths:
        refutation = refute_problem(Problem.of(claim, n, hints, evidence.induction))
        if refutation is None:
            raise InternalError("the engines disagree: an obligation that was shown to hold is satisfiable")
        refutations.append(refutation)
    return tuple(refutations)
