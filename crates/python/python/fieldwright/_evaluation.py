"""How a contract does on labelled documents."""

import json
from typing import Any

from . import _display
from ._types import in_python_words


class Evaluation:
    """Precision, recall and calibration. It prints as `fieldwright eval` does."""

    __module__ = "fieldwright"

    def __init__(self, _json: str, _text: str) -> None:
        self._json, self._text = _json, _text
        self._whole = json.loads(_json)

    @property
    def precision(self) -> float | None:
        """The share of the answers that are right; none if there is no answer."""
        return self._whole["precision"]

    @property
    def recall(self) -> float | None:
        """The share of the labelled values that were found; none if there is no label."""
        return self._whole["recall"]

    @property
    def fields(self) -> dict[str, dict[str, Any]]:
        """Each field's `precision`, `recall`, `answered` and `labelled`."""
        return self._whole["fields"]

    def to_json(self) -> str:
        """All its figures and failures, as `fieldwright eval --format json` gives them for a suite."""
        return self._json

    def __str__(self) -> str:
        return in_python_words(self._text)

    def __repr__(self) -> str:
        return f"Evaluation(precision={self.precision}, recall={self.recall})"

    def _repr_html_(self) -> str:
        keys = ["precision", "recall", "answered", "labelled"]
        scores = [*self.fields.items(), ("(all)", self._whole)]
        caption = f"{self._whole['wholly_right']} of {self._whole['cases']} wholly right"
        return _display.table(caption, ["field", *keys], ([name, *map(it.get, keys)] for name, it in scores))
