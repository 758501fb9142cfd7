"""sosproof verify. The kernel holds the command, so that it also runs alone."""

from sosproof.kernel.command import add_arguments, run

__all__ = ["EXAMPLE", "add_arguments", "run"]

EXAMPLE = "sosproof verify out/certificates/*.cert"
