"""Completes a proof with the LRAT refutations that only its certificate needs."""

from __future__ import annotations

from dataclasses import replace

from sosproof.engines.lrat import refute
from sosproof.errors import InternalError
from sosproof.kernel.certificate import steps
from sosproof.kernel.core.claims import Proof
from sosproof.kernel.logic.checks import symbolic
from sosproof.kernel.logic.problems import Problem

from .unbounded_proof import Z3_ALONE


def rests_on_z3(proof: Proof) -> bool:
    return any(step.rule == Z3_ALONE for step in steps(proof))


def with_evidence(proof: Proof) -> Proof:
    completed: dict[Proof, Proof] = {}
    for step in steps(proof):
        evidence = step.evidence
        if step.rule == "lrat" and "lrat" not in evidence:
            claim, hints = symbolic(step)
            refutations = [
                refute(Problem.of(claim, n, hints, evidence["induction"]).cnf()) for n in claim.lengths
            ]
            if None in refutations:
                raise InternalError("an obligation that was shown to hold is satisfiable")
            evidence = {**evidence, "lrat": refutations}
        completed[step] = replace(
            step, evidence=evidence, premises=tuple(completed[p] for p in step.premises)
        )
    return completed[proof]
