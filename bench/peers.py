"""Fieldwright and other tools on the same files. A difference in values on generated files ends the run."""

import datetime
import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import documents
import extruct
from invoice2data.extract.loader import read_templates
from measure import (
    CONTRACTS,
    FIELDWRIGHT,
    SCRATCH,
    TIMING,
    Command,
    best_of,
    cpu_of,
    duration,
    extract,
    row,
    run,
    save,
)
from yaml import safe_load  # type: ignore[import-untyped, unused-ignore]

PATTERNS, SCHEMA = CONTRACTS / "patterns.yaml", CONTRACTS / "schema.yaml"
FIELDS = safe_load(PATTERNS.read_text())["fields"]
ROUNDS = 7
DAY = r"\d{4}-\d{2}-\d{2}"
UNDER_LABELS = {
    "invoice_number": r"(INV-\d+)",
    "invoice_date": rf"INV-\d+ +({DAY})",
    "due_date": rf"({DAY}) +PO-",
    "order_number": r"(PO-\d+)",
    "customer_number": r"(C-\d+)",
    "currency": r"C-\d+ +([A-Z]{3})",
}


def with_regexes(regexes: dict[str, str]) -> dict[str, Any]:
    return FIELDS | {name: FIELDS.get(name, {"type": "string"}) | {"regex": regex} for name, regex in regexes.items()}


# Each layout's name, its document for a seed, and the fields of invoice2data's template for it.
LAYOUTS: list[tuple[str, Callable[[int], documents.Lines], dict[str, Any]]] = [
    ("labels with colons", documents.invoice, FIELDS),
    (
        "29 rows and a supplier",
        lambda seed: documents.invoice(seed, rows=29, notes=0),
        with_regexes({"supplier": r"\A(.+)"}),
    ),
    (
        "two columns",
        lambda seed: documents.side_by_side(documents.invoice(seed)),
        with_regexes({name: rule["regex"].replace(":", "") for name, rule in FIELDS.items()}),
    ),
    ("labels above", lambda seed: documents.labels_above(documents.invoice(seed)), with_regexes(UNDER_LABELS)),
]


def faster(work: str, ours: float, theirs: float, target: float) -> None:
    row(f"{work}: times faster", f"{duration(ours)} / {duration(theirs)}", theirs / ours, least=target)


def slower(work: str, ours: float, theirs: float, target: float) -> None:
    row(f"{work}: times slower", f"{duration(ours)} / {duration(theirs)}", ours / theirs, most=target)


def require_same(work: str, ours: list[Any], theirs: list[Any]) -> None:
    for mine, other in zip(ours, theirs, strict=True):
        if mine != other:
            raise SystemExit(f"{work}: the values differ\n  {mine}\n  {other}")


def load_template(rules: dict[str, Any] = FIELDS) -> Any:
    """invoice2data's form of the same regexes, with the date format given so that it takes its fast path."""
    types = {"string": {}, "date": {"type": "date"}, "decimal": {"type": "float"}}
    fields = {name: {"parser": "regex", "regex": rule["regex"], **types[rule["type"]]} for name, rule in rules.items()}
    template = {"issuer": "Any", "keywords": ["INVOICE"], "fields": fields, "required_fields": list(fields)}
    path = save("templates/invoice.yml", json.dumps(template | {"options": {"date_formats": ["%Y-%m-%d"]}}))
    return read_templates(str(path.parent))[0]


def apply_template(template: Any, text: str) -> Any:
    prepared = template.prepare_input(text)
    return template.matches_input(prepared) and template.extract(prepared, "", None)


def as_data(found: dict[str, Any], rules: dict[str, Any] = FIELDS) -> dict[str, Any]:
    values = {name: found[name] for name in rules}
    return values | {name: str(day.date()) for name, day in values.items() if isinstance(day, datetime.datetime)}


class Invoices:
    """Two hundred texts of one layout, with the peer's template and its values."""

    def __init__(self, layout: Callable[[int], documents.Lines], rules: dict[str, Any]) -> None:
        self.texts = [documents.as_text(layout(seed)) for seed in range(200)]
        self.files = [save(f"text/{index:03}.txt", text) for index, text in enumerate(self.texts)]
        self.template = load_template(rules)
        self.expected = [as_data(apply_template(self.template, text), rules) for text in self.texts]

    def ours(self, work: str, contract: Path) -> float:
        *data, seconds = run([TIMING, work, contract, *self.files]).records()
        if data:
            require_same(f"{work} with {contract.name}", data, self.expected)
        return float(seconds)

    def theirs(self) -> float:
        times = (cpu_of(lambda: [apply_template(self.template, text) for text in self.texts]) for _ in range(5))
        return min(times) / len(self.texts)

    def learn(self, contract: Path) -> Path:
        examples = zip(self.files[:5], self.expected, strict=False)
        truth = "".join(json.dumps({"doc": file.name, "fields": data}) + "\n" for file, data in examples)
        learnt = SCRATCH / "learnt.yaml"
        run([FIELDWRIGHT, "learn", "--contract", contract, "--output", learnt, save("text/truth.jsonl", truth)])
        return learnt


