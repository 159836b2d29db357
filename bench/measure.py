"""Runs programs, measures them, and prints rows against their targets."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CONTRACTS = ROOT / "bench/contracts"
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
SCRATCH = TARGET / "bench/files"
FIELDWRIGHT = TARGET / "release/fieldwright"
TIMING = TARGET / "release/examples/timing"

Command = list[str | Path]


@dataclass
class Run:
    cpu: float
    wall: float
    output: str

    def records(self) -> list[Any]:
        return [json.loads(line) for line in self.output.splitlines()]


def run(command: Command, keep_output: bool = True, codes: tuple[int, ...] = (0, 1)) -> Run:
    """`codes` are those that Fieldwright may end with. Its 1 says only that some field is unresolved."""
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        output = process.stdout.read().decode(errors="replace") if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (codes if FIELDWRIGHT in command else (0,)):
        raise SystemExit(f"exit code {process.returncode} from {' '.join(map(str, command[:12]))}")
    return Run(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, output)


def run_for_memory(command: Command, keep_output: bool = True, codes: tuple[int, ...] = (0, 1)) -> tuple[Run, int]:
    """Also gives the peak in bytes. A child of this process would inherit its peak, so GNU time starts it."""
    report = SCRATCH / "peak"
    result = run(["time", "--quiet", "--format=%M", f"--output={report}", *command], keep_output, codes)
    return result, int(report.read_text()) * 1024


def extract(contract: Path, *arguments: str | Path, jobs: int = 1, form: str = "data") -> Command:
    return [FIELDWRIGHT, "extract", "--contract", contract, "--format", form, "--jobs", str(jobs), *arguments]


def cpu_of(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def best_of(rounds: int, *sides: Callable[[], float]) -> list[float]:
    """Each side's least time. The sides take turns, so that a busy spell slows them alike."""
    times = [[side() for side in sides] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


@contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def save(name: str, content: str | bytes) -> Path:
    path = SCRATCH / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def duration(seconds: float) -> str:
    unit, scale = ("µs", 1e6) if seconds < 1e-3 else ("ms", 1e3) if seconds < 1 else ("s", 1)
    return f"{seconds * scale:.3g} {unit}"


def megabytes(size: int) -> str:
    return f"{size / 1e6:.1f} MB"


def note(work: str, figures: str) -> None:
    print(f"{work:<66}{figures}", flush=True)


def row(work: str, figures: str, ratio: float, *, least: float = 0, most: float = 0) -> None:
    target, holds = (f">= {least}", ratio >= least) if least else (f"<= {most}", ratio <= most)
    print(f"{work:<66}{figures:<24}{ratio:>7.2f}  {target:<8}{'holds' if holds else 'MISSED'}", flush=True)
