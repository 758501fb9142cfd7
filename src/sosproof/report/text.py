"""Results as plain ASCII text that fits the terminal."""

from __future__ import annotations

import shutil
import textwrap
from collections import Counter

from sosproof.results import UNKNOWN, Play, Report, Result

MAX_DRAWN_CELLS = 200


def terminal_width() -> int:
    return max(shutil.get_terminal_size((120, 24)).columns, 30)


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    """Control characters in a user's titles and notes must not reach the terminal."""
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in text.splitlines())
    margins = ((line.strip(), indent + " " * (len(line) - len(line.lstrip()))) for line in lines)
    return [
        part
        for line, margin in margins
        for part in textwrap.wrap(
            line, width, initial_indent=margin, subsequent_indent=margin + "  ", break_on_hyphens=False
        )
    ]


def board_rows(board: str, width: int) -> list[str]:
    rows = board.replace("E", ".").split("/")
    return [" ".join(row) for row in rows] if 2 * len(rows[0]) + 20 < width else rows


def play_lines(play: Play, width: int, indent: str = "  ", details: bool = False) -> list[str]:
    """The play board by board. With `details`, also each rule's other candidates."""
    frames = [("start", play.start, "")]
    for number, step in enumerate(play.steps, 1):
        why = f"{step.player} player"
        if step.rule:
            why = f"{step.rule} ({step.source})" + "".join(
                f"; {name} = {value}" for name, value in step.memory
            )
            why += f"; candidates: {' '.join(step.candidates)}" * details
        frames.append((f"{number}. {step.move}", step.board, why))
    label_width = max(len(label) for label, _, _ in frames) + 2
    board_width = max(len(board_rows(board, width)[0]) for _, board, _ in frames) + 3
    margin, lines = len(indent) + label_width + board_width, []
    for label, board, why in frames:
        rows = board_rows(board, width) if len(board) <= MAX_DRAWN_CELLS or not lines else [""]
        beside = margin + 30 <= width
        remarks = wrapped(why, width - margin) if beside else []
        for index in range(max(len(rows), len(remarks))):
            row, remark = ("".join(column[index : index + 1]) for column in (rows, remarks))
            lines.append(f"{indent}{label * (index == 0):{label_width}}{row:{board_width}}{remark}".rstrip())
        lines += [] if beside else wrapped(why, width, indent + "    ")
        lines += [""] * (len(rows) > 1)
    return lines + wrapped(play.reason[:1].upper() + play.reason[1:] + ".", width, indent)


def scope_text(result: Result) -> str:
    """Where a statement has conditions on n, "all n" alone would overstate it."""
    return result.covered if result.scope == "all n" else result.scope


def _explanation(result: Result, width: int) -> list[str]:
    lines = []
    if play := result.counterexample:
        lines += wrapped(
            f"Counterexample at n = {play.n}" + f": {' '.join(play.moves)}" * bool(play.moves), width, "  "
        )
        lines += play_lines(play, width, "    ")
    if result.reason:
        lines += wrapped(f"Unknown: {result.reason}.", width, "  ")
    if result.failed_induction:
        lines += [
            "  No real play need reach this board:",
            *play_lines(result.failed_induction, width, "    "),
        ]
    lines += [line for note in result.notes for line in wrapped(f"Note: {note}", width, "  ")]
    return lines + [
        line for warning in result.warnings for line in wrapped(f"Warning: {warning}.", width, "  ")
    ]


def result_text(result: Result, width: int) -> str:
    headline = result.statement.splitlines()[0].replace("the strategy below", "the strategy")
    scope = scope_text(result)
    scope = (
        f"checked only for {scope}"
        if result.verdict == UNKNOWN
        else f"all {scope}"
        if scope != result.scope
        else scope
    )
    lines = wrapped(f"{result.id}: {result.verdict} ({scope})", width) + wrapped(
        f"Claim: {headline}.", width, "  "
    )
    lines += wrapped(f"Method: {result.method or 'none finished'}, {result.seconds:.1f} s", width, "  ")
    lines += wrapped(f"Checked by {'; '.join(result.checks)}", width, "  ") if result.checks else []
    lines += wrapped(f"Certificate: {result.certificate}", width, "  ") if result.certificate else []
    return "\n".join(lines + _explanation(result, width))


def _table(report: Report, width: int) -> list[str]:
    rows = [("claim", "verdict", "scope", "method", "time")]
    for result in report.claims:
        verdict = result.verdict + " (!)" * (not result.as_expected)
        rows.append((result.id, verdict, scope_text(result), result.method, f"{result.seconds:.1f} s"))
    sizes = [max(len(row[column]) for row in rows) for column in range(5)]
    room = width - sizes[0] - sizes[1] - sizes[4] - 8
    if room < 24:
        return [
            line
            for row in rows[1:]
            for line in wrapped(f"{row[0]}: {'; '.join(filter(None, row[1:]))}", width)
        ]
    sizes[2] = min(sizes[2], room // 2)
    sizes[3] = min(sizes[3], room - sizes[2])
    rows.insert(1, ("-" * sizes[0], "-" * sizes[1], "-" * sizes[2], "-" * sizes[3], "-" * sizes[4]))
    lines = []
    for row in rows:
        cells = [textwrap.wrap(text, size) for text, size in zip(row, sizes)]
        for index in range(max(map(len, cells))):
            parts = ("".join(cell[index : index + 1]) for cell in cells)
            lines.append(
                "  ".join(
                    f"{part:{align}{size}}" for part, align, size in zip(parts, "<<<<>", sizes)
                ).rstrip()
            )
    return lines


def report_text(report: Report, width: int) -> str:
    """What needs explaining, then the table, which thus stays on the screen."""
    lines = []
    for result in report.claims:
        if explanation := _explanation(result, width):
            heading = f"{result.id}: {result.verdict}" + f'. "{result.title}"' * bool(result.title)
            lines += [*wrapped(heading, width), *explanation, ""]
    counts = Counter(result.verdict for result in report.claims)
    surprises = [result.id for result in report.claims if not result.as_expected]
    summary = ", ".join(
        f"{count} {verdict.replace('holds', 'hold') if count > 1 else verdict}"
        for verdict, count in counts.items()
    )
    ending = (
        f"Not as expected (!): {', '.join(surprises)}." if surprises else "Every verdict is the expected one."
    )
    return "\n".join([*lines, *_table(report, width), "", *wrapped(f"Claims: {summary}. {ending}", width)])
