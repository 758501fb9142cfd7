"""Automata are built in plain Python until that has taken longer than loading Numba would, and then compiled.

Both give the same automata, so no answer depends on which did the work.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from sosproof.runtime import limits, stopwatch

if TYPE_CHECKING:
    from .native import Native


@dataclass
class _Gear:
    work: int = 0  # the transitions built in Python, for the present job
    forced: bool | None = None


_gear = _Gear()


def count_work(transitions: int) -> None:
    _gear.work += transitions


def begin_job() -> None:
    """Small jobs do not add up, or a long file of them would have Numba compile for next to no gain."""
    if _gear.work < limits.UNCOMPILED_TRANSITIONS:
        _gear.work = 0


def compiled() -> Native | None:
    """The compiled operations, if they pay by now and the user has not turned Numba off."""
    pays = _gear.work >= limits.UNCOMPILED_TRANSITIONS
    return _loaded() if (pays if _gear.forced is None else _gear.forced) else None


@contextmanager
def always(*, use_compiled: bool) -> Iterator[None]:
    """To test or measure one of the two."""
    earlier, _gear.forced = _gear.forced, use_compiled
    try:
        yield
    finally:
        _gear.forced = earlier


@cache
def _loaded() -> Native | None:
    with stopwatch.paused():
        from sosproof.runtime.compiling import is_enabled

        from .native import Native

        return Native() if is_enabled() else None
