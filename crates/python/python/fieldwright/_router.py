"""Several contracts for one inbox."""

import os
from collections.abc import Iterable
from typing import Any, Unpack

from . import _json, _native
from ._arguments import Document, Options, Settings, bytes_of, keywords
from ._artifact import Artifact
from ._batches import Batches
from ._contract import Contract, ContractLike


class Router(Batches[Any]):
    """Gives each document to the contract that it fits, or to none. It can be shared and pickled."""

    __module__ = "fieldwright"

    def __init__(self, contracts: Iterable[ContractLike], **settings: Unpack[Settings]) -> None:
        self._settings = keywords(settings, Settings.__optional_keys__)
        self._all = [Contract(contract) for contract in contracts]
        self._compile()

    def extract(self, document: Document, **options: Unpack[Options]) -> Artifact[Any]:
        """The artifact of the contract that fits. If none does, it is `unresolved` with no `contract`."""
        given = self._options(document, options)
        try:
            one: tuple[str, bytes] | str = (given.get("source", ""), self._bytes_of(document))
        except OSError:
            if not isinstance(document, os.PathLike) or os.path.isdir(document):
                raise
            # The native module fails on it too, and says why in an artifact.
            one = os.fspath(document)
        [(parts, at)] = self._router.extract_many([one], (False, False), 1, [], given)
        return Artifact(parts, None if at is None else self._all[at].model)

    def route(self, document: Document, **options: Unpack[Options]) -> dict[str, Any]:
        """The name of the `chosen` contract, and under `fits` how well each one fits."""
        return dict(
            _json.loads(self._router.route(self._bytes_of(document), self._options(document, options)))
        )

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_router"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._compile()

    @property
    def _contracts(self) -> list[Contract]:
        return self._all

    def _bytes_of(self, document: Document) -> bytes:
        return bytes_of(document, _native.max_input_bytes(self._settings))

    def _compile(self) -> None:
        self._router = _native.Router([_native.Engine(it.native, self._settings) for it in self._all])
