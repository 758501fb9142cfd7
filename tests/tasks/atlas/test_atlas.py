"""The command `atlas`, as a user meets it, and the library's stored proofs."""

import re
import shutil
from pathlib import Path

import pytest

from sosproof.engines.search.values import outcome
from sosproof.kernel.codec.reading import decode
from sosproof.kernel.command import read
from sosproof.kernel.model.words import Outcome
from sosproof.results.discoveries import Searched
from sosproof.tasks.atlas import page as atlas_page
from sosproof.tasks.atlas import settling, stored
from sosproof.tasks.atlas.conjectures import pattern_of
from sosproof.tasks.atlas.subjects import SECTIONS, subjects_of

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "results.md").read_text()
SUBJECTS = [subject for section in SECTIONS for subject in subjects_of(section)]


@pytest.fixture
def library(monkeypatch, tmp_path):
    """A copy, which a test may damage."""
    monkeypatch.setattr(stored, "LIBRARY", shutil.copytree(stored.LIBRARY, tmp_path / "library"))
    return stored.LIBRARY


def test_the_atlas_has_its_classes():
    assert [len(subjects_of(section)) for section in SECTIONS] == [7, 22, 77, 12, 12]
    assert re.findall(r"Settled for every n: \d+ of (\d+)", PAGE) == ["7", "22", "77", "12", "12"]


def test_the_page_and_the_readme_say_what_the_stored_files_claim(monkeypatch):
    """To have the kernel check them all is the benchmark `atlas`; here it is only read what they claim."""

    def unchecked(path, subject):
        proof = decode(read(path))
        assert proof.holds and subject.is_shown_by(proof.claim)
        return proof

    monkeypatch.setattr(stored, "confirmed", unchecked)
    for section in SECTIONS:
        rows = settling.entries(subjects_of(section))
        assert f"<!-- atlas: {section} -->\n{atlas_page.table(rows)}\n<!-- end -->" in PAGE
        assert all(row.searched for row in rows if row.open)
        if section == "pairs":
            assert f"{sum(map(bool, rows))} of the 77" in (ROOT / "README.md").read_text()


def test_the_library_has_no_stray_file():
    assert {path.stem for path in stored.LIBRARY.iterdir()} == {subject.name for subject in SUBJECTS}


def test_stored_values_begin_as_a_new_search_does():
    for subject in SUBJECTS:
        for n, value in stored.read_values(stored.values_in(stored.LIBRARY, subject)):
            if n * subject.game.rows <= 7:
                assert outcome(subject.game, n) == value, (subject.name, n)


@pytest.mark.parametrize(
    "name, searched",
    [
        ("misere-SO", "DDDDD121DDDDDDD1212121111121212111121211111212"),
        ("SOS-OOOO", "DDDDDD1D1DDD1D1D1D121D12121212121"),
    ],
)
def test_a_stored_proof_with_late_wins_claims_what_the_solver_finds(name, searched):
    """These signs are from `sosproof solve`, which knows no closed set."""
    cases = decode(read(stored.LIBRARY / f"{name}.cert")).claim.cases
    claimed = [
        next(case.outcomes for case in cases if n in case.lengths) for n in range(1, len(searched) + 1)
    ]
    assert stored.signs([Searched(n, only) for n, (only,) in enumerate(claimed, 1)]) == searched


def test_stored_proofs_are_confirmed_without_any_search(sosproof, monkeypatch, tmp_path):
    monkeypatch.setattr(settling, "discover_each", None)
    monkeypatch.setattr(settling, "prove_long_targets", None)
    page, folder = tmp_path / "atlas.md", tmp_path / "certificates"
    page.write_text(PAGE.replace("| SOS | odd n >= 7", "| SOS | odd n >= 9", 1))
    assert sosproof("atlas", "--only", "single", "--out", page, "--certificates", folder).code == 0
    assert page.read_text() == PAGE
    assert sosproof("verify", folder / "SOS.cert").code == 0


