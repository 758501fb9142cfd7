"""A name keeps the meaning that it has where it is written."""


from sosproof.kernel.logic.trees import FALSE, TRUE
from sosproof.language.library import Module


def test_a_claim_uses_its_own_files_definitions_before_those_of_the_strategys_file(tmp_path):
    (tmp_path / "other.sos").write_text(
        "define good = true\ndefine inner = false\n"
        "strategy s for sos:\n  define inner = true\n  play S at any c\n"
    )
    text = "import other\ndefine good = false\ntheorem t: s keeps good keeps inner\n"
    claim = Module(text, path=tmp_path / "mine.sos").own.theorems["t"].claim
    assert [kept.formula for kept in claim.keeps] == [FALSE, TRUE]