def by_regexes() -> None:
    invoices = Invoices(documents.invoice, FIELDS)
    sides = (partial(invoices.ours, work, PATTERNS) for work in ("extract", "plan", "bare"))
    patterns, plan, bare, theirs = best_of(ROUNDS, *sides, invoices.theirs)
    faster("10 regex fields / invoice2data", patterns, theirs, 20)
    slower("10 regex fields / bare loop", patterns, bare, 6)
    slower("plan() / bare loop", plan, bare, 2)


def by_schema() -> None:
    for name, layout, rules in LAYOUTS:
        invoices = Invoices(layout, rules)
        contract = save("schema.json", json.dumps({"fields": {key: rule["type"] for key, rule in rules.items()}}))
        sides = (partial(invoices.ours, "extract", each) for each in (contract, invoices.learn(contract)))
        schema, learnt, theirs = best_of(ROUNDS, *sides, invoices.theirs)
        faster(f"schema only, {name} / invoice2data", schema, theirs, 5)
        slower(f"learnt, {name} / schema only", learnt, schema, 2)


def cold_start() -> None:
    file = save("cold.txt", documents.as_text(documents.invoice(0)))
    load_template()
    peer: Command = [Path(sys.executable).with_name("invoice2data"), "--exclude-built-in-templates"]
    peer += ["-t", SCRATCH / "templates", "-i", "text", "-f", "json", "-o", SCRATCH / "cold", file]
    for name, contract in [("regexes", PATTERNS), ("schema only", SCHEMA)]:
        command = extract(contract, file, form="jsonl")
        ours, theirs = best_of(2 * ROUNDS, lambda: run(command).cpu, lambda: run(peer).cpu)  # noqa: B023
        expected = [as_data(found) for found in json.loads((SCRATCH / "cold.json").read_text())]
        require_same("the CLI", [artifact["data"] for artifact in run(command).records()], expected)
        faster(f"cold CLI, {name} / invoice2data's", ours, theirs, 20)


def pdfs(name: str, contract: Path, files: list[Path]) -> tuple[list[Any], list[str]]:
    """Gives our data and the peer's text."""
    command = extract(contract, *files)
    peers: list[Command] = [["pdftotext", "-layout", file, "-"] for file in files]
    ours, theirs = best_of(ROUNDS, lambda: run(command).cpu, lambda: sum(run(peer).cpu for peer in peers))
    faster(f"{name} / pdftotext", ours / len(files), theirs / len(files), 3)
    return run(command).records(), [run(peer).output for peer in peers]


def generated_pdfs() -> None:
    files = [SCRATCH / f"invoice-{seed}.pdf" for seed in range(40)]
    for seed, file in enumerate(files):
        documents.save_pdf(documents.invoice(seed, rows=5 + seed), file)
    ours, texts = pdfs("PDF invoices", CONTRACTS / "items.yaml", files)
    template, shared = load_template(), ["invoice_number", "invoice_date", "due_date", "tax", "total", "iban"]
    theirs = [as_data(apply_template(template, text)) for text in texts]
    require_same("PDF invoices", *([[data.get(key) for key in shared] for data in side] for side in (ours, theirs)))


def markup_prices(node: Any) -> Iterator[float]:
    if isinstance(node, dict) and str(node.get("price")).replace(".", "", 1).isdecimal():
        yield float(node["price"])
    if isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from markup_prices(inner)


def pages(name: str, contract: Path, files: list[Path]) -> list[bool]:
    """Gives, for each page on which both sides have a price, whether ours is in the peer's markup."""
    command, contents = extract(contract, *files), [file.read_bytes() for file in files]

    def peer() -> list[Any]:
        # Its default adds RDFa and microformats, which take several times longer.
        syntaxes = ["json-ld", "microdata", "opengraph"]
        return [extruct.extract(content, syntaxes=syntaxes, errors="ignore") for content in contents]

    ours, theirs = best_of(ROUNDS, lambda: run(command).cpu, lambda: cpu_of(peer))
    faster(f"{name} / extruct", ours / len(files), theirs / len(files), 3)
    both = zip(run(command).records(), (set(markup_prices(markup)) for markup in peer()), strict=True)
    return [data["price"] in prices for data, prices in both if prices and "price" in data]


def generated_pages() -> None:
    files = [save(f"pages/{seed}.html", documents.product_page(seed)) for seed in range(60)]
    require_same("product pages", pages("product pages", CONTRACTS / "product.yaml", files), [True] * len(files))


def generated() -> None:
    by_regexes()
    by_schema()
    generated_pdfs()
    generated_pages()
    cold_start()
