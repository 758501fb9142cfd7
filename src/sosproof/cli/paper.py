"""sosproof paper"""

import argparse

from sosproof import api

from .prove import add_report_arguments, run_report

EXAMPLE = "sosproof paper --out results"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_report_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return run_report(args, api.paper)
