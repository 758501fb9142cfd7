"""The three minimisers, each against the definition: two states are one if no word tells them apart."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sosproof.automata import gears, minimising
from sosproof.kernel.values import dfa as kernel
from sosproof.runtime import limits


def plain(table, labels):
    with gears.always(use_compiled=False):
        return minimising.minimised(table, labels)


def compiled(table, labels):
    with gears.always(use_compiled=True):
        return minimising.minimised(table, labels)


each_minimiser = pytest.mark.parametrize("minimised", [plain, compiled, kernel.merged])


@pytest.fixture(autouse=True)
def every_path_for_small_tables(monkeypatch):
    monkeypatch.setattr(limits, "LEAST_COMPILED_STATES", 0)
    monkeypatch.setattr(limits, "PLAIN_ROUNDS", 1)
    monkeypatch.setattr(kernel.limits, "PLAIN_MERGING_ROUNDS", 0)


@st.composite
def tables(draw):
    size, width = draw(st.integers(1, 12)), draw(st.integers(1, 3))
    row = st.tuples(*[st.integers(0, size - 1)] * width)
    label = draw(st.sampled_from([st.booleans(), st.sampled_from([7, 7, 7, -1, 2])]))
    return draw(st.tuples(*[row] * size)), draw(st.tuples(*[label] * size))


def by_definition(table, labels):
    states = range(len(table))
    apart = {(p, q) for p, q in product(states, states) if labels[p] != labels[q]}
    for _ in states:
        apart |= {(p, q) for p, q in product(states, states) if apart & set(zip(table[p], table[q]))}
    first = [next(p for p in states if (p, q) not in apart) for q in states]
    kept = sorted(set(first))
    return tuple(tuple(kept.index(first[q]) for q in table[p]) for p in kept), tuple(labels[p] for p in kept)


@each_minimiser
@given(automaton=tables())
def test_exactly_the_states_that_behave_alike_are_merged(minimised, automaton):
    assert minimised(*automaton) == by_definition(*automaton)


@each_minimiser
def test_a_long_cycle_shrinks_to_its_period(minimised):
    table, labels = minimised(
        [((q + 1) % 6000, q) for q in range(6000)], [q % 3000 == 0 for q in range(6000)]
    )
    assert table == tuple(((q + 1) % 3000, q) for q in range(3000))
    assert labels == (True, *[False] * 2999)


def test_small_jobs_do_not_add_up_but_compiled_code_stays(monkeypatch):
    monkeypatch.setattr(gears, "_gear", type(gears._gear)())
    for _ in range(3):
        gears.begin_job()
        gears.count_work(limits.UNCOMPILED_TRANSITIONS - 1)
        assert gears.compiled() is None
    gears.count_work(1)
    gears.begin_job()
    assert gears.compiled() is not None


def test_work_in_python_adds_up_until_compiling_pays(monkeypatch):
    monkeypatch.setattr(gears, "_gear", type(gears._gear)())
    monkeypatch.setattr(limits, "UNCOMPILED_TRANSITIONS", 100)
    chain = [(min(q + 1, 199),) for q in range(200)], [q == 199 for q in range(200)]
    assert gears.compiled() is None
    first = minimising.minimised(*chain)
    assert gears.compiled() is not None
    assert minimising.minimised(*chain) == first
