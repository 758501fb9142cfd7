"""Proves a file, and packs its sources, certificates and report with the kernel."""

from __future__ import annotations

import io
import json
import os
import textwrap
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sosproof import __version__, api, kernel
from sosproof.errors import Invalid
from sosproof.files import require_writable, write_atomically
from sosproof.language.library import ROOT, index, load
from sosproof.report.wording import summary, why_uncertified
from sosproof.results import Report, Result

COMMAND = "python -I -S recheck.py"
_README = """\
{title}, checked with sosproof {version}

{summary}

To recheck it all, run this command in this folder. It needs Python 3.11 or later (which may be called
python3 or py), and no package or network.

    {command}

It prints the statement that each certificate shows. Read those: a claim's name proves nothing. The exit
code is 0 if every verdict is confirmed, 1 if a certificate is rejected, missing or about something else,
2 if the bundle is damaged, and 3 if a claim could not be checked.

{uncertified}

    report.html     the verdicts, counterexamples and strategies, for a browser
    claims.json     each claim's statement, verdict and certificate
    certificates/   the evidence; `python -I -S kernel.pyz FILE` checks a single one
    kernel.pyz      the checker: a zip file of plain Python, to unpack and read
    recheck.py      runs the checker on each claim
    sources/        the games, strategies and proofs, as text

The recheck reads neither the report nor the sources. To prove the claims afresh from the sources, install
sosproof {version} and run:

    {again}
"""


def _zipped(files: Mapping[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def kernel_archive() -> bytes:
    """The kernel as one file that Python runs."""
    folder = Path(kernel.__file__).parent
    files = {
        path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*.py"))
    }
    return _zipped({"__main__.py": "from kernel.__main__ import main\n\nraise SystemExit(main())\n", **files})


def _sources(source: Path | None) -> tuple[dict[Path, str], str]:
    """Each file's place in the bundle, and the command that proves them."""
    # Games and strategies of the library need no import, so all of it goes in.
    places = {
        path: f"sources/library/{path.relative_to(ROOT).as_posix()}" for path in index()["file"].values()
    }
    if source is None:
        return places, "sosproof paper"
    files = load(source).files()
    own = [path for path in files if path not in places]
    top = os.path.commonpath([path.parent for path in own]) if own else ""
    places |= {path: f"sources/own/{path.relative_to(top).as_posix()}" for path in own}
    return places, f'sosproof prove "{places[files[0]]}"'


def _entry(result: Result) -> dict[str, Any]:
    entry = {name: getattr(result, name) for name in ("id", "verdict", "statement", "certificate")}
    return entry | {"reason": "" if result.certificate else why_uncertified(result)}


def uncertified_text(report: Report) -> str:
    lacking = [
        f"    {result.id}: {why_uncertified(result)}" for result in report.claims if not result.certificate
    ]
    heading = "These claims have no certificate, so the recheck cannot confirm them:"
    return "\n".join([heading, *lacking]) if lacking else "Every claim has a certificate."


def bundle(
    source: api.PathLike | None,
    out: api.PathLike,
    *,
    only: Sequence[str] = (),
    timeout: float | None = None,
    progress: api.Progress | None = None,
) -> Report:
    """Writes the zip file `out` for a proof file, or else the paper. The report's paths lie within it."""
    file = None if source is None else Path(source)
    places, again = _sources(file)
    if Path(out).resolve() in places:
        raise Invalid(f"{out} is one of the sources; give the bundle another name")
    target = require_writable(out)
    files: dict[str, str | bytes] = {place: path.read_bytes() for path, place in places.items()}
    with TemporaryDirectory() as folder:
        prove = api.paper if file is None else partial(api.prove, file)
        report = prove(only=only, out=folder, timeout=timeout, progress=progress)
        names = {r.id: f"certificates/{Path(r.certificate).name}" for r in report.claims if r.certificate}
        files |= {name: Path(folder, name).read_bytes() for name in ["report.html", *names.values()]}
    report = replace(report, claims=tuple(replace(r, certificate=names.get(r.id)) for r in report.claims))
    readme = _README.format(
        title=report.title,
        version=__version__,
        summary=textwrap.fill(summary(report), 105, break_on_hyphens=False),
        command=COMMAND,
        uncertified=uncertified_text(report),
        again=again,
    )
    files |= {
        "README.txt": readme.encode(errors="replace"),
        "claims.json": json.dumps(
            {"sosproof": __version__, "claims": list(map(_entry, report.claims))}, indent=2
        ),
        "kernel.pyz": kernel_archive(),
        "recheck.py": Path(__file__).with_name("recheck.py").read_bytes(),
    }
    write_atomically(target, _zipped({f"bundle/{name}": files[name] for name in sorted(files)}))
    return report
