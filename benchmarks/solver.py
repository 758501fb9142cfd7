"""Times `sosproof solve` as a whole process, beside any other solvers.

    python benchmarks/solver.py race --peer 'other=./other {board} {play} {n} {targets}'
    python benchmarks/solver.py reach --seconds 60

A case is TARGETS:BOARD:PLAY:N, as in SSSS-OOOO:line:normal:16. In a peer's command, {targets} is the
targets parted by spaces, and {quoted} the same with each in double quotes. No shell reads the command.
"""

from __future__ import annotations

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, replace
from itertools import count

RACES = [
    "SOS:line:normal:14",
    "SOS:line:normal:22",
    "SOOS:line:normal:22",
    "SOS:ring:normal:21",
    "SO:line:misere:19",
    "SOS:2xn:normal:11",
    "SSOS:line:normal:20",
    "SSSS-OOOO:line:normal:18",
    "SOSO-SOOS:line:normal:19",
]


@dataclass(frozen=True)
class Case:
    targets: str
    board: str
    play: str
    n: int

    @staticmethod
    def read(text: str) -> Case:
        targets, board, play, n = text.split(":")
        if play not in ("normal", "misere"):
            raise ValueError(play)
        return Case(targets, board, play, int(n))

    def __str__(self) -> str:
        return f"{self.targets}:{self.board}:{self.play}:{self.n}"

    def ours(self) -> list[str]:
        game = ["--target", self.targets, "--board", self.board, *["--misere"] * (self.play == "misere")]
        return [sys.executable, "-m", "sosproof", "solve", *game, "--n", str(self.n), "--json"]

    def theirs(self, template: str) -> list[str]:
        words = self.targets.split("-")
        targets, quoted = " ".join(words), " ".join(f'"{word}"' for word in words)
        return shlex.split(
            template.format(board=self.board, play=self.play, n=self.n, targets=targets, quoted=quoted)
        )


@dataclass(frozen=True)
class Timing:
    answer: str | None  # None if the process failed or ran out of time
    wall: float
    cpu: float
    megabytes: float  # the peak of the largest process

    def __str__(self) -> str:
        figures = f"{self.wall:7.2f} s wall {self.cpu:7.2f} s CPU {self.megabytes:6.0f} MB"
        return f"{figures}  {self.answer or 'no answer':9}"


def measure(command: list[str], seconds: float) -> Timing:
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=output)
        timer = threading.Timer(seconds, process.terminate)
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        finally:
            timer.cancel()
        wall = time.perf_counter() - began
        output.seek(0)
        answer = output.read().strip() if status == 0 else None
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Timing(answer, wall, usage.ru_utime + usage.ru_stime, megabytes)


def measure_ours(case: Case, seconds: float) -> Timing:
    # Its own time-out lets it collect its workers, whose time and memory then count.
    timing = measure([*case.ours(), "--timeout", str(seconds)], seconds + 10)
    return replace(timing, answer=timing.answer and json.loads(timing.answer)["results"][0]["outcome"])


def race(cases: list[Case], peers: list[str], seconds: float) -> None:
    for case in cases:
        ours = measure_ours(case, seconds)
        print(f"{case}\n  {'sosproof':10}{ours}", flush=True)
        for peer in peers:
            name, _, template = peer.partition("=")
            theirs = measure(case.theirs(template), seconds)
            ratios = f"{theirs.wall / ours.wall:.1f} times our wall time, {theirs.cpu / ours.cpu:.1f} our CPU"
            print(f"  {name:10}{theirs} {ratios}", flush=True)


def reach(cases: list[Case], seconds: float) -> None:
    """Raises each case's n until one fails. Time does not rise steadily with n, so none is skipped."""
    for first in cases:
        solved = {}
        for n in count(first.n):
            timing = measure_ours(replace(first, n=n), seconds)
            if timing.answer is None:
                break
            solved[n] = timing
        print(f"{first}: n = {n} had no answer after {timing.wall:.0f} s", flush=True)
        for label, size in ("largest", lambda n: n), ("slowest", lambda n: solved[n].cpu):
            if solved:
                n = max(solved, key=size)
                print(f"  {label} n = {n:<3}{solved[n]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mode", choices=["race", "reach"])
    parser.add_argument("--case", action="append", type=Case.read, help="may be repeated")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND", help="may be repeated")
    parser.add_argument("--seconds", type=float, help="for each process (default: race 600, reach 60)")
    args = parser.parse_args()
    if measure_ours(Case.read(RACES[0]), 600).answer is None:  # this also fills Numba's cache
        sys.exit("sosproof solve does not run")
    if args.mode == "race":
        race(args.case or [Case.read(text) for text in RACES], args.peer, args.seconds or 600)
    else:
        reach(args.case or [Case.read(text) for text in RACES[1:]], args.seconds or 60)


if __name__ == "__main__":
    main()
