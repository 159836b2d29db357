"""The result for one document."""

import re
from datetime import timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any, Generic, TypeVar

from . import _display, _json
from ._types import Error, Status, Violation, in_python_words

Model = TypeVar("Model")


class Artifact(Generic[Model]):
    """The values found in one document, with the evidence or the reason for each field."""

    __module__ = "fieldwright"

    def __init__(self, _parts: tuple[str, Status, dict[str, Any]], _model: type[Model] | None) -> None:
        self._text, self._status, self._data = _parts
        self._model = _model

    @property
    def status(self) -> Status:
        """How complete it is."""
        return self._status

    @property
    def confidence(self) -> Decimal | None:
        """The chance that every value in `data` is right. Only an artifact of the first release has none."""
        return self._whole.get("confidence")

    @property
    def contract(self) -> str | None:
        """The name of its contract; none if it fits none of a router's."""
        return self._whole["contract"]["name"]

    @property
    def segment(self) -> dict[str, Any] | None:
        """Where the document stands in its file, if that was split: its `index`, pages, lines or attachment."""
        return self._whole.get("segment")

    @property
    def repeats(self) -> str | None:
        """The source of the earlier document that it repeats, if its batch marked those."""
        return self._whole.get("repeats")

    @property
    def data(self) -> dict[str, Any]:
        """The resolved values. An unresolved field is absent."""
        return self._data

    @property
    def source(self) -> str | None:
        """The document's name, as the caller gave it."""
        return self._whole["source"]

    @property
    def fields(self) -> dict[str, dict[str, Any]]:
        """Each field's outcome by path, as the JSON holds it."""
        return self._whole["fields"]

    @property
    def violations(self) -> list[Violation]:
        """The broken rules. Only `check` gives remedies."""
        keys = ("rule", "severity", "message", "line", "fixable")
        return [Violation(**{key: it[key] for key in keys}, remedy=None) for it in self._whole["violations"]]

    @property
    def diagnostics(self) -> list[dict[str, str]]:
        """Remarks that change no value, as the JSON holds them."""
        return self._whole["diagnostics"]

    @property
    def calls(self) -> list[dict[str, Any]]:
        """The calls to models with their tokens and cost, as the JSON holds them."""
        return self._whole.get("calls", [])

    @property
    def next_question(self) -> dict[str, str] | None:
        """The `field` and `question` of the first required field that is still open."""
        return self._whole["next_question"]

    @property
    def error(self) -> str | None:
        """Why the document `failed`."""
        return self._whole.get("error")

    @property
    def hash(self) -> str:
        """The SHA-256 of all but the source, in hexadecimal."""
        return str(self._whole["hash"])

    def parse(self) -> Model:
        """`data` as an instance of the Pydantic model that was the contract."""
        model: Any = self._model
        if model is None:
            raise Error("`parse` needs a Pydantic model as the contract; read `data` instead")
        if self.error is not None:
            raise Error(self.error, "input")
        try:
            instance = model.model_validate(self.data, strict=False)
        except ValueError as error:
            causes = [f"\n`{path}` is unresolved: {why}" for path, why in self._open().items()]
            raise Error(f"the data does not fit the model: {error}{''.join(causes)}", "artifact") from error
        _refuse_rounded_months(self.data, instance)
        return instance

    def to_json(self) -> str:
        """The line that `fieldwright extract --format jsonl` prints, without its line end."""
        return self._text

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, Artifact) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __repr__(self) -> str:
        return f"Artifact(status={self.status!r}, data={self.data!r})"

    def _repr_html_(self) -> str:
        return _display.artifact_html(self._whole)

    @cached_property
    def _whole(self) -> dict[str, Any]:
        whole = dict(_json.loads(self._text))
        for part in [whole, *whole["fields"].values(), *whole["diagnostics"]]:
            part.update({key: in_python_words(part[key]) for key in ("error", "message") if key in part})
        return whole

    def _open(self) -> dict[str, str]:
        return {path: it["message"] for path, it in self.fields.items() if it["status"] == "unresolved"}


def _refuse_rounded_months(given: Any, made: Any) -> None:
    """Pydantic takes a month for 30 days, which would be a wrong value."""
    if isinstance(made, timedelta) and isinstance(given, str) and re.match(r"P\d+[YM]", given):
        raise Error(f"a timedelta cannot hold {given}, since months differ in length", "artifact")
    if isinstance(given, list) and isinstance(made, list | tuple):
        for pair in zip(given, made, strict=False):
            _refuse_rounded_months(*pair)
    elif isinstance(given, dict):
        members = made if isinstance(made, dict) else dict(getattr(made, "__dict__", {}))
        for name, field in getattr(type(made), "__pydantic_fields__", {}).items():
            if isinstance(field.validation_alias, str):
                members[field.validation_alias] = getattr(made, name)
        for name, member in given.items():
            _refuse_rounded_months(member, members.get(name))
