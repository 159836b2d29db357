"""The CPU time of builds from nothing. They take longer than all other groups together."""

import shutil

from measure import ROOT, SCRATCH, Command, row, run

FIRST_COMMAND: Command = ["extract", "--contract", ROOT / "fixtures/invoice.yaml", ROOT / "fixtures/invoice.txt"]


def from_nothing() -> None:
    folder = SCRATCH / "build"
    options: Command = ["--locked", "--manifest-path", ROOT / "Cargo.toml", "--target-dir", folder]
    builds: list[tuple[str, Command, int]] = [
        ("the README's first command", ["cargo", "run", *options, "--", *FIRST_COMMAND], 5),
        ("`cargo build --release`", ["cargo", "build", "--release", *options], 10),
    ]
    for work, command, target in builds:
        result = run(command, keep_output=False)
        row(f"minutes of CPU time, {work}", f"{result.wall / 60:.1f} by the clock", result.cpu / 60, most=target)
        shutil.rmtree(folder)
