import re
import shutil
import subprocess
from itertools import takewhile
from xml.etree import ElementTree

import pytest

from sosproof.kernel.codec.reading import decode
from sosproof.kernel.formulas.lrat import check_lrat
from sosproof.kernel.formulas.narrowing import NarrowingCompiler
from sosproof.kernel.formulas.nodes import YES
from sosproof.kernel.formulas.turns import Hints
from sosproof.kernel.model.game import Game
from sosproof.language.modules import Module
from sosproof.runtime.errors import Invalid
from sosproof.tasks.export.dot import graph
from sosproof.tasks.export.formats import files
from sosproof.tasks.export.subgoals import Subgoal

FACTS = """
lemma quiet "An O between two empty cells completes nothing":
  in sos every board satisfies every c where EEE at c - 1: not completes(O at c)
lemma wrong:
  in sos every board satisfies not SEES occurs
  expect refuted
lemma unfinished:
  sos is a draw for n <= 3
  by todo
"""
GUESS = "strategy guess for soo:\n  goal never loses as second player\n  follow rightmost_s\n"


@pytest.fixture
def export(sosproof, tmp_path, monkeypatch):
    """Runs the command in a folder that holds facts.sos and guess.sos."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "facts.sos").write_text(FACTS)
    (tmp_path / "guess.sos").write_text(GUESS)
    return lambda words: sosproof("export", *words.split())


def clauses(path):
    lines = [line for line in path.read_text().splitlines() if line[0] not in "cp"]
    return [list(map(int, line.split()[:-1])) for line in lines]


@pytest.mark.parametrize(
    ("claim", "fails"),
    [
        ("rightmost_s --n 6", False),
        ("rightmost_s --n 1", False),
        ("rightmost_s --n 5 --target SOOS", True),
        ("domino_as_printed --n 4 --seat first", True),
        ("domino_as_printed --n 4 --seat second", False),
        ("purging --n 13 --method induction", False),
        ("guess.sos --n 5 --method induction", True),
        ("restricted_win", False),
        ("losing_pair_ring --n 7 --where odd(n)", True),
    ],
)
def test_cadical_and_cvc5_give_the_strategys_verdict(export, cadical, cvc5, claim, fails):
    assert export(f"{claim} --format dimacs --out a.cnf").code == 0
    assert export(f"{claim} --format smtlib --out a.smt2").code == 0
    assert cadical("a.cnf") == cvc5("--strict-parsing", "a.smt2") == fails


def test_cvc5_settles_facts_with_n_symbolic(export, cvc5, tmp_path):
    assert export("facts.sos --only quiet --format smtlib --out quiet.smt2").code == 0
    text = (tmp_path / "quiet.smt2").read_text()
    assert "(declare-const n Int)" in text and not cvc5("quiet.smt2")


def test_cvc5_finds_a_board_against_a_false_fact(cvc5, tmp_path):
    ((name, text),) = files(Subgoal("wrong", Module(FACTS).own.theorems["wrong"].claim, Hints()), "smtlib")
    (tmp_path / name).write_text(text)
    assert cvc5(tmp_path / name)


def test_a_proof_file_gives_each_claim_and_names_what_is_missing(export, cadical):
    run = export("facts.sos --n 4..5 --format dimacs --out out --json")
    assert run.code == 3 and "unfinished is unknown" in run.json["missing"][0]
    answers = {name[4:]: cadical(name) for name in run.json["files"]}
    assert answers == {"quiet.n4.cnf": False, "quiet.n5.cnf": False, "wrong.n4.cnf": True}


def test_a_claim_of_the_paper_comes_with_its_lemmas(export, mona, tmp_path):
    assert export("paper --only theorem-4 --format mona --out out").code == 0
    programs = list((tmp_path / "out").iterdir())
    assert {path.name.partition(".")[0] for path in programs} == {"rightmost-s-is-safe", "theorem-4-strategy"}
    assert all(map(mona, programs))


def test_mona_gets_the_inferred_invariant_and_a_losing_strategy_as_written(export, mona):
    assert mona(export("guess.sos --n all --format mona").out)
    assert not mona(export("guess.sos --target SOOS --format mona").out)


def test_an_lrat_proof_fits_its_own_clauses_only(export, tmp_path):
    assert export("rightmost_s --n 5..6 --format lrat --out out").code == 0
    five, six = (tmp_path / "out" / f"rightmost-s.n{n}.cnf" for n in (5, 6))
    proof = five.with_suffix(".lrat").read_text()
    check_lrat(clauses(five), proof)
    with pytest.raises(Invalid):
        check_lrat(clauses(six), proof)
    assert export("rightmost_s --n 5 --format lrat").out == proof
    assert export("rightmost_s --n 5 --format dimacs").out == five.read_text()


def test_a_losing_strategy_has_no_lrat_proof(export, tmp_path):
    run = export("domino_as_printed --n 5 --format lrat --out a.lrat")
    assert run.code == 3 and "satisfiable" in run.err and not (tmp_path / "a.lrat").exists()


def test_a_certificate_gives_its_own_proofs(export, sosproof, tmp_path):
    assert sosproof("check", "purging", "--n", "5..7", "--certificate", "a.cert").code == 0
    assert len(export("a.cert --n 6..9 --format lrat --out out --json").json["files"]) == 4
    for n in (6, 7):
        check_lrat(clauses(tmp_path / f"out/a.n{n}.cnf"), (tmp_path / f"out/a.n{n}.lrat").read_text())


def test_an_exported_proof_has_only_the_variables_of_its_clauses(export, sosproof, tmp_path):
    """The certificate's own proof defines more, which Lean's checker would refuse."""
    assert (
        sosproof(*["check", "losing_pair", "--n", "9", "--engine", "sat", "--certificate", "a.cert"]).code
        == 0
    )
    assert export("a.cert --format lrat --out out").code == 0
    given = clauses(tmp_path / "out/a.n9.cnf")

    def literals_of(line):
        return takewhile(lambda word: word != "0", line.split()[1:])

    def variables(proof):
        check_lrat(given, proof)
        return {abs(int(it)) for line in proof.splitlines() for it in literals_of(line)}

    (stored,) = decode((tmp_path / "a.cert").read_bytes()).evidence.refutations
    own = {abs(literal) for clause in given for literal in clause}
    assert variables(stored) - own
    assert variables((tmp_path / "out/a.n9.lrat").read_text()) <= own


def test_the_drawn_invariant_accepts_the_right_boards(export, tmp_path):
    assert export("guard_each_o --format dot --out out").code == 0
    text = (tmp_path / "out/guard-each-o.invariant-1.dot").read_text()
    edges = re.findall(r'(\d+) -> (\d+) \[label="(.*)"\]', text)
    table = {(state, letter): target for state, target, read in edges for letter in read.split(", ")}
    for board in ("EESO", "OOE", "SEO", "EOS"):
        state = "0"
        for letter in board:
            state = table.get((state, letter))
        assert (f"{state} [shape=doublecircle]" in text) == ("EO" not in board)
    assert "each_o_is_guarded" in text
    assert "no board is accepted" in (tmp_path / "out/guard-each-o.2-step.dot").read_text()


def test_each_dot_file_holds_one_graph(export, graphviz, tmp_path):
    parts = [graphviz(path) for path in export("guard_each_o --format dot --out out --json").json["files"]]
    assert len(parts) > 1 and all(len(graphs) == 1 for graphs in parts)
    assert export("guard_each_o --format dot --out all.dot").code == 0
    assert export("guard_each_o --format dot").out == (tmp_path / "all.dot").read_text()
    (whole,) = graphviz("all.dot")
    clusters = [found for found in whole["objects"] if found["name"].startswith("cluster")]
    assert [(box["label"], len(box["nodes"]), len(box["edges"])) for box in clusters] == [
        (part["label"], len(part["objects"]), len(part["edges"])) for (part,) in parts
    ]


def test_text_stays_text_in_dot():
    title = 'a"; evil -> node; "\\N <b> &lt; \\'
    text = graph(NarrowingCompiler(Game(("SOS",))).automaton(YES), title, "ESO")
    assert 'label="a\\"; evil -> node; \\"\\\\N <b> &amp;lt; \\\\";' in text
    if shutil.which("dot"):
        drawn = subprocess.run(["dot", "-Tsvg"], input=text, capture_output=True, text=True, check=True)
        assert title in ElementTree.fromstring(drawn.stdout).itertext()


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        ("rightmost_s --format dimacs", 2, "needs a fixed n"),
        ("rightmost_s --n 1..3 --format dimacs --out a.cnf", 2, "several files"),
        ("rightmost_s --n 3 --format dimacs --json", 2, "needs --out"),
        ("rightmost_s --n 3 --format latex", 2, "invalid choice"),
        ("rightmost_s --only x --format mona", 2, "--only picks"),
        ("rightmost_s --method unrolling --format mona", 2, "for a fixed n"),
        ("rightmost --format mona", 2, "rightmost_s"),
        ("paper --only theorem-44 --format mona", 2, "no claim 'theorem-44'"),
        ("paper --seat first --format mona", 2, "--seat is for a strategy"),
        ("paper --n 5 --format mona", 2, "leave out --n"),
        ("facts.sos --only quiet --format dimacs", 2, "nothing to export"),
        ("facts.sos --only unfinished --format mona", 3, "todo"),
        ("missing.cert --format mona", 2, "cannot read"),
        ("guess.sos --n 3 --format dimacs --out guess.sos", 2, "would overwrite"),
        ("guess.sos --n 3 --format dimacs --out facts.sos/", 2, "cannot write"),
        ("losing_pair_middle --n 7 --format mona", 3, "regular fragment"),
        ("expandable_win --format mona", 3, "growing board"),
        ("rightmost_s --n 900 --format dimacs --out a.cnf --timeout 0.2", 3, "timed out after 0.2 s"),
    ],
)
def test_what_cannot_be_done_is_named_and_nothing_is_lost(export, tmp_path, words, code, cause):
    run = export(words)
    assert run.code == code and cause in run.err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "facts.sos": FACTS,
        "guess.sos": GUESS,
    }
