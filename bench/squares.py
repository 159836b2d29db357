"""Work in which each of many things could be compared with each of many others. It needs only Python.

Each case takes a size, and gives the command's arguments and the files that they name.
"""

import json
from collections.abc import Callable, Mapping

Case = tuple[list[str], dict[str, str]]


def word(number: int) -> str:
    syllables = ["ba", "ke", "di", "lo", "mu", "ra", "se", "ti", "vo", "zu"]
    return "".join(syllables[int(digit)] for digit in f"{number:04}")


def extracting(fields: Mapping[str, object], name: str, content: str) -> Case:
    files = {"contract.json": json.dumps({"fields": fields}), name: content}
    return ["extract", "--contract", "contract.json", "--format", "data", name], files


def rows_of(code: object, size: int) -> Case:
    rows = "".join(f"{word(n).title()},{n}\n" for n in range(size))
    fields = {"rows": {"type": "list", "fields": {"code": code, "quantity": "integer"}}}
    return extracting(fields, "rows.csv", f"code,quantity\n{rows}")


def list_in_list(size: int) -> Case:
    words, texts = [word(n) for n in range(size)], {"items": "string"}
    fields = {"sent": texts, "known": texts, "is_known": {"type": "boolean", "derive": "all(sent in known)"}}
    return extracting(fields, "lists.json", json.dumps({"sent": words, "known": words[::-1]}))


def loose_scoring(size: int) -> Case:
    rows = [{"code": word(n), "quantity": n} for n in reversed(range(size))]
    truth = json.dumps({"doc": "rows.csv", "match": "loose", "fields": {"rows": rows}})
    files = rows_of("string", size)[1] | {"truth.jsonl": truth}
    return ["eval", "--contract", "contract.json", "--recall", "1", "truth.jsonl"], files


def named_fields(size: int) -> Case:
    lines = "".join(f"{word(n).title()}: {n + 1}\n" for n in range(size))
    return extracting({word(n): "integer" for n in range(size)}, "form.txt", lines)


def numbered_fields(size: int) -> Case:
    lines = "".join(f"Field {n}: {n + 7}\n" for n in range(size))
    return extracting({f"field_{n}": "integer" for n in range(size)}, "form.txt", lines)


def enum_over_rows(size: int) -> Case:
    return rows_of({"type": "enum", "values": [word(n) for n in range(size)]}, size)


def later_siblings(size: int) -> Case:
    page = "<!doctype html><h1>Notes</h1>" + "".join(f"<p>{word(n)}</p>" for n in range(size))
    return extracting({"notes": {"items": "string", "selector": "h1 ~ p"}}, "page.html", page)


def records_with_tables(size: int) -> Case:
    record = "Description   Qty   Amount\nOak             2     4.00\nPage 1 of 1\n"
    fields = {"items": {"type": "list", "fields": {"description": "string", "amount": "decimal"}}}
    return extracting(fields, "records.txt", record * size)


def cells_on_own_lines(size: int) -> Case:
    fields = {"items": {"type": "list", "fields": {"description": "string", "amount": "decimal"}}}
    return extracting(fields, "cells.txt", "Description\nQty\nAmount\n" + "Oak\n2\n4.00\n" * size)


# What grows, the smaller size, and the case.
CASES: list[tuple[str, int, Callable[[int], Case]]] = [
    ("fields", 500, named_fields),
    ("numbered fields", 500, numbered_fields),
    ("items, `list in list`", 3_000, list_in_list),
    ("items, scored loosely", 1_000, loose_scoring),
    ("rows and enum members", 1_000, enum_over_rows),
    ("siblings, `h1 ~ p`", 3_000, later_siblings),
    ("records, each with a table", 5_000, records_with_tables),
    ("rows with a line for each cell", 20_000, cells_on_own_lines),
]
