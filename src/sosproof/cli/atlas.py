"""sosproof atlas: whole families of games on the line."""

from __future__ import annotations

import argparse
from functools import partial
from pathlib import Path
from typing import Any

from sosproof.cli import options
from sosproof.discovery.atlas import SECTIONS, Entry, entries
from sosproof.discovery.atlas_page import table, with_table
from sosproof.errors import Invalid
from sosproof.files import require_writable, write_atomically

EXAMPLE = "sosproof atlas --out docs/atlas.md --certificates atlas --timeout 100"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--only", choices=SECTIONS, help="one family: single targets, misere targets or pairs"
    )
    parser.add_argument(
        "--out", metavar="FILE.md", help="put the tables in this page, and keep its other text"
    )
    parser.add_argument(
        "--certificates",
        metavar="DIR",
        help="write certificates here; those already there are checked and used",
    )
    options.add_timeout(parser)
    parser.description = f"{parser.description}; --timeout is for each game"


def run(args: argparse.Namespace) -> int:
    folder = Path(args.certificates) if args.certificates else None
    if folder:
        require_writable(folder / "long-targets.cert")
    if args.out:
        require_writable(args.out)
        _page(Path(args.out))
    atlas: dict[str, list[Entry]] = {}
    for section in [args.only] if args.only else SECTIONS:
        rows = atlas[section] = entries(section, folder, args.timeout, partial(_progress, section))
        if args.out:
            write_atomically(args.out, with_table(_page(Path(args.out)), section, rows))
        elif not args.json:
            print(f"## {section}\n\n{table(rows)}\n", flush=True)
    if args.json:
        options.print_json({section: [*map(_as_json, rows)] for section, rows in atlas.items()})
    elif args.out:
        print(f"Wrote {args.out}")
    return 0


def _progress(section: str, entry: Entry) -> None:
    options.progress(f"{section} {entry.name}: " + (f"open for {entry.open}" if entry.open else "settled"))


def _page(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8") if path.exists() else ""
    except UnicodeDecodeError:
        raise Invalid(f"{path} is not a page of UTF-8 text") from None


def _as_json(entry: Entry) -> dict[str, Any]:
    data: dict[str, Any] = {"targets": entry.name, "verdict": "unknown" if entry.open else "holds"}
    data["statement"] = str(entry.proof.claim) if entry.proof else "Nothing is proved"
    if entry.open:
        data |= {
            "open": str(entry.open),
            "searched": [{"n": n, "outcome": value} for n, value in entry.searched],
        }
    return data
