"""The compiled contract."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack, overload

from . import _json, _native
from ._arguments import Document, Options, Settings, bytes_of, cannot_read, keywords
from ._artifact import Artifact, Model
from ._batches import Batches, names, read_clock
from ._contract import Contract, ContractLike
from ._evaluation import Evaluation
from ._types import Error, Violation, in_python_words


class Extractor(Batches[Model]):
    """A compiled contract. Make it once, then share it between threads or pickle it for processes."""

    __module__ = "fieldwright"

    @overload
    def __init__(self, contract: type[Model], **settings: Unpack[Settings]) -> None: ...
    @overload
    def __init__(self: "Extractor[Any]", contract: ContractLike, **settings: Unpack[Settings]) -> None: ...
    def __init__(self, contract: ContractLike, **settings: Unpack[Settings]) -> None:
        self._settings = keywords(settings, Settings.__optional_keys__)
        self._contract = Contract(contract)
        self._compile()

    def extract(self, document: Document, **options: Unpack[Options]) -> Artifact[Model]:
        """Finds the contract's fields. A document that cannot be read gives a `failed` artifact."""
        given = self._options(document, options)
        try:
            content = bytes_of(document, self._engine.max_input_bytes)
        except OSError as error:
            return Artifact(self._engine.failure(cannot_read(error), given), self._contract.model)
        return Artifact(self._engine.extract(content, given), self._contract.model)

    def plan(self, document: Document, **options: Unpack[Options]) -> dict[str, Any]:
        """The steps that `extract` would take, as `fieldwright plan --format json` prints them."""
        content = bytes_of(document, self._engine.max_input_bytes)
        return dict(_json.loads(self._engine.plan(content, self._options(document, options))))

    def check(self, document: Document, **options: Unpack[Options]) -> list[Violation]:
        """The rules that a text breaks, and the required fields that it lacks. No model is asked."""
        content = bytes_of(document, self._engine.max_input_bytes)
        found = self._engine.check(content, self._options(document, options))
        return [
            Violation(
                rule=rule,
                severity=severity,
                message=in_python_words(message),
                line=line,
                fixable=fixable,
                remedy=remedy,
            )
            for rule, severity, message, line, fixable, remedy in found
        ]

    def fix(self, document: Document, **options: Unpack[Options]) -> str:
        """The text with the contract's repairs applied. No file is changed."""
        try:
            text = bytes_of(document, self._engine.max_input_bytes).decode()
        except UnicodeDecodeError as error:
            raise Error("`fix` repairs text in UTF-8, and this is not", "input") from error
        return self._engine.fix(text, self._options(document, options))

    def prompt(self) -> str:
        """Instructions that make a model write what this contract reads."""
        return self._engine.prompt()

    def evaluate(
        self,
        truth: str | os.PathLike[str] | Iterable[Mapping[str, Any]],
        *,
        fields: Sequence[str] = (),
        **options: Unpack[Options],
    ) -> Evaluation:
        """Scores the contract on a `truth.jsonl`, on a folder that holds one, or on its lines as dicts."""
        labels = os.fspath(truth) if isinstance(truth, str | os.PathLike) else list(map(_json.dumps, truth))
        given = self._settings | keywords(options, Options.__optional_keys__)
        return Evaluation(*self._engine.evaluate(labels, names(fields), read_clock(), given))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_engine", "_router")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._compile()

    def _compile(self) -> None:
        self._engine = _native.Engine(self._contract.native, self._settings)
        self._router = _native.Router([self._engine])

    @property
    def _contracts(self) -> list[Contract]:
        return [self._contract]
