"""The folder of a hunt's certificates."""

from __future__ import annotations

import hashlib
from pathlib import Path

from sosproof.files import require_writable, write_atomically
from sosproof.hunt.database import Database
from sosproof.hunt.family import labels
from sosproof.kernel.certificate import SUFFIX
from sosproof.kernel.core.game import Game

_LONGEST_NAME = 120


class CertificateFolder:
    def __init__(self, folder: Path, database: Database) -> None:
        self._folder, self._database = folder, database
        require_writable(folder / SUFFIX)

    def path(self, game: Game, n: int) -> Path:
        name = "-".join(labels(game))
        if len(name) > _LONGEST_NAME:
            name = f"{name[:_LONGEST_NAME]}-{_digest(name.encode())[:16]}"
        return self._folder / f"{name}-n{n}{SUFFIX}"

    def has(self, game: Game, n: int) -> bool:
        """Whether the file holds the very bytes that the kernel accepted in an earlier run."""
        path = self.path(game, n)
        return path.is_file() and _digest(path.read_bytes()) == self._database.certificate_digest(game, n)

    def keep(self, game: Game, n: int, content: bytes) -> None:
        # In this order, a kill in between leaves no file that would have to be made again.
        self._database.keep_certificate_digest(game, n, _digest(content))
        write_atomically(self.path(game, n), content)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
