"""What an extractor and a router both do with many documents."""

import os
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, Generic, Unpack

from . import _native
from ._arguments import Document, Options, bytes_of, keywords, source_of
from ._artifact import Artifact, Model
from ._contract import Contract
from ._display import Html
from ._types import Error


class Batches(Generic[Model]):
    _settings: dict[str, str]
    _router: _native.Router

    @property
    def _contracts(self) -> list[Contract]:
        raise NotImplementedError

    def extract_many(
        self,
        documents: Document | Iterable[Document],
        *,
        lines: bool = False,
        split: bool = False,
        jobs: int | None = None,
        mark_repeats: Sequence[str] = (),
        **options: Unpack[Options],
    ) -> list[Artifact[Model]]:
        """An artifact for each document, in order, made on all cores. A `Path` may be a folder or a `.zip`.

        With `lines`, each record of each file is a document; with `split`, each document inside a PDF, a
        text or a mail is. `mark_repeats` names the fields that together identify a document.
        """
        if jobs is not None and jobs < 1:
            raise Error(f"jobs: `{jobs}` is not a whole number from 1")
        given, contracts = self._options(b"", options), self._contracts
        listed = _listed(documents, given)
        found = self._router.extract_many(listed, (lines, split), jobs, names(mark_repeats), given)
        return [Artifact(parts, None if at is None else contracts[at].model) for parts, at in found]

    def rows(
        self,
        artifacts: Iterable[Artifact[Any]],
        *,
        by_item_of: str | None = None,
        with_confidence: bool = False,
    ) -> list[dict[str, Any]]:
        """The rows of the command's CSV with typed cells, for `pandas.DataFrame` or `polars.DataFrame`."""
        stored = [_native.Replay(artifact.to_json()) for artifact in artifacts]
        return self._router.rows(stored, by_item_of, with_confidence)

    def report(
        self,
        documents: Document | Iterable[Document],
        *,
        split: bool = False,
        pictures: bool = True,
        **options: Unpack[Options],
    ) -> str:
        """One HTML page on which a person checks and corrects the documents' values."""
        given = self._options(b"", options)
        listed = _listed(documents, given)
        named = [
            (it[0] or f"document {n}", it[1]) if isinstance(it, tuple) else it
            for n, it in enumerate(listed, 1)
        ]
        return Html(self._router.report(named, split, pictures, given))

    def _options(self, document: Document, options: Options) -> dict[str, str]:
        given = source_of(document) | self._settings | keywords(options, Options.__optional_keys__)
        return {**self._clock(), **given}

    def _clock(self) -> dict[str, str]:
        """As with the command, only a schedule reads the clock, and the artifact records the reading."""
        if "now" in self._settings or not any(contract.native.needs_now() for contract in self._contracts):
            return {}
        return {"now": read_clock()}


def read_clock() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def names(given: Sequence[str]) -> list[str]:
    """One name is not a sequence of letters."""
    return [given] if isinstance(given, str) else list(given)


def each(documents: Any) -> list[Any]:
    is_one = isinstance(documents, bytes | bytearray | memoryview | str | os.PathLike | Artifact)
    return [documents] if is_one else list(documents)


def _listed(documents: Document | Iterable[Document], given: dict[str, str]) -> list[tuple[str, bytes] | str]:
    """The native module opens paths itself. To it, `-` would be standard input."""
    return [
        (os.fspath(it) if os.fspath(it) != "-" else "./-")
        if isinstance(it, os.PathLike)
        else (given.get("source", ""), bytes_of(it, 0))
        for it in each(documents)
    ]
