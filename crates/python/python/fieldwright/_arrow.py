"""Artifacts as rows of an Arrow table, whose types come from the contract alone."""

from datetime import date, datetime, time, timedelta
from decimal import Context, Decimal
from typing import Any

import pyarrow as pa

from . import _json
from ._artifact import Artifact
from ._types import Money, Shape

# The widest decimal that Spark, DuckDB and most warehouses read.
_DIGITS, _PLACES = 38, 10
_DECIMAL = pa.decimal128(_DIGITS, _PLACES)
_TYPES = {
    "integer": pa.int64(),
    "decimal": _DECIMAL,
    "boolean": pa.bool_(),
    "money": pa.struct([("amount", _DECIMAL), ("currency", pa.string())]),
    "date": pa.date32(),
    "time": pa.time64("us"),
    "datetime": pa.struct([("local", pa.timestamp("us")), ("offset_seconds", pa.int32())]),
}


def schema(fields: list[Shape]) -> pa.Schema:
    texts = [(name, pa.string()) for name in ("source", "status", "error", "hash")]
    return pa.schema([*texts, ("data", _type(("", "object", fields))), ("artifact", pa.large_string())])


def row(source: str | None, artifact: Artifact[Any], fields: list[Shape]) -> dict[str, Any]:
    unfit: list[str] = []
    data = _cell(artifact.data, ("", "object", fields), "data", unfit)
    return {
        "source": source,
        "status": artifact.status,
        "error": artifact.error or "; ".join(unfit) or None,
        "hash": artifact.hash,
        "data": data,
        "artifact": artifact.to_json(),
    }


def _type(field: Shape) -> pa.DataType:
    _, kind, children = field
    if kind == "object" and children:
        return pa.struct([(child[0], _type(child)) for child in children])
    if kind == "list" and children:
        return pa.list_(_type(children[0]))
    return _TYPES.get(kind, pa.string())


def _cell(value: Any, field: Shape, path: str, unfit: list[str]) -> Any:
    """A value that its column cannot hold exactly is null, and `unfit` says so."""
    _, kind, children = field
    match kind, value:
        case _, None:
            return None
        case "object", dict() if children:
            return {it[0]: _cell(value.get(it[0]), it, f"{path}.{it[0]}", unfit) for it in children}
        case "list", list() if children:
            return [_cell(it, children[0], f"{path}[{index}]", unfit) for index, it in enumerate(value)]
        case "integer", int() if -(2**63) <= value < 2**63:
            return value
        case "decimal", Decimal() if _fits(value):
            return _scaled(value)
        case "money", Money() if _fits(value.amount):
            return {"amount": _scaled(value.amount), "currency": value.currency}
        case ("boolean", bool()) | ("date", date()) | ("time", time()):
            return value
        case "datetime", str():
            return _cell(datetime.fromisoformat(value), field, path, unfit)
        case "datetime", datetime():
            offset = value.utcoffset()
            seconds = None if offset is None else offset // timedelta(seconds=1)
            return {"local": value.replace(tzinfo=None), "offset_seconds": seconds}
        case "duration", timedelta():
            return _json.iso_duration(value)
        case "string" | "enum" | "duration" | "recurrence", str():
            return value
        case _ if _type(field) == pa.string():
            return _json.dumps(value)
    unfit.append(f"`{path}` is null, because {_type(field)} cannot hold {_json.dumps(value)}")
    return None


def _fits(number: Decimal) -> bool:
    return number.adjusted() < _DIGITS - _PLACES and _scaled(number) == number


def _scaled(number: Decimal) -> Decimal:
    return number.quantize(Decimal(f"1e-{_PLACES}"), context=Context(prec=_DIGITS))
