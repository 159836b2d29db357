#!/usr/bin/env python3
"""Holds that joined PDFs are cut at the right pages, and that documents go to the contract of their kind."""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

KINDS = (
    "accounts", "articles", "emails", "filings-adbuy", "filings-nda", "invoices-pdf",
    "printouts", "products", "receipts", "statements", "trades",
)
LEARNT = ("filings-adbuy", "receipts", "statements", "trades")
JOINS = 40
OF_EACH_KIND = 12


def run(*arguments: object) -> list[dict[str, Any]]:
    command = [os.environ["FIELDWRIGHT"], *map(str, arguments)]
    printed = subprocess.run(command, check=False, capture_output=True).stdout
    return [json.loads(line) for line in printed.splitlines() if line.startswith(b"{")]


def cases(corpus: Path) -> list[dict[str, Any]]:
    defaults = json.loads((corpus / "suite.json").read_text())
    lines = [json.loads(line) for line in (corpus / "truth.jsonl").read_bytes().splitlines()]
    random.Random(7).shuffle(lines)
    return [{**defaults, **line, "doc": str(corpus / line["doc"])} for line in lines]


def segments(contract: Path, files: list[Any]) -> dict[str, list[dict[str, int]]]:
    found: dict[str, list[dict[str, int]]] = {}
    for artifact in run("extract", "--split", "-c", contract, *files):
        found.setdefault(artifact["source"], []).append(artifact["segment"])
    return found


def splitting(corpora: Path, scratch: Path) -> dict[str, tuple[list[bool], float]]:
    contract = scratch / "any.yaml"
    contract.write_text("fields: {word: {regex: 'x'}}")
    invoices, orders = (sorted(map(str, corpora.glob(f"{it}/docs/*.pdf"))) for it in ("invoices-pdf", "filings-adbuy"))
    singles, lots, wanted = segments(contract, invoices + orders), random.Random(7), {}
    for number in range(JOINS):
        parts = lots.sample([invoices, invoices + orders][number % 2], 3)
        joined = str(scratch / f"{number}.pdf")
        subprocess.run(["pdfunite", *parts, joined], check=True, capture_output=True)
        one, two, _ = (singles[part][-1]["last_page"] for part in parts)
        wanted[joined] = [1, 1 + one, 1 + one + two]
    cut = segments(contract, list(wanted))
    return {
        "single PDFs stay whole": ([len(it) == 1 for it in singles.values()], 0.99),
        "joined PDFs are cut rightly": ([[it["first_page"] for it in cut[name]] == wanted[name] for name in wanted], 0.95),
    }


def chosen(contracts: list[Path], documents: list[dict[str, Any]]) -> list[str | None]:
    flags = [word for contract in contracts for word in ("-c", contract)]
    return [it["contract"]["name"] for it in run("extract", *flags, *(it["doc"] for it in documents))]


def routing(corpora: Path, scratch: Path) -> dict[str, tuple[list[bool], float]]:
    schemas = {kind: corpora / kind / "schema.json" for kind in KINDS}
    names = {kind: json.loads(schema.read_text())["title"] for kind, schema in schemas.items()}
    plain, strangers, taught, unseen = [], [], [], {}
    for kind, own in schemas.items():
        documents = cases(corpora / kind)[:OF_EACH_KIND]
        plain += [it == names[kind] for it in chosen(list(schemas.values()), documents)]
        strangers += [it is None for it in chosen([it for it in schemas.values() if it != own], documents)]
    for kind in LEARNT:
        layouts: dict[str, list[dict[str, Any]]] = {}
        for case in cases(corpora / kind):
            layouts.setdefault(case["group"], []).append(case)
        largest = sorted(layouts.values(), key=len)[-3:]
        (scratch / "truth.jsonl").write_text("\n".join(json.dumps(it) for layout in largest for it in layout[:3]))
        run("learn", "-c", schemas[kind], scratch / "truth.jsonl", "-o", scratch / f"{kind}.yaml")
        unseen[kind] = [it for layout in largest for it in layout[3:9]]
    for kind, documents in unseen.items():
        taught += [it == names[kind] for it in chosen([scratch / f"{it}.yaml" for it in LEARNT], documents)]
    return {
        "among plain schemas, documents go to their own": (plain, 0.90),
        "without their own, they go to none": (strangers, 0.90),
        "among learnt contracts, they go to their own": (taught, 0.97),
    }


def main() -> int:
    corpora, holds = Path(sys.argv[1]).resolve() / "corpora", True
    with tempfile.TemporaryDirectory() as scratch:
        results = splitting(corpora, Path(scratch)) | routing(corpora, Path(scratch))
    for claim, (outcomes, least) in results.items():
        print(f"{claim}: {sum(outcomes)} of {len(outcomes)}, and {least:.0%} must")
        holds &= sum(outcomes) >= least * len(outcomes) > 0
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
