"""Checks certificates with nothing but this folder and the standard library."""

import argparse
import json
import os
import sys

from . import command
from .core.errors import Invalid


def main() -> int:
    name = f"python -m {__package__}"
    parser = argparse.ArgumentParser(name, description=__doc__, epilog=f"example: {name} theorem-3.cert")
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    args = parser.parse_args()
    try:
        code = command.run(args)
        sys.stdout.flush()
        return code
    except Invalid as error:
        print(f"error: {error}", file=sys.stderr)
        if args.json:
            print(json.dumps({"error": str(error)}))
        return command.UNREADABLE
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


if __name__ == "__main__":
    sys.exit(main())
