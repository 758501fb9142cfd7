"""Proves theorems in worker processes, each after the lemmas that it uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from sosproof.kernel.model.derivation import Derivation
from sosproof.kernel.model.words import Verdict
from sosproof.language.model import Theorem
from sosproof.results import Result
from sosproof.runtime.errors import InternalError, Invalid
from sosproof.runtime.workers import Ended, Reporting, Workers

from .attempt import Effort
from .cache.results import Cache
from .jobs import CrossChecking, Job, News, Proving, Stored, work
from .packing import all_steps, pack, unpack
from .todo import granted, waiting
from .verdicts import blank


class Faulty(InternalError):
    """Some claims met a fault of sosproof's own. `results` has them as unknown, beside all the others."""

    def __init__(self, faults: Sequence[str], results: list[Result]) -> None:
        super().__init__("\n".join(faults))
        self.results = results


def with_lemmas(theorems: Iterable[Theorem]) -> list[Theorem]:
    """The theorems and all that they use, each after its lemmas."""
    ordered: dict[Theorem, None] = {}
    waiting = list(theorems)[::-1]
    while waiting:
        missing = [lemma for lemma in waiting[-1].uses if lemma not in ordered]
        waiting += missing[::-1]
        if not missing:
            ordered[waiting.pop()] = None
    places: dict[str, Theorem] = {}
    for theorem in ordered:
        if places.setdefault(theorem.id.lower(), theorem) is not theorem:
            other = places[theorem.id.lower()].place
            raise Invalid(f"{theorem.place}: the claim at {other} is called '{theorem.name}' too")
    return list(ordered)


def prove_all(
    theorems: Sequence[Theorem],
    effort: Effort,
    timeout: float | None = None,
    certificate_of: Callable[[Theorem], Path | None] = lambda _: None,
    finished: Callable[[Result, int, int], None] = lambda *_: None,
    cache: Cache | None = None,
) -> list[Result]:
    """One result for each theorem and each lemma used. `finished` hears of each verdict, with the count."""
    # A worker is kept, since claims share most of their formulas, and certificates their lemmas.
    with Workers(Reporting(work), timeout, reuse=True, makes_room=True) as workers:
        run = _Run(with_lemmas(theorems), workers, effort, certificate_of, finished, cache)
        for job, event in workers.events():
            run.hear(job, event)
    results = list(run.results.values())
    if run.faults:
        raise Faulty(run.faults, results)
    return results


