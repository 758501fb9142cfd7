"""LRAT proofs from the solver, and the kernel's checker for them."""

import random
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sosproof.engines.sat.lrat import refute
from sosproof.kernel.formulas.lrat import check_lrat
from sosproof.runtime.errors import Invalid

SQUARE = [[1, 2], [1, -2], [-1, 2], [-1, -2]]


def pigeons(holes):
    sits = [[pigeon * holes + hole + 1 for hole in range(holes)] for pigeon in range(holes + 1)]
    return sits + [[-a, -b] for hole in zip(*sits) for a, b in combinations(hole, 2)]


def satisfiable(clauses, variables):
    choices = product(*[(v, -v) for v in range(1, variables + 1)])
    return any(all(set(clause) & set(true) for clause in clauses) for true in choices)


def test_a_proof_with_deletions():
    assert check_lrat(SQUARE, "5 1 0 1 2 0\n5 d 1 2 0\n\n6 0 5 3 4 0\n") is None


@pytest.mark.parametrize(
    ("proof", "reason"),
    [
        ("", "ends before the empty clause"),
        ("5 1 0 1 2 0\n", "ends before the empty clause"),
        ("5 0 0\n", "no conflict"),
        ("5 0\n", "cut off"),
        ("5 1 0 1 2 0\n6 0 5 3 4", "cut off"),
        ("5 1 0 1 2 0\n6 0 5 3 0\n", "no conflict"),
        ("5 0 1 3 4 0\n", "forces no literal"),
        ("5 1 0 5 0\n6 0 5 3 4 0\n", "no clause 5"),
        ("5 1 0 -1 2 0\n6 0 5 3 4 0\n", "nor defines"),
        ("5 1 0 1 -2 0\n6 0 5 3 4 0\n", "no clause -2"),
        ("4 d 1 0\n5 1 0 1 2 0\n6 0 5 3 4 0\n", "no clause 1"),
        ("2 1 0 1 2 0\n6 0 2 3 4 0\n", "must rise"),
        ("five 0 0\n", "malformed"),
        (None, "is text"),
    ],
)
def test_bad_proofs(proof, reason):
    with pytest.raises(Invalid, match=reason):
        check_lrat(SQUARE, proof)


def test_a_proof_with_a_definition():
    both = "5 3 -1 -2 0 0\n6 -3 1 0 -5 0\n7 -3 2 0 -5 0\n"
    assert check_lrat(SQUARE, both + "8 -3 0 6 7 4 0\n9 -1 0 8 3 5 0\n10 0 9 1 2 0\n") is None


@pytest.mark.parametrize(
    "proof",
    [
        pytest.param("3 2 0 0\n4 0 3 1 2 0\n", id="a variable of the CNF"),
        pytest.param("3 -1 0 0\n4 0 3 1 0\n", id="a negative literal"),
        pytest.param("3 -2 1 0 -1 0\n", id="the CNF's largest variable, as if it had been defined"),
        pytest.param("3 3 0 0\n4 -3 0 -3 0\n5 0 3 4 0\n", id="denied outright"),
        pytest.param("3 3 -1 0 0\n4 -3 2 0 -3 0\n5 0 1 3 4 2 0\n", id="implying what it is not made of"),
        pytest.param("3 3 3 0 0\n4 -3 -3 0 -3 0\n5 0 3 4 0\n", id="made of itself"),
        pytest.param("3 3 -1 0 0\n4 3 -2 0 0\n5 -3 2 0 -4 0\n6 0 1 3 5 2 0\n", id="defined twice"),
        pytest.param("3 3 4 0 0\n4 -3 -4 0 -3 0\n5 4 -3 0 0\n6 -4 3 0 -5 0\n", id="made of a later one"),
        pytest.param("3 3 -1 0 0\n4 4 -2 0 0\n5 -3 2 0 -4 0\n6 0 1 3 5 2 0\n", id="with another's inputs"),
    ],
)
def test_what_is_no_definition(proof):
    with pytest.raises(Invalid, match="nor defines a new variable"):
        check_lrat([[1], [-1, -2]], proof)


wider_literals = st.integers(-6, 6).filter(bool)


@given(
    st.lists(
        st.tuples(st.integers(-6, 6).filter(lambda it: abs(it) > 1), st.lists(wider_literals, max_size=2)),
        max_size=30,
    )
)
def test_every_model_extends_to_the_definitions_that_are_accepted(candidates):
    clauses, accepted = [[1, 2]], []
    for first, others in candidates:
        for clause in [first, *others], *([-first, -other] for other in others):
            lines = (
                f"{number} {' '.join(map(str, it))} 0 0" for number, it in enumerate([*accepted, clause], 2)
            )
            with pytest.raises(Invalid) as refusal:
                check_lrat(clauses, "\n".join(lines))
            if "ends before the empty clause" in str(refusal.value):
                accepted.append(clause)
    for model in [1, 2], [1, -2], [-1, 2]:
        assert satisfiable([*accepted, *([literal] for literal in model)], 6)


def test_zero_is_no_literal():
    with pytest.raises(Invalid, match="not a literal"):
        check_lrat([[0]], "2 0 1 1 0\n")


literals = st.sampled_from([1, 2, 3, 4, -1, -2, -3, -4])


@settings(max_examples=150)
@given(st.lists(st.lists(literals, min_size=1, max_size=3), max_size=25))
def test_refuted_exactly_when_unsatisfiable(clauses):
    proof = refute(clauses)
    assert (proof is None) == satisfiable(clauses, 4)
    if proof:
        check_lrat(clauses, proof)


@pytest.mark.parametrize(
    "clauses",
    [[[1], []], [[1], [-1, 2], [-2], [3, 4]], pigeons(5), [[v, v + 1] for v in range(3, 100_000)] + SQUARE],
    ids=["empty clause", "units", "pigeons", "large"],
)
def test_proofs_are_trimmed_and_numbered_in_order(clauses):
    proof = refute(clauses)
    check_lrat(clauses, proof)
    lines = [list(map(int, line.split())) for line in proof.splitlines()]
    assert [line[0] for line in lines] == list(range(len(clauses) + 1, len(clauses) + len(lines) + 1))
    cited = {hint for line in lines for hint in line[line.index(0) :]}
    assert all(line[0] in cited for line in lines[:-1])


def test_the_same_proof_each_time():
    assert refute(pigeons(5)) == refute(pigeons(5))


def test_no_altered_proof_refutes_satisfiable_clauses():
    clauses, chance = pigeons(3), random.Random(1)
    lines = [line.split() for line in refute(clauses).splitlines()]
    for _ in range(500):
        # Every clause of this formula is needed, so widening one by a new variable makes it satisfiable.
        weaker = [list(clause) for clause in clauses]
        chance.choice(weaker).append(13)
        altered = [list(line) for line in lines]
        for _ in range(chance.randint(0, 3)):
            line = chance.choice(altered)
            at = chance.randrange(len(line))
            line[at : at + chance.randint(0, 1)] = [str(chance.randint(-13, 30))] * chance.randint(0, 1)
        with pytest.raises(Invalid):
            check_lrat(weaker, "\n".join(map(" ".join, altered)))
