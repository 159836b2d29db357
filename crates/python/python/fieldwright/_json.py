"""JSON in which decimals keep their digits."""

import json
import os
from collections.abc import Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from typing import Any

from ._types import Money


def loads(text: str) -> Any:
    return json.loads(text, parse_float=Decimal)


def dumps(value: object) -> str:
    """Also takes every type that an artifact's `data` holds."""
    match value:
        case Enum():
            return dumps(value.value)
        case Decimal() if value.is_finite():
            return f"{value:f}"
        case Mapping():
            members = (f"{dumps(str(key))}:{dumps(member)}" for key, member in value.items())
            return "{" + ",".join(members) + "}"
        case list() | tuple():
            return "[" + ",".join(map(dumps, value)) + "]"
        case Money():
            return dumps({"amount": f"{value.amount:f}", "currency": value.currency})
        case date() | time():
            return dumps(value.isoformat())
        case os.PathLike():
            return dumps(os.fspath(value))
        case timedelta():
            return dumps(iso_duration(value))
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def iso_duration(length: timedelta) -> str:
    hours, rest = divmod(length.seconds, 3600)
    seconds = rest % 60 + Decimal(length.microseconds) / 1_000_000
    units = zip((hours, rest // 60, seconds), "HMS", strict=True)
    clock = "".join(f"{count}{unit}" for count, unit in units if count)
    days = f"{length.days}D" if length.days else ""
    return f"P{days}T{clock}" if clock else f"P{days or 'T0S'}"
