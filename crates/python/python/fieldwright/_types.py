"""The small types that the package and its native module share."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, TypeAlias

Status: TypeAlias = Literal["success", "partial", "unresolved", "failed"]
Severity: TypeAlias = Literal["error", "warning"]
# A field's name, its type, and its members or its one item.
Shape: TypeAlias = tuple[str, str, list["Shape"]]


# An artifact's JSON is the command's, byte for byte, and so its remedies name the command's options.
_KEYWORDS = {
    "known": "known=",
    "lines": "extract_many(..., lines=True)",
    "locale": "locale=",
    "missing-as-null": "missing_as_null=True",
    "now": "now=",
    "ocr": "ocr=True",
    "ocr-languages": "ocr=",
    "split": "extract_many(..., split=True)",
    "timezone": "timezone=",
}
_OPTION = re.compile(rf"\b(pass|with|in|or) --({'|'.join(_KEYWORDS)})(?![\w-])")


def in_python_words(message: str) -> str:
    """A message with keyword arguments in the place of the command's options."""
    return _OPTION.sub(lambda it: f"{it[1]} `{_KEYWORDS[it[2]]}`", message)


class Error(Exception):
    """A broken contract, option or input. A missing value is a result, never an error.

    `kind` is `contract`, `usage`, `input`, `limit`, `artifact` or `provider`.
    """

    __module__ = "fieldwright"

    def __init__(self, message: str, kind: str = "usage") -> None:
        super().__init__(in_python_words(message))
        self.kind = kind


@dataclass(frozen=True)
class Money:
    """An exact amount, and its ISO 4217 code where the document settles it."""

    __module__ = "fieldwright"

    amount: Decimal
    currency: str | None

    @classmethod
    def __get_pydantic_json_schema__(cls, _schema: Any, _handler: Any) -> Any:
        members = {"amount": {"type": "string"}, "currency": {"type": ["string", "null"]}}
        return {"type": "object", "properties": members, "x-fieldwright": {"type": "money"}}


@dataclass(frozen=True, kw_only=True)
class Violation:
    """A broken rule, or a required field that a text lacks."""

    __module__ = "fieldwright"

    rule: str
    severity: Severity
    message: str
    line: int | None
    fixable: bool
    remedy: str | None
