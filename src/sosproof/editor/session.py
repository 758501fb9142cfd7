"""The server's state: what each open file was last read as, and the proofs that are under way.

An import is read as it stands in the editor, and the library as saved.
"""

from __future__ import annotations

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from uuid import uuid4

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from sosproof.language.modules import index, library_module
from sosproof.results import Result
from sosproof.runtime import limits
from sosproof.runtime.errors import InternalError, Invalid, OutOfReach
from sosproof.runtime.timeouts import TimeLimit
from sosproof.runtime.version import __version__

from . import diagnostics
from .documents import Reading, Snapshot, Verdicts
from .proving import Job, find_verdicts


def _path_of(uri: str) -> Path | None:
    path = to_fs_path(uri)
    return Path(os.path.realpath(path)) if path else None


class Session(LanguageServer):
    def __init__(self, timeout: float) -> None:
        # Whole texts are sent. To apply an edit, pygls would begin a line at a form feed, as no editor does.
        super().__init__("sosproof", __version__, types.TextDocumentSyncKind.Full)
        self._timeout = timeout
        self._open: dict[str, str] = {}  # the text of each URI
        self._readings: dict[str, Reading | str] = {}  # or why there is none
        self._verdicts: dict[str, Verdicts] = {}
        self._proofs: dict[str, asyncio.Task[None]] = {}
        self._unpublished: set[str] = set()
        self._pause: asyncio.TimerHandle | None = None

    # Texts

    def reading(self, uri: str) -> Reading | None:
        """None if the file is not open, or cannot be read at all."""
        if uri in self._open and uri not in self._readings:
            unsaved = {path: text for other, text in self._open.items() if (path := _path_of(other))}
            given = Snapshot(self._open[uri], _path_of(uri), unsaved)
            try:
                with TimeLimit(limits.EDITOR_READING_SECONDS).reading():
                    self._readings[uri] = Reading(uri, given, self.workspace.position_codec)
            except (Invalid, OutOfReach) as error:
                self._readings[uri] = str(error)
        found = self._readings.get(uri)
        return found if isinstance(found, Reading) else None

    def edited(self, uri: str) -> None:
        self._open[uri] = self.workspace.get_text_document(uri).source
        self._readings.pop(uri, None)
        self._unpublished.add(uri)
        self._forget_importers(uri)

    def closed(self, uri: str) -> None:
        self._stop_proof(uri)
        for table in (self._open, self._readings, self._verdicts):
            table.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        self._forget_importers(uri)

    def changed_on_disk(self, uri: str) -> None:
        if _path_of(uri) in index()["file"].values():  # every file sees the library, imported or not
            index.cache_clear()
            library_module.cache_clear()
            self._readings.clear()
            self._verdicts.clear()
            self._unpublished.update(self._open)
        self._forget_importers(uri)

    def _forget_importers(self, uri: str) -> None:
        """Forgets the readings that it may touch. Errors are published once the typing pauses."""
        path = _path_of(uri)
        for other, reading in list(self._readings.items()):
            # A file with errors may be missing this very import, and a new file may hide the library's.
            if isinstance(reading, str) or reading.claims.errors or (path and reading.may_import(path)):
                del self._readings[other]
                self._unpublished.add(other)
        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(limits.EDITOR_PAUSE_SECONDS, self._publish_all)

    # Diagnostics

    def results(self, reading: Reading) -> Mapping[str, Result]:
        """Those of the last save, as long as the text and its imports are what was saved."""
        verdicts = self._verdicts.get(reading.uri)
        return verdicts.results if verdicts and verdicts.about == reading.snapshot else {}

    def _publish_all(self) -> None:
        while self._unpublished:
            self._publish(self._unpublished.pop())

    def _publish(self, uri: str) -> None:
        self._unpublished.discard(uri)
        if uri not in self._open:
            return
        if reading := self.reading(uri):
            found = [*diagnostics.errors(reading), *diagnostics.verdicts(reading, self.results(reading))]
        else:
            found = [diagnostics.at_the_start(str(self._readings[uri]))]
        version = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))

    # Verdicts

    def saved(self, uri: str) -> None:
        self._stop_proof(uri)
        self.changed_on_disk(uri)
        self._readings.pop(uri, None)  # an import may have changed on disk
        self._verdicts.pop(uri, None)
        self._publish(uri)
        reading = self.reading(uri)
        if reading is None:
            return
        claims = reading.claims
        if only := tuple(theorem.id for theorem in claims.theorems if not claims.is_withheld(theorem.id)):
            job = Job(reading.snapshot, only, self._timeout)
            self._verdicts[uri] = Verdicts(job.snapshot)
            self._proofs[uri] = asyncio.create_task(self._prove(uri, job, self._verdicts[uri]))

    def _stop_proof(self, uri: str) -> None:
        if proof := self._proofs.pop(uri, None):
            proof.cancel()

    def stop_proofs(self) -> None:
        for uri in list(self._proofs):
            self._stop_proof(uri)

    async def _prove(self, uri: str, job: Job, verdicts: Verdicts) -> None:
        async with self._progress() as show:

            def hear(results: list[Result]) -> None:
                verdicts.results |= {result.id: result for result in results}
                show(sum(claim_id in verdicts.results for claim_id in job.only), len(job.only))
                self._publish(uri)

            try:
                await find_verdicts(job, hear)
            except (Invalid, OutOfReach, InternalError, OSError) as error:
                message = f"sosproof could not check all the claims: {error}"
                self.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))

    @asynccontextmanager
    async def _progress(self) -> AsyncIterator[Callable[[int, int], None]]:
        """A progress bar, if the editor has them."""
        bar, token = self.work_done_progress, uuid4().hex
        if (window := self.client_capabilities.window) and window.work_done_progress:
            with suppress(JsonRpcException):
                await asyncio.shield(bar.create_async(token))  # its answer comes even after a newer save
        if token not in bar.tokens:
            yield lambda done, total: None
            return

        def show(done: int, total: int) -> None:
            bar.report(
                token, types.WorkDoneProgressReport(message=f"{done}/{total}", percentage=100 * done // total)
            )

        bar.begin(token, types.WorkDoneProgressBegin(title="Checking claims", percentage=0))
        try:
            yield show
        finally:
            bar.end(token, types.WorkDoneProgressEnd())
            del bar.tokens[token]
