#!/usr/bin/env python3
"""Holds that learning from half of a corpus lowers neither precision nor recall on the rest by more than 0.01."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# The floors hold the other corpora, well above their figures without examples.
CORPORA = ("emails", "filings-nda", "reports", "articles", "products", "invoices-pdf", "receipts", "prices", "dates")
MOST_LOSS = 0.01
# The same command, but its `learn --contract C --output FILE` learns nothing.
UNTAUGHT = '#!/bin/sh\nif [ "$1" = learn ]; then cp "$3" "$5"; else exec "$FIELDWRIGHT" "$@"; fi\n'


def figures(shared: Path, corpus: str, binary: str | Path) -> list[float]:
    """Precision and recall."""
    command = [sys.executable, f"{shared}/tools/score", f"{shared}/corpora/{corpus}", "--learn=half", f"--bin={binary}"]
    report = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    return [float(figure) for figure in re.findall(r"precision (\S+)  recall (\S+)", report)[-1]]


def main() -> int:
    shared, losses = Path(sys.argv[1]), []
    with tempfile.TemporaryDirectory() as folder:
        untaught = Path(folder, "untaught")
        untaught.write_text(UNTAUGHT)
        untaught.chmod(0o755)
        for corpus in CORPORA:
            before, after = (figures(shared, corpus, binary) for binary in (untaught, os.environ["FIELDWRIGHT"]))
            print(f"{corpus}: precision and recall go from {before} to {after}")
            losses += [round(was - now, 3) for was, now in zip(before, after, strict=True)]
    return 0 if max(losses) <= MOST_LOSS else 1


if __name__ == "__main__":
    sys.exit(main())
