"""Runs the examples in the README and the manual, and follows their links.

Each command of a `console` block is run. The lines under it must appear in its output, and it must
end with the code of a last line such as `[exit code 1]`, or else with 0. The commands of other
blocks are slow or interactive, so they are only parsed.
"""

import re
import shlex
from pathlib import Path

import pytest

import sosproof as package
from sosproof.cli.main import COMMANDS, _parser
from sosproof.language.modules import Module

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "benchmarks" / "README.md", *MANUAL]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXIT_CODE = re.compile(r"\[exit code (\d+)\]")
GENERATED = re.compile(
    r"<!-- atlas:.*?<!-- end -->|^\| id \| claim \| verdict \|.*", re.MULTILINE | re.DOTALL
)


def text_of(page):
    return page.read_text(encoding="utf-8")


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


def run_transcript(transcript, sosproof):
    before, *examples = re.split(r"^\$ ", transcript, flags=re.MULTILINE)
    assert examples and not before
    for example in examples:
        command, *shown = example.splitlines()
        expected = 0
        if shown and (code := EXIT_CODE.fullmatch(shown[-1])):
            expected = int(code[1])
            shown.pop()
        program, *arguments = shlex.split(command)
        assert program == "sosproof"
        run = sosproof(*arguments)
        assert run.code == expected, f"{command}\n{run.out}{run.err}"
        unwrapped = " ".join(run.out.split())
        assert [line for line in shown if " ".join(line.split()) not in unwrapped] == [], (
            f"{command}\n{run.out}"
        )


def parse_commands(script):
    for line in script.splitlines():
        if line.startswith("sosproof "):
            arguments = shlex.split(line, comments=True)[1:]
            _parser(arguments).parse_args(arguments)


def run_source(source):
    """Saves a source that begins with its file's name, for later commands. Proves any other."""
    if name := re.match(r"# (\w+\.sos)", source):
        Path(name[1]).write_text(source)
        return
    declared = Module(source).own
    if declared.theorems or declared.strategies:
        assert package.prove(source), source


@each([page for page in PAGES if BLOCK.search(text_of(page))])
def test_examples(page, sosproof, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for kind, text in BLOCK.findall(text_of(page)):
        if kind == "python":
            exec(text, {})
        elif kind == "console":
            run_transcript(text, sosproof)
        elif kind == "sos":
            run_source(text)
        elif kind == "json":
            Path("example.cert").write_text(text)
            assert sosproof("verify", "example.cert").code == 0
        else:
            parse_commands(text)


@pytest.mark.parametrize(
    "transcript",
    [
        "$ sosproof list no_such_name\n",
        "$ sosproof list no_such_name\n[exit code 1]\n",
        "$ sosproof list domino\n[exit code 2]\n",
        "$ sosproof list domino\na line that it does not print\n",
    ],
)
def test_a_wrong_transcript_is_caught(transcript, sosproof):
    with pytest.raises(AssertionError):
        run_transcript(transcript, sosproof)


def anchors(page):
    """The anchors that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each(PAGES)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", text_of(page)))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_pages_that_the_source_names_exist():
    files = [*(ROOT / "src").rglob("*.py"), *ROOT.glob("*/*.sos")]
    named = {name for file in files for name in re.findall(r"docs/[\w-]+\.md", text_of(file))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def flags_of(command):
    parser = _parser([command])._subparsers._group_actions[0].choices[command]
    return {flag for flag in parser._option_string_actions if flag.startswith("--")}


def test_the_reference_has_exactly_the_flags_of_the_commands():
    reference = text_of(ROOT / "docs" / "reference.md")
    flags = {flag for command in COMMANDS for flag in flags_of(command)}
    assert set(re.findall(r"--[a-z][a-z-]*", reference)) == flags
    assert [command for command in COMMANDS if f"`{command}" not in reference] == []


def test_commands_in_running_text_have_such_flags():
    pattern = re.compile(rf"`(?:sosproof )?({'|'.join(COMMANDS)}) ([^`\n]*)`")
    mentions = [mention for page in PAGES for mention in pattern.findall(text_of(page))]
    assert mentions
    for command, rest in mentions:
        assert set(re.findall(r"--[a-z-]+", rest)) <= flags_of(command), f"{command} {rest}"


def test_the_reference_has_every_public_name():
    reference = text_of(ROOT / "docs" / "reference.md")
    assert [name for name in package.__all__ if not re.search(rf"[`.]{name}\b", reference)] == []


def test_the_readme_lists_every_page():
    readme = text_of(ROOT / "README.md")
    assert [page.name for page in MANUAL if f"docs/{page.name}" not in readme] == []


def words_of(text):
    """What holds a letter or a digit, in code too, but not in the tables that a command writes."""
    return [word for word in GENERATED.sub("", text).split() if any(map(str.isalnum, word))]


def test_only_generated_tables_are_left_out_of_the_count():
    atlas = "<!-- atlas: rings -->\n| SS | 12 |\n<!-- end -->\n"
    page = f"# One\n{atlas}| two | `3` |\n{atlas}four\n| id | claim | verdict | n |\n| lemma-6 |\n"
    assert words_of(page) == ["One", "two", "`3`", "four"]


def test_the_manual_is_short():
    assert len(MANUAL) <= 10
    assert sum(len(words_of(text_of(page))) for page in MANUAL) <= 18_000
