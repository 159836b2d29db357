"""How the command's time and memory grow with its input, and its speed with more cores."""

import os
from collections.abc import Callable
from pathlib import Path

import documents
from measure import (
    CONTRACTS,
    SCRATCH,
    Command,
    best_of,
    duration,
    extract,
    megabytes,
    row,
    run,
    run_for_memory,
    save,
)

ITEMS, SCHEMA = CONTRACTS / "items.yaml", CONTRACTS / "schema.yaml"
ROUNDS = 3


def text(notes: int) -> Path:
    return save(f"notes-{notes}.txt", documents.as_text(documents.invoice(1, notes=notes)))


def table(rows: int) -> Path:
    return save(f"rows-{rows}.txt", documents.as_text(documents.invoice(1, rows=rows)))


def sheet(rows: int) -> Path:
    return save(f"rows-{rows}.csv", documents.as_csv(documents.invoice(1, rows=rows)))


def page(cards: int) -> Path:
    return save(f"cards-{cards}.html", documents.product_page(1, cards))


def markup(kind: str) -> Path:
    return save(f"markup-{kind}.html", documents.markup_page(kind, 50_000_000))


def pdf(pages: int) -> Path:
    path = SCRATCH / f"pages-{pages}.pdf"
    documents.save_pdf(documents.invoice(1, rows=pages * documents.LINES_A_PAGE), path)
    return path


def form(fields: int) -> Command:
    contract, content = documents.form(fields)
    return extract(save(f"form-{fields}.yaml", contract), save(f"form-{fields}.txt", content))


def tenfold(what: str, size: int, command: Callable[[int], Command]) -> None:
    commands = [command(size), command(10 * size)]
    rounds = [[run_for_memory(each) for each in commands] for _ in range(ROUNDS)]
    if not all(result.records()[0] for result, _ in rounds[0]):
        raise SystemExit(f"{what}: nothing was extracted")
    small, large = (min(result.cpu for result, _ in side) for side in zip(*rounds, strict=True))
    low, high = (peak for _, peak in rounds[0])
    name = f"{size:,} to {10 * size:,} {what}"
    row(f"{name}: time", f"{duration(small)} / {duration(large)}", large / small, most=12)
    row(f"{name}: memory", f"{megabytes(low)} / {megabytes(high)}", high / low, most=12)


def scaling() -> None:
    tenfold("lines of text", 10_000, lambda size: extract(ITEMS, text(size)))
    tenfold("rows in text", 2_000, lambda size: extract(ITEMS, table(size)))
    tenfold("rows of CSV", 2_000, lambda size: extract(ITEMS, sheet(size)))
    tenfold("cards in HTML", 2_000, lambda size: extract(CONTRACTS / "product.yaml", page(size)))
    tenfold("pages of PDF", 30, lambda size: extract(ITEMS, pdf(size)))
    tenfold("fields", 500, form)


def memory() -> None:
    for name, contract, file in [
        ("running text", SCHEMA, text(810_000)),
        ("a table in text", SCHEMA, table(705_000)),
        ("HTML", CONTRACTS / "product.yaml", page(155_000)),
        *((f"HTML of {kind}", CONTRACTS / "product.yaml", markup(kind)) for kind in documents.MARKUP),
    ]:
        (result, peak), size = run_for_memory(extract(contract, file)), file.stat().st_size
        work = f"peak memory / size, {name} ({duration(result.cpu)})"
        row(work, f"{megabytes(peak)} / {megabytes(size)}", peak / size, most=10)


def batches() -> None:
    files = [save(f"{count}.jsonl", "".join(map(documents.record, range(count)))) for count in (10**4, 10**6)]
    commands = [extract(SCHEMA, "--lines", file, jobs=2, form="jsonl") for file in files]
    low, high = (run_for_memory(command, keep_output=False)[1] for command in commands)
    row("10,000 to 1,000,000 records: memory", f"{megabytes(low)} / {megabytes(high)}", high / low, most=1.5)

    if len(os.sched_getaffinity(0)) < 2:
        print("--jobs is not measured: there is one core")
        return
    for seed in range(5_000):
        save(f"batch/{seed:04}.txt", documents.as_text(documents.invoice(seed)))
    single, double = (extract(ITEMS, SCRATCH / "batch", jobs=jobs, form="jsonl") for jobs in (1, 2))
    if run(single).output != run(double).output:
        raise SystemExit("--jobs changes the output")
    one, two = best_of(5, lambda: run(single, keep_output=False).wall, lambda: run(double, keep_output=False).wall)
    row("5,000 files, --jobs 2 / 1: times faster, by the clock", f"{duration(two)} / {duration(one)}", one / two, least=1.7)
