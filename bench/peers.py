"""Fieldwright and other tools on the same files. A difference in values on generated files ends the run."""

import datetime
import gzip
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import documents
import extruct
from invoice2data.extract.loader import read_templates
from measure import (
    CONTRACTS,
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


def faster(work: str, ours: float, theirs: float, target: float) -> None:
    row(f"{work}: times faster", f"{duration(ours)} / {duration(theirs)}", theirs / ours, least=target)


def slower(work: str, ours: float, theirs: float, target: float) -> None:
    row(f"{work}: times slower", f"{duration(ours)} / {duration(theirs)}", ours / theirs, most=target)


def require_same(work: str, ours: list[Any], theirs: list[Any]) -> None:
    for mine, other in zip(ours, theirs, strict=True):
        if mine != other:
            raise SystemExit(f"{work}: the values differ\n  {mine}\n  {other}")


def load_template() -> Any:
    """invoice2data's form of the same regexes, with the date format given so that it takes its fast path."""
    types = {"string": {}, "date": {"type": "date"}, "decimal": {"type": "float"}}
    fields = {name: {"parser": "regex", "regex": rule["regex"], **types[rule["type"]]} for name, rule in FIELDS.items()}
    template = {"issuer": "Any", "keywords": ["INVOICE"], "fields": fields, "required_fields": list(fields)}
    path = save("templates/invoice.yml", json.dumps(template | {"options": {"date_formats": ["%Y-%m-%d"]}}))
    return read_templates(str(path.parent))[0]


def apply_template(template: Any, text: str) -> Any:
    prepared = template.prepare_input(text)
    return template.matches_input(prepared) and template.extract(prepared, "", None)


def as_data(found: dict[str, Any]) -> dict[str, Any]:
    values = {name: found[name] for name in FIELDS}
    return values | {name: str(day.date()) for name, day in values.items() if isinstance(day, datetime.datetime)}


def library_calls() -> None:
    texts = [documents.as_text(documents.invoice(seed)) for seed in range(200)]
    files = [save(f"text/{index:03}.txt", text) for index, text in enumerate(texts)]
    template = load_template()

    def timing(work: str, contract: Path) -> list[Any]:
        return run([TIMING, work, contract, *files]).records()

    def peer() -> float:
        return min(cpu_of(lambda: [apply_template(template, text) for text in texts]) for _ in range(5)) / len(texts)

    expected = [as_data(apply_template(template, text)) for text in texts]
    for work, contract in [("extract", PATTERNS), ("extract", SCHEMA), ("bare", PATTERNS)]:
        require_same(f"{work} with {contract.name}", timing(work, contract)[:-1], expected)
    patterns, schema, plan, bare, theirs = best_of(
        ROUNDS,
        lambda: timing("extract", PATTERNS)[-1],
        lambda: timing("extract", SCHEMA)[-1],
        lambda: timing("plan", PATTERNS)[-1],
        lambda: timing("bare", PATTERNS)[-1],
        peer,
    )
    faster("10 regex fields / invoice2data", patterns, theirs, 10)
    slower("10 regex fields / bare loop", patterns, bare, 6)
    faster("schema only / invoice2data", schema, theirs, 4)
    slower("plan() / bare loop", plan, bare, 2)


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
    faster(f"{name} / extruct", ours / len(files), theirs / len(files), 1.5)
    both = zip(run(command).records(), (set(markup_prices(markup)) for markup in peer()), strict=True)
    return [data["price"] in prices for data, prices in both if prices and "price" in data]


def generated_pages() -> None:
    files = [save(f"pages/{seed}.html", documents.product_page(seed)) for seed in range(60)]
    require_same("product pages", pages("product pages", CONTRACTS / "product.yaml", files), [True] * len(files))


def corpus(folder: Path) -> None:
    """Times the PDF and HTML files below a folder, gzipped or not, with its `schema.json` if it has one."""
    found: dict[str, list[Path]] = {".pdf": [], ".html": []}
    for index, path in enumerate(sorted(folder.rglob("*"))):
        suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        if suffix in found and path.is_file():
            content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            found[suffix].append(save(f"corpus/{index}{suffix}", content))
    if not any(found.values()):
        raise SystemExit(f"{folder} holds no PDF or HTML file")
    schema = folder / "schema.json"
    if files := found[".pdf"]:
        pdfs(f"{folder.name}, {len(files)} PDFs", schema if schema.exists() else CONTRACTS / "items.yaml", files)
    if files := found[".html"]:
        contract = schema if schema.exists() else CONTRACTS / "product.yaml"
        if agreed := pages(f"{folder.name}, {len(files)} pages", contract, files):
            print(f"  the same price on {sum(agreed)} of the {len(agreed)} pages where both have one")


def generated() -> None:
    library_calls()
    generated_pdfs()
    generated_pages()
    cold_start()
