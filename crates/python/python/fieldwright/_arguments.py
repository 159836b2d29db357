"""Documents and keyword arguments, in the form that the native module takes."""

import os
import re
import warnings
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

from . import _json
from ._types import Error

Document: TypeAlias = bytes | bytearray | memoryview | str | os.PathLike[str]

_FILE_NAME = re.compile(
    r"\S+\.(pdf|txt|md|html?|xml|json|ya?ml|[ct]sv|eml|docx|xlsx|png|jpe?g)", re.IGNORECASE
)


class Options(TypedDict, total=False):
    """What can differ from one document to the next."""

    locale: str | None
    timezone: str | None
    now: datetime | str | None
    known: Mapping[str, Any] | None
    missing_as_null: bool
    source: str | None
    max_cost: Decimal | float | str | None
    max_calls: int | None


class Settings(Options, total=False):
    """What an extractor is made with. Its options are the defaults of its calls."""

    min_confidence: float | Decimal | None
    ask_below: float | Decimal | None
    models: str | os.PathLike[str] | Sequence[Mapping[str, Any]] | None
    allow_local: bool
    allow_remote: bool
    ocr: bool | str
    max_input_bytes: int | None
    max_unpacked_bytes: int | None
    max_nesting: int | None
    max_pages: int | None
    max_rows: int | None


def keywords(given: Mapping[str, Any], allowed: Collection[str]) -> dict[str, str]:
    texts = {}
    for name, value in given.items():
        if name not in allowed:
            raise TypeError(f"unexpected keyword argument `{name}`; use {', '.join(sorted(allowed))}")
        if value is not None and not (name == "ocr" and value is False):
            texts[name] = _as_text(name, value)
    return texts


def _as_text(name: str, value: object) -> str:
    match name, value:
        case "models", str() | os.PathLike():
            try:
                return Path(value).read_text(encoding="utf-8")
            except (OSError, UnicodeError) as error:
                raise Error(f"cannot read the models file: {error}") from error
        case "ocr", True:
            return "eng"
        case _, str() | os.PathLike():
            return _printable(value)
        case _, date():
            return value.isoformat()
        case _, float():
            return f"{Decimal(str(value)):f}"
    return _json.dumps(value)


def _printable(name: str | os.PathLike[str]) -> str:
    """A file's name need not be UTF-8."""
    return os.fspath(name).encode(errors="surrogateescape").decode(errors="replace")


def source_of(document: Document) -> dict[str, str]:
    return {"source": _printable(document)} if isinstance(document, os.PathLike) else {}


def bytes_of(document: Document, limit: int) -> bytes:
    """Of a file past the limit it reads only enough for the engine to refuse it."""
    if isinstance(document, str):
        if len(document) < 256 and _FILE_NAME.fullmatch(document):
            warnings.warn(f"a str is a document's text; pass Path({document!r}) to read a file", stacklevel=3)
        return document.encode()
    if isinstance(document, bytes | bytearray | memoryview):
        return bytes(document)
    if not isinstance(document, os.PathLike):
        raise TypeError(f"a document is bytes, text or a Path, not {type(document).__name__}")
    pieces, left = [], limit + 1
    with open(document, "rb") as file:
        # One read would allocate the whole limit.
        while left and (piece := file.read(min(left, 1 << 20))):
            pieces.append(piece)
            left -= len(piece)
    return b"".join(pieces)


def cannot_read(error: OSError) -> str:
    """In the command's words, which the hash of a `failed` artifact covers."""
    if isinstance(error, FileNotFoundError):
        return "cannot read the file: it does not exist"
    if isinstance(error, IsADirectoryError):
        return "cannot read the file: it is a folder"
    return f"cannot read the file: {error.strerror} (os error {error.errno})"
