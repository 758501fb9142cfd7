"""The sentences that text, HTML and LaTeX share."""

from __future__ import annotations

from sosproof.results import Play, Report, Result, Step

# With its definitions written out, a formula can fill a screen; the source text is then clearer.
LONGEST_HEADLINE = 300


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "."


def scope_text(result: Result) -> str:
    """Where a statement has conditions on n, "all n" alone would overstate it."""
    return result.covered if result.scope == "all n" else result.scope


def headline(result: Result) -> str:
    """The statement's first line. The others write out its strategy and its conditions."""
    first, *rest = (line.strip() for line in result.statement.splitlines())
    first = first.replace("the strategy below", "the strategy").replace("the aim below", "its aim")
    # Without these, a claim about some positions would read as one about the whole game.
    if any(line.startswith("from every unfinished position") for line in rest):
        first += ", from the positions that the claim names"
    if any(line.startswith("and keeps") for line in rest):
        first += ", and keeps the claim's condition"
    return first


def step_reason(step: Step) -> str:
    if not step.rule:
        return f"{step.player} player"
    return f"{step.rule} ({step.source})" + "".join(f"; {name} = {value}" for name, value in step.memory)


def move_labels(play: Play) -> list[str]:
    """One for each of `play.boards`."""
    return ["start", *(f"{number}. {move}" for number, move in enumerate(play.moves, 1))]


def shown_play(result: Result) -> tuple[str, Play] | None:
    """The play that explains the verdict, with its heading."""
    if play := result.counterexample:
        return f"Counterexample at n = {play.n}", play
    if play := result.failed_induction:
        return f"Failed induction at n = {play.n}: no real play need reach this board", play
    return None


def remarks(result: Result) -> list[tuple[str, str]]:
    return [
        *[("Unknown", result.reason + ".")] * bool(result.reason),
        *(("Note", note) for note in result.notes),
        *(("Warning", warning + ".") for warning in result.warnings),
    ]


def verdict_text(result: Result) -> str:
    return result.verdict + " (!)" * (not result.as_expected)


def summary(report: Report) -> str:
    surprises = ", ".join(result.id for result in report.claims if not result.as_expected)
    ending = f"Not as expected (!): {surprises}." if surprises else "Every verdict is the expected one."
    return f"Claims: {report.tally}. {ending}"


def why_uncertified(result: Result) -> str:
    if result.proof is None:
        return "the verdict is unknown"
    return f"the verdict rests on {', '.join(result.trusted)}" if result.trusted else "none was asked for"
