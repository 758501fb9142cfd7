"""The kernel's rules for claims that contain formulas."""

from collections.abc import Callable

from ..core.claims import Proof
from ..core.rules import RulesFor

RULES: dict[str, tuple[Callable[[Proof, RulesFor], None], tuple[str, ...]]] = {}
