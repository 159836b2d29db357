#!/usr/bin/env python3
"""Holds `learn` to floors with other examples than each layout's first, on which it was tuned."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

SEEDS = range(11, 17)
# The corpus, the examples, and the least mean precision and recall.
FLOORS = (
    ("trades", "3", 0.965, 0.825),
    ("trades", "1", 0.955, 0.73),
    ("trades", "half", 0.96, 0.705),
    ("sites", "3", 0.98, 0.97),
    ("printouts", "3", 0.97, 0.88),
    ("accounts", "3", 0.98, 0.97),
    ("filings-adbuy", "3", 0.97, 0.95),
    ("receipts", "3", 0.93, 0.93),
    ("statements", "half", 0.97, 0.9),
)


def write_shuffled(corpus: Path, folder: Path, seed: int) -> None:
    """The same suite in another order. The scorer halves the layouts by their names, so those change too."""
    for entry in corpus.iterdir():
        if entry.name != "truth.jsonl":
            (folder / entry.name).symlink_to(entry)
    cases = [json.loads(line) for line in (corpus / "truth.jsonl").read_text(encoding="utf-8").splitlines()]
    random.Random(seed).shuffle(cases)
    renamed = [case | {"group": f"{case['group']}{seed}"} if case.get("group") else case for case in cases]
    (folder / "truth.jsonl").write_text("".join(json.dumps(case) + "\n" for case in renamed), encoding="utf-8")


def figures(shared: Path, corpus: str, examples: str, seed: int) -> list[float]:
    """Precision and recall."""
    with tempfile.TemporaryDirectory() as folder:
        write_shuffled(shared / "corpora" / corpus, Path(folder), seed)
        options = [f"--learn={examples}", f"--bin={os.environ['FIELDWRIGHT']}"]
        command = [sys.executable, f"{shared}/tools/score", folder, *options]
        report = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    return [float(figure) for figure in re.findall(r"precision (\S+)  recall (\S+)", report)[-1]]


def main() -> int:
    shared, holds = Path(sys.argv[1]).resolve(), True
    for corpus, examples, least_precision, least_recall in FLOORS:
        draws = [figures(shared, corpus, examples, seed) for seed in SEEDS]
        precision, recall = (mean(column) for column in zip(*draws, strict=True))
        print(f"{corpus} --learn {examples}: precision {precision:.3f}, recall {recall:.3f}; draws {draws}")
        holds &= precision >= least_precision and recall >= least_recall
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
