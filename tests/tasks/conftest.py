import time
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from sosproof.runtime import limits, workers
from sosproof.synthesis.games import methods


@pytest.fixture
def little_effort(monkeypatch):
    """Worker processes are forked, so they see this too."""
    monkeypatch.setattr(
        methods,
        "EFFORTS",
        (replace(methods.EFFORTS[0], states=20, sparse_states=0, cells=7, part_widths=(), strays=()),),
    )
    monkeypatch.setattr(limits, "SEARCHED_CELLS", 8)
    monkeypatch.setattr(limits, "ATLAS_CELLS", 8)


@pytest.fixture
def time_runs_out(monkeypatch):
    """Once `condition()` is true, a day passes at each look at a pool's clock. So no test races it."""

    def when(condition):
        days = count(1)

        def monotonic():
            return time.monotonic() + (86_400 * next(days) if condition() else 0)

        monkeypatch.setattr(workers, "time", SimpleNamespace(monotonic=monotonic))
        monkeypatch.setattr(limits, "BEAT_SECONDS", 0.05)

    return when


@pytest.fixture
def one_slow_claim(tmp_path):
    """A proof file whose claim `slow` is beyond any test's patience."""
    path = tmp_path / "one_slow_claim.sos"
    path.write_text(
        "game hard:\n  board ring\n  targets SOSO, SOOS\n"
        "lemma quick: in sos every board where SOS occurs satisfies spelled\n"
        "lemma slow: hard is a draw for n = 55 by search\n"
    )
    return path
