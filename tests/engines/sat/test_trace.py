"""A proof trace that cannot be had is blamed on its real cause."""

import errno
import os
import tempfile
from functools import partial
from itertools import combinations

import pysolvers
import pytest

from sosproof.engines.sat import lrat, trace
from sosproof.runtime.errors import InternalError, OutOfReach
from sosproof.runtime.workers import run_job

SITS = [[pigeon * 6 + hole + 1 for hole in range(6)] for pigeon in range(7)]
PIGEONS = SITS + [[-a, -b] for hole in zip(*SITS) for a, b in combinations(hole, 2)]


def refute_with_small_files(size):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    yield lrat.refute(PIGEONS)


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
@pytest.mark.parametrize("size", [100, 4096, 20_001])
def test_a_limit_on_the_size_of_files_is_named(size):
    proofs, ended = run_job(partial(refute_with_small_files, size))
    assert not proofs
    assert "cannot write the proof trace" in ended.stopped and os.strerror(errno.EFBIG) in ended.stopped


@pytest.mark.parametrize(
    "words", ["check play.sos --n 3 --certificate a", "export play.sos --n 3 --format lrat"]
)
def test_a_missing_temporary_folder_is_named(run, tmp_path, monkeypatch, words):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    done = run(words)
    said = " ".join((done.out + done.err).split())
    assert done.code == 3 and "cannot write the proof trace" in said and os.strerror(errno.ENOENT) in said


def alter_the_trace(monkeypatch, altered):
    read = trace._read
    monkeypatch.setattr(trace, "_read", lambda file: altered(read(file)))


def test_lines_lost_while_the_disk_was_full_are_not_the_solvers_fault(monkeypatch):
    alter_the_trace(monkeypatch, lambda lemmas: dict([*lemmas.items()][:20] + [*lemmas.items()][-20:]))
    with pytest.raises(OutOfReach, match="disk is full"):
        lrat.refute(PIGEONS)


def test_a_whole_trace_that_is_wrong_is_the_solvers_fault(monkeypatch):
    alter_the_trace(monkeypatch, lambda lemmas: lemmas | {max(lemmas): b"0 1 0\n"})
    with pytest.raises(InternalError, match="does not check"):
        lrat.refute(PIGEONS)


@pytest.mark.parametrize("private", ["cadical195_tracepr", "flushpr"])
def test_a_python_sat_without_the_tracer_is_named(monkeypatch, private):
    monkeypatch.delattr(pysolvers, private)
    with pytest.raises(OutOfReach, match="this version of python-sat"):
        lrat.refute(PIGEONS)