class _Run:
    """Proofs go before cross-checks, so that a time limit costs the latter first."""

    def __init__(
        self,
        theorems: list[Theorem],
        workers: Workers[Job, News],
        effort: Effort,
        certificate_of: Callable[[Theorem], Path | None],
        finished: Callable[[Result, int, int], None],
        cache: Cache | None,
    ) -> None:
        self.workers, self.effort, self.cache = workers, effort, cache
        self.theorems = {theorem.id: theorem for theorem in theorems}
        self._lasting: set[str] = set()  # the claims whose results no limit has cut short
        self.certificate_of, self.finished = certificate_of, finished
        self.results = {theorem.id: blank(theorem) for theorem in theorems}
        self.faults: list[str] = []
        self._done: set[str] = set()
        self._gaps: dict[str, list[str]] = {}  # of a claim that was not tried, the lemmas that are to blame
        self._granted: dict[str, Derivation] = {}  # the claims that wait for a todo
        self._cross_checks: dict[str, CrossChecking] = {}
        self._users: dict[str, list[Theorem]] = {theorem.id: [] for theorem in theorems}
        for theorem in theorems:
            for lemma in dict.fromkeys(theorem.uses):
                self._users[lemma.id].append(theorem)
        self._start([theorem for theorem in theorems if not theorem.uses], urgent=False)

    def _lemmas(self, result: Result) -> list[Derivation]:
        proofs = (self.results[name].proof or self._granted.get(name) for name in result.uses)
        return [proof for proof in proofs if proof]

    def _start(self, ready: list[Theorem], urgent: bool) -> None:
        while ready:
            theorem = ready.pop(0)
            result = self.results[theorem.id]
            if gaps := self._gaps_under(result):
                self._gaps[result.id] = gaps
                ready += self._finish(
                    replace(result, reason="it uses what is not proved: " + "; ".join(gaps))
                )
                continue
            result = self.results[theorem.id] = waiting(result, self._used_by(result))
            stored = self.cache.load(theorem, self._used_by(result)) if self.cache else None
            if stored is None or (stored.proof and self.certificate_of(theorem)):
                self._submit(theorem, stored, urgent)
            else:
                ready += self._finish(stored)

    def _submit(self, theorem: Theorem, stored: Result | None, urgent: bool) -> None:
        if self.effort.cross_checks:
            import_module("sosproof.engines.smt.solver")  # once here, and not again in each forked worker
        result = self.results[theorem.id]
        lemmas, earlier = self._lemmas(result), None
        if stored is not None and stored.proof:
            earlier = Stored(replace(stored, proof=None), pack([stored.proof], all_steps(lemmas)))
        alone = replace(theorem, uses=(), block=None)  # a block leads to all the blocks of its lemmas
        job = Proving(result, alone, pack(lemmas), self.effort, self.certificate_of(theorem), earlier)
        self.workers.submit(job, urgent)

    def _used_by(self, result: Result) -> list[Result]:
        return [self.results[name] for name in result.uses]

    def _store(self, name: str) -> None:
        """For a claim whose work is all done."""
        if self.cache and name in self._lasting:
            result = self.results[name]
            self.cache.store(self.theorems[name], self._used_by(result), result)

    def _gaps_under(self, result: Result) -> list[str]:
        """A chain of lemmas names the cause, and not each link."""
        unproved = [lemma for lemma in self._used_by(result) if not (lemma or lemma.id in self._granted)]
        return list(
            dict.fromkeys(gap for lemma in unproved for gap in self._gaps.get(lemma.id, [_gap(lemma)]))
        )

    def _finish(self, result: Result) -> list[Theorem]:
        """The theorems that were waiting for this one alone."""
        self.results[result.id] = result
        self._done.add(result.id)
        if result.todo:
            self._granted[result.id] = granted(self.theorems[result.id].claim)
        self.finished(result, len(self._done), len(self.results))
        return [user for user in self._users[result.id] if self._done.issuperset(self.results[user.id].uses)]

    def hear(self, job: Job, event: News | Ended) -> None:
        name = job.result.id
        result = self.results[name]
        if isinstance(event, Ended):
            self._ended(job, replace(result, seconds=result.seconds + event.seconds), event.stopped)
        elif event.fault:
            self.faults.append(event.fault)
            self._cross_checks.pop(name, None)
            self._lasting.discard(name)
            self.results[name] = _withdrawn(result, event.fault)
        elif isinstance(job, CrossChecking):
            self.results[name] = replace(event.result, proof=result.proof, seconds=result.seconds)
        else:
            proof = unpack(event.proof, all_steps(self._lemmas(result)))[0] if event.proof else None
            self.results[name] = replace(event.result, proof=proof)
            if event.is_lasting:
                self._lasting.add(name)
            if event.cross_checking:
                self._cross_checks[name] = event.cross_checking

    def _ended(self, job: Job, result: Result, stopped: str | None) -> None:
        if stopped:
            self._lasting.discard(result.id)
        if isinstance(job, CrossChecking):
            unfinished = [f"further cross-checks: {stopped}"] if stopped else []
            self.results[result.id] = replace(result, checks=(*result.checks, *unfinished))
            self._store(result.id)
            return
        if result.verdict == Verdict.UNKNOWN:
            result = replace(result, reason="; ".join(filter(None, [stopped, result.reason])))
        self._start(self._finish(result), urgent=True)
        if cross_checking := self._cross_checks.pop(result.id, None):
            self.workers.submit(cross_checking)
        else:
            self._store(result.id)


def _gap(lemma: Result) -> str:
    gap = f"{lemma.id} is {lemma.verdict}"
    return f"{gap} ({lemma.reason})" if lemma.reason else gap


def _withdrawn(result: Result, fault: str) -> Result:
    return replace(
        result,
        verdict=Verdict.UNKNOWN,
        scope="no n",
        covered="no n",
        reason=f"internal error: {fault.strip().splitlines()[-1]}",
        counterexample=None,
        certificate=None,
        rests_on="",
        trusted=(),
    )
