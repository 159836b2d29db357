"""A contract that has learnt from examples."""

import os
from pathlib import Path
from typing import Any, TypeAlias

Shares: TypeAlias = tuple[float | None, float | None]
Learnt: TypeAlias = tuple[str, str, list[str], bool, list[tuple[str, Shares, Shares]]]


class Learning:
    """A learnt contract, which every call takes as its contract. It prints as `fieldwright learn` does."""

    __module__ = "fieldwright"

    def __init__(self, _learnt: Learnt, _model: type[Any] | None) -> None:
        self._yaml, self._text, self._warnings, self._is_complete, self._fields = _learnt
        self._model = _model

    @property
    def yaml(self) -> str:
        """The contract as one file, which needs neither the examples nor the contract that it came from."""
        return self._yaml

    @property
    def warnings(self) -> list[str]:
        """Each label that could not be used, with its document and the cause."""
        return list(self._warnings)

    @property
    def is_complete(self) -> bool:
        """Whether every labelled value was found in its document."""
        return self._is_complete

    @property
    def fields(self) -> dict[str, dict[str, dict[str, float | None]]]:
        """Each field's `precision` and `recall`, `before` and `after`, on examples left out in turn."""

        def named(shares: Shares) -> dict[str, float | None]:
            return {"precision": shares[0], "recall": shares[1]}

        return {path: {"before": named(before), "after": named(after)} for path, before, after in self._fields}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the contract, with the bytes that the command would."""
        Path(path).write_bytes(self._yaml.encode())

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Learning(fields={list(self.fields)})"
