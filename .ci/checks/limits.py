#!/usr/bin/env python3
"""Input past a limit must be refused in a second of CPU time and 200 MB. Below it, time and memory grow in step."""

import json
import os
import runpy
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

MB = 1_000_000
DEEP = 100_000
# For ten times the size. Quadratic work takes up to 100 times as long, and a busy machine blurs the 12 that is meant.
MOST_GROWTH = 20


def pdf(entries: bytes, stream: bytes) -> bytes:
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /Contents 4 0 R >>",
        b"<< %s /Length %d >>\nstream\n%s\nendstream" % (entries, len(stream), stream),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.7\n" + body + b"trailer\n<< /Root 1 0 R >>\n%%EOF\n"


def past_a_limit(folder: Path) -> Iterator[tuple[str, bytes]]:
    yield "deep.json", b"[" * DEEP
    yield "deep.xml", b"<item>" * DEEP
    yield "deep.yaml", b"a: " + b"[" * DEEP
    yield "deep.pdf", pdf(b"/Deep " + b"[" * DEEP, b"")
    yield "deep.eml", b"From: a@example.org\nContent-Type: message/rfc822\n\n" * DEEP
    aliases = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    yield "aliases.yaml", f"a0: &a0 ha\n{aliases}".encode()
    entities = "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 9}'>" for n in range(12))
    yield "entities.xml", f"<!DOCTYPE a [<!ENTITY e0 'ha'>{entities}]><a>&e12;</a>".encode()

    # After a full flush each packed block stands alone, and so can be repeated.
    packer = zlib.compressobj()
    first, block = (packer.compress(b" " * MB) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    yield "endless.pdf", pdf(b"/Filter /FlateDecode", first + block * 2000)
    yield "endless-twice.pdf", pdf(b"/Filter [/FlateDecode /FlateDecode]", zlib.compress(first + block * 2000))
    yield "endless.gz", b"\x1f\x8b\x08" + bytes(7) + first[2:] + block * 2000
    with (
        zipfile.ZipFile(folder / "archive", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as entry,
    ):
        for _ in range(600):
            entry.write(b" " * MB)
    yield "endless.docx", (folder / "archive").read_bytes()


def measure(*arguments: str, folder: Path | None = None) -> tuple[str, float, float]:
    """The start of the command's output, its CPU seconds and its peak megabytes."""
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen([os.environ["FIELDWRIGHT"], *arguments], stdout=output, cwd=folder)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        return output.read(MB).decode(errors="replace"), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / MB


def grows_in_step(folder: Path) -> Iterator[bool]:
    for name, size, case in runpy.run_path(str(Path(__file__).parents[2] / "bench/squares.py"))["CASES"]:
        times = []
        for arguments, files in map(case, (size, 10 * size)):
            for file, content in files.items():
                (folder / file).write_text(content)
            outputs, seconds, _ = zip(*(measure(*arguments, folder=folder) for _ in range(3)), strict=True)
            yield outputs[0].strip() not in ("", "{}")
            times.append(min(seconds))
        print(f"{size:,} to {10 * size:,} {name}: {times[1] / times[0]:.1f} times as long")
        yield times[1] <= MOST_GROWTH * times[0]


def long_sheets_are_lean(folder: Path) -> Iterator[bool]:
    rows = "".join(f"Oak shelf {row % 90},{row % 19 + 1},12.50,{row % 19 * 12.5 + 12.5:.2f}\n" for row in range(50_000))
    (folder / "rows.csv").write_text(f"Description,Quantity,Unit price,Amount\n{rows}")
    for arguments, most in [
        ("extract --contract contract.yaml", 70),
        ("extract --contract invoice", 300),
        ("init", 80),
    ]:
        output, _, peak = measure(*arguments.split(), "rows.csv", folder=folder)
        print(f"{arguments} on 50,000 rows: {peak:.0f} MB")
        yield bool(output) and peak <= most


def main() -> int:
    failures = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        contract = folder / "contract.yaml"
        contract.write_text("fields: {total: decimal}")
        # A child starts with this process's peak, so what is measured most closely comes first.
        failures += [*long_sheets_are_lean(folder), *grows_in_step(folder)].count(False)
        for file, content in past_a_limit(folder):
            (folder / file).write_bytes(content)
            artifact, seconds, peak = measure("extract", "--contract", str(contract), str(folder / file))
            error = json.loads(artifact).get("error", "")
            print(f"{file}: {seconds:.2f} s, {peak:.0f} MB: {error}")
            failures += "limit" not in error or seconds > 1 or peak > 200
        with (folder / "large.txt").open("wb") as large:
            for _ in range(50):
                large.write("Oak shelf, oiled (Größe 4)     4    1240.00\r\n".encode() * (MB // 47))
        text, seconds, peak = measure("text", str(folder / "large.txt"))
        print(f"50 MB of text: {seconds:.2f} s, {peak:.0f} MB")
        failures += not text.startswith("Oak shelf") or peak > 500
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
