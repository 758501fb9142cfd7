"""The work on one theorem, inside a worker process: first its verdict, and later its cross-checks."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sosproof.automata import gears
from sosproof.kernel.formulas.turns import forget_formulas
from sosproof.kernel.model.claims import Claim
from sosproof.kernel.model.derivation import Derivation, steps
from sosproof.kernel.model.lengths import Lengths
from sosproof.kernel.values.cases import alike
from sosproof.language.model import Theorem
from sosproof.results import Result
from sosproof.runtime.errors import InternalError, Invalid, OutOfReach

from .attempt import Check, Effort, Log, Standing, widened
from .commentary import Commentary
from .context import Context
from .packing import Packed, all_steps, pack, unpack
from .theorem import prove_claim
from .todo import GRANTED_DOUBT, has_gap, sketched
from .vacuity import warn_of_impossible_conditions
from .verdicts import by_the_kernel, on_the_engines_word, proposed, so_far


class News(NamedTuple):
    """The result that stands if the worker is stopped now. Its proof travels beside it."""

    result: Result
    proof: Packed | None = None
    cross_checking: CrossChecking | None = None  # what is left to do
    fault: str = ""  # of sosproof's own
    is_lasting: bool = False  # another run would find the same, whatever its limits


Report = Callable[[News], None]


class Stored(NamedTuple):
    """What an earlier run found. The kernel must check it again for a certificate."""

    result: Result
    proof: Packed


@dataclass(frozen=True, eq=False)
class Proving:
    result: Result  # still blank
    theorem: Theorem
    lemmas: Packed  # one proof for each of `result.uses`
    effort: Effort
    certificate: Path | None
    stored: Stored | None = None

    def run(self, report: Report) -> None:
        _Prover(self, report).run()


@dataclass(frozen=True, eq=False)
class CrossChecking:
    result: Result
    confirmed: dict[str, Lengths]
    checks: tuple[Check, ...]

    def run(self, report: Report) -> None:
        log = Log(checks=dict(self.confirmed))
        log.changed = lambda: report(News(self._with(log)))
        for check in self.checks:
            check(log)
            log.changed()

    def _with(self, log: Log) -> Result:
        """Beside a proof by automata, the method says how far SAT has confirmed it."""
        method = self.result.method
        by_sat = [n for label, lengths in log.checks.items() if label.startswith("SAT") for n in lengths]
        if by_sat and "automata" in method and "SAT" not in method:
            method += f"; SAT to {max(by_sat)}"
        warnings = (*self.result.warnings, *log.warnings)
        return replace(self.result, method=method, checks=log.check_lines, warnings=warnings)


Job = Proving | CrossChecking


def work(job: Job, report: Report) -> None:
    gears.begin_job()
    forget_formulas()
    try:
        job.run(report)
    except InternalError as error:
        report(News(job.result, fault=str(error)))
    except (Invalid, OutOfReach, MemoryError, RecursionError):
        raise  # the pool knows what these mean
    except Exception:
        report(News(job.result, fault=traceback.format_exc()))


class _Prover:
    def __init__(self, job: Proving, report: Report) -> None:
        self.job, self.theorem, self.report = job, job.theorem, report
        self.lemmas = unpack(job.lemmas)
        self.known = all_steps(self.lemmas)
        self.checked = all_steps(lemma for lemma in self.lemmas if not has_gap(lemma))
        self.log = Log(changed=self._report_progress, refuted=self._report_refutation)
        self._has_verdict = False

    def run(self) -> None:
        if self.job.stored:
            with suppress(InternalError):  # the kernel rejects it, so the claim is proved afresh
                return self._certify(self.job.stored)
        claim = self.theorem.claim
        try:
            standing = prove_claim(
                claim, Context(self.theorem, tuple(self.lemmas), self.job.effort, self.log)
            )
        except (OutOfReach, Invalid) as error:
            self._give_up(error)
            return None
        except InternalError as error:
            if not any(map(has_gap, self.lemmas)):
                raise
            # Not every engine assumes the lemmas, so a false one sets them against each other.
            return self._give_up(Invalid(f"a lemma that was granted must be false, since {error}"))
        try:
            standing = widened(standing, claim)
            news = self._conclude(standing)
        except OutOfReach as limit:
            return self._give_up(limit)
        return self._comment(news, standing)

    def _comment(self, news: News, standing: Standing) -> None:
        lemmas = {name: lemma.claim for name, lemma in zip(news.result.uses, self.lemmas)}
        with suppress(OutOfReach, Invalid, RecursionError):  # the verdict stands without more remarks
            for result in Commentary(self.theorem, lemmas, standing, self.log).on(news.result):
                later = news.cross_checking and replace(news.cross_checking, result=result)
                self.report(news._replace(result=result, cross_checking=later))

    def _certify(self, stored: Stored) -> None:
        (proof,) = unpack(stored.proof, self.known)
        result = by_the_kernel(stored.result, proof, self.checked, self.job.certificate)
        packed = pack([result.proof], self.known) if result.proof else None
        self.report(News(replace(result, proof=None), packed))

    def _give_up(self, cause: Exception) -> None:
        if not self._has_verdict:
            self.report(News(self._without_verdict(str(cause))))

    def _report_progress(self) -> None:
        if not (self._has_verdict or self.job.result.todo):
            self.report(News(so_far(self.job.result, self.theorem, self.log)))

    def _report_refutation(self, standing: Standing) -> None:
        if standing.proof and alike(standing.proof.claim, self.theorem.claim):
            self._conclude(widened(standing, self.theorem.claim))

    def _conclude(self, standing: Standing) -> News:
        news = self._sketched(standing) if self._waits_for_todo(standing) else self._settled(standing)
        self.report(news)
        return news

    def _waits_for_todo(self, standing: Standing) -> bool:
        """A refutation need not, unless it needs a granted lemma, or the claim itself is marked."""
        if standing.proof and standing.refuted and "todo" not in self.theorem.methods:
            return has_gap(standing.proof)
        return bool(self.job.result.todo)

    def _sketched(self, standing: Standing) -> News:
        result = self.job.result
        grants = [name for name, lemma in zip(result.uses, self.lemmas) if has_gap(lemma)]
        result = sketched(result, self.theorem.claim, standing, grants, self.log)
        if standing.proof and standing.proof.claim == self.theorem.claim and standing.proof.holds:
            result = self._with_remarks(result, standing.proof)
        return News(result, is_lasting=not self.log.limits_met)

    def _settled(self, standing: Standing) -> News:
        if self.job.result.todo:
            self.log.later.clear()  # they would find any shorter play that a false lemma has hidden
            standing = replace(standing, doubts=(*standing.doubts, GRANTED_DOUBT))
        result = proposed(replace(self.job.result, todo=(), reason=""), self.theorem, standing, self.log)
        proof = result.proof
        if proof is not None:
            if proof.holds:
                result = self._with_remarks(result, proof)
            result, self._has_verdict = self._judged(result, proof), True
        packed = pack([result.proof], self.known) if result.proof else None
        result = replace(result, proof=None)
        later = CrossChecking(result, self.log.checks, tuple(self.log.later)) if self.log.later else None
        return News(result, packed, later, is_lasting=self._has_verdict or not self.log.limits_met)

    def _with_remarks(self, result: Result, proof: Derivation) -> Result:
        claim, cited = self.theorem.claim, set(steps(proof))
        if isinstance(claim, Claim) and self.theorem.conditions:
            self.log.later.append(partial(warn_of_impossible_conditions, claim, self.theorem.conditions))
        idle = (name for name, lemma in zip(result.uses, self.lemmas) if lemma not in cited)
        return replace(
            result, warnings=(*result.warnings, *(f"the proof makes no use of {it}" for it in idle))
        )

    def _judged(self, result: Result, proof: Derivation) -> Result:
        certificate = self.job.certificate
        if not (self.job.effort.kernel or certificate) and (unchecked := on_the_engines_word(result, proof)):
            return unchecked
        if not self._has_verdict:
            reason = "no certificate was written" if certificate else "the kernel has not checked the proof"
            self.report(News(self._without_verdict(reason)))
        return by_the_kernel(result, proof, self.checked, certificate)

    def _without_verdict(self, reason: str) -> Result:
        if self.job.result.todo:  # what the engines have covered may rest on it
            return replace(self.job.result, reason=f"{self.job.result.reason}; {reason}")
        return replace(so_far(self.job.result, self.theorem, self.log), reason=reason)
