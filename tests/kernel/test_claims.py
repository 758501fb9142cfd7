"""Sets of lengths, families of targets, and the words in which claims are printed."""

import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kernel.examples import SOS, game, span

from sosproof.kernel.model.claims import Case, Family, Outcomes
from sosproof.kernel.model.lengths import ALL_N, NO_N, Lengths
from sosproof.kernel.model.targets import Targets
from sosproof.runtime.errors import Invalid

UP_TO = range(1, 80)
lengths = st.builds(Lengths, st.text("01", max_size=9), st.text("01", min_size=1, max_size=6))


def members(chosen):
    digits = chosen.head + chosen.cycle * len(UP_TO)
    return {n for n in UP_TO if digits[n - 1] == "1"}


def test_many_residues_share_one_bound():
    late = Lengths.where(lambda n: n == 7 or (n > 16 and n % 5 in (0, 1, 3)), 16, 5)
    assert str(late) == "n = 7 and n >= 18 with n mod 5 = 0..1, 3"


def listed(runs):
    ends = (run.split("..") for run in runs.split(", "))
    return {n for run in ends for n in range(int(run[0]), int(run[-1]) + 1)}


def meant_by(words):
    found = set()
    for part in words.split(" and ") if words != "no n" else []:
        if part.startswith("n = "):
            found |= listed(part[4:])
            continue
        kind, least, period, rests = re.fullmatch(
            r"(?:(all|odd|even) )?n(?: >= (\d+))?(?: with n mod (\d+) = ([\d., ]+))?", part
        ).groups()
        period, rests = {"odd": (2, "1"), "even": (2, "0")}.get(kind, (int(period or 1), rests or "0"))
        found |= {n for n in UP_TO if n >= int(least or 1) and n % period in listed(rests)}
    return found


@settings(max_examples=200)
@given(lengths, lengths)
def test_lengths_act_as_sets(a, b):
    assert members(a | b) == members(a) | members(b)
    assert members(a & b) == members(a) & members(b)
    assert members(a - b) == members(a) - members(b)
    assert (a <= b) == (members(a) <= members(b))
    assert (a | NO_N == b | NO_N) == (members(a) == members(b))
    assert meant_by(str(a)) == members(a)


@given(st.integers(1, 4), st.sampled_from([None, 4, 5]), st.text("SO", max_size=3))
def test_a_family_lists_each_member_once(shortest, longest, containing):
    family = Targets(shortest, longest, containing)
    words = ["".join(letters) for size in range(1, 7) for letters in product("SO", repeat=size)]
    expected = [word for word in words if shortest <= len(word) <= (longest or 6) and containing in word]
    assert (
        sorted(family.words("SO", 6)) == sorted(expected) == sorted(word for word in words if word in family)
    )


def test_statements():
    odd = Lengths("000000", "10")
    claim = Outcomes(SOS, odd | span(1, 6), (Case(odd, ("first",)), Case(ALL_N - odd, ("draw",))))
    assert str(claim) == "In SOS on a line, the first player wins for odd n >= 7; it is a draw for n = 1..6"
    family = Family(Targets(4), Outcomes.of(game("SO", misere=True), ALL_N, "draw"))
    assert str(family).startswith("For every target T of 4 or more letters: In misere T on a line, it is a")


@pytest.mark.parametrize(
    ("build", "reason"),
    [
        (lambda: Outcomes.of(SOS, NO_N, "draw"), "at least one n"),
        (lambda: Outcomes.of(SOS, ALL_N, "draw", "first", "second"), "unknown outcome"),
        (lambda: Outcomes(SOS, span(1, 3), (Case(span(1, 2), ("draw",)),)), "no case covers n = 3"),
        (lambda: Outcomes(SOS, ALL_N, (Case(ALL_N, ("draw",)), Case(span(7), ("first",)))), "overlap"),
        (lambda: Outcomes.of(game("SOS", size=4), ALL_N, "draw"), "exists only for n = 4"),
        (lambda: Targets(5, 4), "no target fits"),
        (lambda: game("SOX"), "S and O"),
        (lambda: game("SOS", rows=2), "only a grid"),
    ],
)
def test_senseless_claims_are_refused(build, reason):
    with pytest.raises(Invalid, match=reason):
        build()
