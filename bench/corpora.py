"""Times folders of real documents: each library call, and then PDFs and product pages against their peers."""

import gzip
import json
import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

import peers
from measure import CONTRACTS, TIMING, duration, note, run, save


def cases(folder: Path) -> Iterator[dict[str, Any]]:
    """The lines of its `truth.jsonl` over the defaults of its `suite.json`; else each of its PDFs and pages."""
    truth, suite = folder / "truth.jsonl", folder / "suite.json"
    defaults = json.loads(suite.read_text()) if suite.exists() else {}
    if truth.exists():
        yield from (defaults | json.loads(line) for line in truth.read_text().split("\n") if line)
    else:
        yield from ({"doc": path} for path in sorted(folder.rglob("*")) if {".pdf", ".html"} & set(path.suffixes))


def document(folder: Path, number: int, case: dict[str, Any]) -> Path:
    if "doc" not in case:
        return save(f"corpus/{number}.{case.get('ext', 'txt')}", case["text"])
    path: Path = (folder / case["doc"]).absolute()
    return save(f"corpus/{number}-{path.stem}", gzip.decompress(path.read_bytes())) if path.suffix == ".gz" else path


def schema_of(folder: Path, case: dict[str, Any], file: Path) -> str:
    usual = CONTRACTS / ("product.yaml" if file.suffix == ".html" else "items.yaml")
    own = folder / "schema.json"
    return json.dumps(case["schema"]) if "schema" in case else (own if own.exists() else usual).read_text()


def measure(folder: Path) -> None:
    by_schema = defaultdict(list)
    for number, case in enumerate(cases(folder.absolute())):
        # OCR's time is Tesseract's.
        if not case.get("ocr"):
            file = document(folder, number, case)
            by_schema[schema_of(folder, case, file)].append(file)
    times: list[float] = []
    for schema, files in by_schema.items():
        times += run([TIMING, "each", save("corpus/contract.yaml", schema), *files]).records()
    if not times:
        return
    slow = sorted(times)[math.ceil(0.99 * len(times)) - 1]
    note(f"{folder.name}, {len(times)} documents: mean / 99th percentile", f"{duration(mean(times))} / {duration(slow)}")
    if len(by_schema) == 1:
        against_peers(folder.name, schema, files)


def against_peers(name: str, schema: str, files: list[Path]) -> None:
    contract = save("corpus/contract.yaml", schema)
    if pdfs := [file for file in files if file.suffix == ".pdf"]:
        peers.pdfs(f"{name}, {len(pdfs)} PDFs", contract, pdfs)
    if "price" in schema and (pages := [file for file in files if file.suffix == ".html"]):
        agreed = peers.pages(f"{name}, {len(pages)} pages", contract, pages)
        print(f"  the same price on {sum(agreed)} of the {len(agreed)} pages where both have one")