def test_one_row_is_rewritten_alone(sosproof, tmp_path):
    page, other = tmp_path / "atlas.md", ("| SO |  |  | all n", "| SO |  |  | mine")
    page.write_text(PAGE.replace("| SS |  |  | all n", "| SS | a | b | c | d", 1).replace(*other, 1))
    assert sosproof("atlas", "--only", "SS", "--out", page).code == 0
    assert page.read_text() == PAGE.replace(*other, 1)
    unknown = sosproof("atlas", "--only", "SSSSSSS")
    assert unknown.code == 2 and "single, misere" in unknown.err


def test_a_damaged_library_settles_nothing(sosproof, library):
    (library / "S.cert").write_text((library / "SS.cert").read_text().replace('["SS"]', '["S"]'))
    (library / "SO.cert").write_bytes((library / "SS.cert").read_bytes())
    (library / "SSS.cert").unlink()
    for name, complaint in ("S", "not a valid certificate"), ("SO", "certificate of something else"):
        refused = sosproof("atlas", "--only", name)
        assert refused.code == 2 and complaint in refused.err
    missing = sosproof("atlas", "--only", "SSS", "--json")
    assert missing.json["single"][0]["verdict"] == "unknown" and "no proof is stored" in missing.err
    assert sosproof("atlas", "--only", "S", "--discover", "--json").json["single"][0]["verdict"] == "holds"


def test_the_atlas_of_single_targets_is_rebuilt(sosproof, library, tmp_path):
    shutil.rmtree(library)
    page, folder = tmp_path / "atlas.md", tmp_path / "certificates"
    page.write_text(PAGE.replace("| SOS | odd n >= 7", "| SOS | odd n >= 9", 1))
    single = "atlas", "--only", "single", "--certificates", folder
    assert sosproof(*single, "--discover", "--out", page).code == 0
    without_sizes = [re.sub(r"\d+ \|$", "", text, flags=re.MULTILINE) for text in (page.read_text(), PAGE)]
    assert without_sizes[0] == without_sizes[1]
    long_targets = sosproof("verify", folder / "long-targets.cert", "--json").json
    assert long_targets["statement"].startswith("For every target T of 4 or more letters")

    again = sosproof(*single, "--discover", "--timeout", "0.0001", "--json")
    assert [row["verdict"] for row in again.json["single"]] == ["holds"] * 7
    (folder / "S.cert").write_bytes((folder / "SS.cert").read_bytes())
    wrong = sosproof(*single)
    assert wrong.code == 2
    assert "certificate of something else" in wrong.err


def test_an_open_game_is_listed_and_stored_with_the_range_searched(run, little_effort):
    Path("page.md").write_text("Notes\n")
    assert run("atlas --only misere-SO --discover --certificates d --out page.md").code == 0
    page = Path("page.md").read_text()
    assert page.startswith("Notes\n") and "0 of 1" in page and "`DDDDD121` (n <= 8)" in page
    assert stored.signs(stored.read_values(Path("d/misere-SO.values"))) == "DDDDD121"
    assert run("atlas --only misere-SO --discover --certificates d --timeout 0.000001").code == 0
    assert stored.signs(stored.read_values(Path("d/misere-SO.values"))) == "DDDDD121"


@pytest.mark.parametrize(
    "values, conjecture",
    [
        ("DD1D1212121", "`12` repeats from n = 5"),
        ("1DDDDDD", "a draw for n >= 2"),
        ("D112112112", "`112` repeats from n = 2"),
        ("DDDDDDDDDDDD2", "None"),
        ("DDDD12121", "None"),
        ("", "None"),
    ],
)
def test_a_conjecture_needs_a_pattern_that_has_lasted(values, conjecture):
    outcomes = {"1": Outcome.FIRST, "2": Outcome.SECOND, "D": Outcome.DRAW}
    assert str(pattern_of([Searched(n, outcomes[sign]) for n, sign in enumerate(values, 1)])) == conjecture


def test_the_atlas_stops_if_a_searched_value_contradicts_a_proof(run, library):
    run("solve --target SO --misere --n 6 --certificate library/misere-SO.cert")
    (library / "misere-SO.values").write_text("sosproof's search, from n = 1: DDDDDD\n")
    stopped = run("atlas --only misere-SO")
    assert stopped.code == 4 and "'draw' at n = 6" in stopped.err
