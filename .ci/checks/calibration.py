#!/usr/bin/env python3
"""Holds that, in each corpus, values with a confidence of 0.95 or more are right 95 times in 100."""

import json
import os
import subprocess
import sys
from pathlib import Path

CORPORA = (
    "receipts", "invoices-pdf", "filings-adbuy", "filings-nda", "products", "articles",
    "sites", "printouts", "reports", "accounts", "statements", "trades",
)
LEAST = 0.95


def sure_answers(corpus: Path) -> tuple[int, float]:
    """The count of answers in the bands from 0.95 up, and the share of them that is right."""
    command = [os.environ["FIELDWRIGHT"], "eval", "--format", "json", str(corpus)]
    report = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    sure = [(band["answers"], band["right"]) for band in json.loads(report)["calibration"] if band["from"] >= LEAST]
    answers = sum(count for count, _ in sure)
    return answers, sum(count * right for count, right in sure) / max(answers, 1)


def main() -> int:
    results = {name: sure_answers(Path(sys.argv[1]) / "corpora" / name) for name in CORPORA}
    for name, (answers, right) in results.items():
        print(f"{name}: {right:.3f} of {answers} answers at {LEAST} or more are right")
    return 0 if all(right >= LEAST for _, right in results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
