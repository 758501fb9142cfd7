"""Proves one theorem, by the kind of its claim."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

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
from sosproof.kernel.core.game import SECOND
from sosproof.kernel.core.lengths import ALL_N, Lengths
from sosproof.kernel.logic.checks import NO_TARGET
from sosproof.kernel.logic.claims import HAS_A_MOVE, FormulaClaim, Goal, Plays, Values
from sosproof.search.compose import by_symmetry, by_targets
from sosproof.search.graphs import prove_blocks

from .attempt import Standing, accepted, joined, objection, single, small
from .bounds import SEARCH_CELLS, shortest_members
from .context import Context
from .game_values import OutcomeProof, prove_equal
from .minimax_checks import confirm_implied_value
from .position_values import prove_values

MAX_TARGETS = 2100
MEMBER_CELLS = 8  # how far minimax checks the shortest members of an endless family


def prove_claim(claim: Claim | Family, context: Context) -> Standing:
    theorem = context.theorem
    if "todo" in context.methods:
        return Standing(reason=f"the proof is marked todo; open: {str(claim).splitlines()[0]}")
    if isinstance(claim, Family):
        return _family(claim, context)
    if isinstance(claim, Values) and (theorem.strategies or context.cited(Values, claim)):
        standing = prove_values(claim, context)
    elif isinstance(claim, FormulaClaim):
        return context.run_engines(claim, next(iter(theorem.strategies), None))
    elif isinstance(claim, Outcomes):
        standing = OutcomeProof(claim, context).run()
    elif isinstance(claim, Equal):
        standing = prove_equal(claim, context)
    elif isinstance(claim, Blocks):
        standing = _blocks(claim, context)
    else:
        standing = _by_rule(claim, context)
    if standing.proof and standing.proof.holds and context.effort.cross_check_cells:
        confirm_implied_value(single(standing.proof.claim), context.effort.cross_check_cells, context.log)
    return standing


def _by_rule(claim: Claim | Family, context: Context) -> Standing:
    """One step of the kernel, with no engine."""
    if isinstance(single(claim), Symmetric):
        step, method = by_symmetry(claim), "rule: symmetry"
    elif isinstance(single(claim), SecondSuffices):
        step, method = Proof(claim, True, "lemma-6"), "rule: Lemma 6"
    else:
        step = Proof(claim, True, "targets", None, context.lemmas)
        method = "rule: blockable factor, rule: Lemma 6"
    return Standing(reason=problem) if (problem := objection(step)) else Standing(step, method)


def _blocks(claim: Blocks, context: Context) -> Standing:
    if not claim.game.plain:
        return Standing(reason="blocking is shown only on an empty board of fixed size with free moves")
    if not context.theorem.strategies:
        parts, reason = list[Proof](), "for endlessly many n, this claim needs 'by strategy NAME'"
        for n in claim.lengths if claim.lengths.finite else small(claim, SEARCH_CELLS):
            part = prove_blocks(claim.game, n)
            if part is None:
                reason = f"minimax finds no way to block at n = {n}"
                break
            parts.append(accepted(part))
            context.log.confirm("minimax", Lengths.of([n]))
        return Standing(joined(claim, parts), "minimax", reason)
    named, goal = context.theorem.strategies[0], Goal(SECOND, HAS_A_MOVE, ALL_N)
    plays = Plays(claim.game, claim.lengths, named.strategy, (goal,), keeps=(NO_TARGET,))
    standing = context.run_strategy(plays, named)
    if standing.proof is None:
        return standing
    step = Proof(claim.on(standing.covered), True, "strategy", 0, (standing.proof,))
    return replace(standing, proof=accepted(step))


def _family(family: Family, context: Context) -> Standing:
    claim, reason = family.claim, "the targets are checked one by one, and there is no end to them"
    from_lemmas = isinstance(claim, Outcomes) and context.lemmas and not context.theorem.strategies
    if from_lemmas or isinstance(claim, Symmetric | SecondSuffices):
        standing = _by_rule(family, context)
        if standing.proof:
            for word in islice(family.targets.words(max(family.targets.least + 1, 3)), 64):
                cells = min(context.effort.cross_check_cells, MEMBER_CELLS)
                confirm_implied_value(claim.about(word), cells, context.log)
            return standing
        reason = standing.reason
    few = shortest_members(family)
    words = list(islice(few.targets.words(few.targets.longest or 0), MAX_TARGETS + 1))
    if len(words) > MAX_TARGETS:
        return Standing(reason=f"a claim can be checked for at most {MAX_TARGETS} targets one by one")
    members, standing = list[Proof](), Standing()
    for word in words:
        # One member is cross-checked; for the others that would only repeat the same code.
        standing = prove_claim(claim.about(word), context.quiet() if members else context)
        if standing.proof and standing.refuted:
            return replace(standing, proof=accepted(by_targets(family, [standing.proof], holds=False)))
        if standing.proof is None or standing.covered != claim.lengths:
            return replace(standing, proof=None, reason=f"for the target {word}: {standing.reason}")
        members.append(standing.proof)
    return replace(standing, proof=accepted(by_targets(few, members)), reason=reason)
