"""The checkout's fixtures, and the command that the package must agree with."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
FIXTURES = ROOT / "fixtures"
INVOICE = FIXTURES / "invoice.txt"
INVOICE_CONTRACT = FIXTURES / "invoice.yaml"
ORDER = FIXTURES / "order"
FORMATS = FIXTURES / "formats"


def command(*arguments: object, stdin: str = "") -> str:
    program = os.environ.get("FIELDWRIGHT", ROOT / "target" / "debug" / "fieldwright")
    done = subprocess.run(
        [str(program), *map(str, arguments)],
        input=stdin.encode(),
        capture_output=True,
        check=False,
        timeout=120,
    )
    assert done.stdout, done.stderr
    return done.stdout.decode()


def artifacts(contract: object, *arguments: object) -> list[str]:
    return (
        command("extract", "--contract", contract, "--format", "jsonl", *arguments)
        .removesuffix("\n")
        .split("\n")
    )
