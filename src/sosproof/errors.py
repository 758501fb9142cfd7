"""The errors that reach users. The command line gives each its own exit code."""

from sosproof.kernel.core.errors import Invalid, OutOfReach

__all__ = ["InternalError", "Invalid", "OutOfReach"]


class InternalError(Exception):
    """A fault in sosproof itself, such as two engines that disagree."""
