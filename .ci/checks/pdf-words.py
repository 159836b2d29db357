#!/usr/bin/env python3
"""Our text of each corpus of PDFs must hold 99% of the words that pdftotext finds, wherever spaces fall."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

FLOOR = 0.99


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def share_held(corpus: Path) -> float:
    held = total = 0
    for pdf in sorted(corpus.glob("docs/*.pdf")):
        ours = "".join(output(os.environ["FIELDWRIGHT"], "text", str(pdf)).split())
        theirs = Counter(output("pdftotext", "-layout", str(pdf), "-").split())
        held += sum(min(count, ours.count(word)) for word, count in theirs.items())
        total += theirs.total()
    return held / total


def main() -> int:
    shares = {name: share_held(Path(sys.argv[1], "corpora", name)) for name in ("invoices-pdf", "filings-adbuy")}
    for name, share in shares.items():
        print(f"{name}: {share:.2%} of pdftotext's words")
    return int(min(shares.values()) < FLOOR)


if __name__ == "__main__":
    sys.exit(main())
