"""CaDiCaL's LRAT trace. This is the one use of python-sat's private parts, and so of one exact version.

Its documented `with_proof` gives DRUP, which lacks the hints that the kernel needs. It starts the tracer at
once, after which CaDiCaL refuses to change the format.
"""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, NamedTuple

from pysat.solvers import Cadical195

from sosproof.runtime.errors import InternalError, OutOfReach

Clause = Sequence[int]
Lemmas = dict[int, bytes]  # the derived clauses by the solver's numbers, each as "literals 0 hints 0"

# The clauses are expected to have no model, so none is looked for. This about halves a proof.
_FOR_SHORT_PROOFS = {"stabilize": 0, "walk": 0, "chrono": 0, "elimint": 300}
_PROBE = bytes(1 << 16)  # more than the room that is left in a file's last block


class Definition(NamedTuple):
    """A variable that the CNF lacks, for the conjunction of some older literals."""

    variable: int
    inputs: tuple[int, ...]

    def clauses(self) -> list[Clause]:
        implied = [[-self.variable, literal] for literal in self.inputs]
        return [[self.variable, *(-literal for literal in self.inputs)], *implied]


class Origin(NamedTuple):
    """Where a clause that the solver was given comes from."""

    definition: Definition | None  # None for the CNF
    place: int  # among the clauses of either, from 0


class Trace(NamedTuple):
    """What the solver derived on its way to the empty clause."""

    lemmas: Lemmas
    others: list[Origin | None]  # what has the numbers between the lemmas', in order


class TracingSolver:
    """Use through `tracing`. A no is a derived clause of the trace, if at most one literal was assumed."""

    def __init__(self, solver: Cadical195, trace: IO[bytes]) -> None:
        self._solver, self._file, self._flush = solver, trace, _start_tracing(solver, trace)
        self._others: list[Origin | None] = []

    def add(self, clause: Clause, origin: Origin) -> None:
        self._solver.add_clause(clause)
        self._others.append(origin)

    def allows(self, *literals: int) -> bool:
        answer = self._solver.solve(assumptions=literals)
        if answer is None:
            raise InternalError("the SAT solver stopped without an answer")
        if literals and not answer:
            self._others.append(None)  # the solver numbers the failed assumptions too, but never cites them
        return answer is True

    def trace(self) -> Trace:
        self._flush()
        return Trace(_read(self._file), self._others)


@contextmanager
def tracing() -> Iterator[TracingSolver]:
    try:
        with tempfile.TemporaryFile() as trace, Cadical195() as solver:
            yield TracingSolver(solver, trace)
    except OSError as error:
        raise unwritten(error.strerror) from None


def unwritten(cause: str | None = "some of it was lost, as when the disk is full") -> OutOfReach:
    folder = f"the temporary folder {tempfile.tempdir}" if tempfile.tempdir else "a temporary folder"
    return OutOfReach(f"cannot write the proof trace in {folder} (TMPDIR sets it): {cause}")


def _start_tracing(solver: Cadical195, trace: IO[bytes]) -> Callable[[], object]:
    """Gives the function that flushes the trace."""
    try:
        from pysolvers import cadical195_tracepr, flushpr

        solver.configure({"lrat": 1, "binary": 0, **_FOR_SHORT_PROOFS})
        stream = cadical195_tracepr(solver.cadical, trace)
    except (ImportError, AttributeError, TypeError) as error:
        raise OutOfReach(
            f"this version of python-sat cannot trace an LRAT proof ({error}); "
            "reinstall sosproof to get the version that it needs"
        ) from None
    solver.prfile = trace  # by this, python-sat knows to stop the tracer
    return lambda: flushpr(stream)


def _read(trace: IO[bytes]) -> Lemmas:
    trace.seek(0)
    lines = (line.partition(b" ") for line in trace if line.endswith(b" 0\n"))
    lemmas = {int(number): rest for number, _, rest in lines if not rest.startswith(b"d")}
    if not any(text.startswith(b"0 ") for text in lemmas.values()):
        # The solver ignores a failed write. To try again makes the system name the cause.
        trace.seek(0, os.SEEK_END)
        trace.write(_PROBE)
        trace.flush()
        raise unwritten()
    return lemmas
