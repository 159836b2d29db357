"""How the command's time and memory grow with its input, and its speed with more cores."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import documents
import squares
from measure import (
    CONTRACTS,
    FIELDWRIGHT,
    SCRATCH,
    Command,
    best_of,
    duration,
    extract,
    megabytes,
    note,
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


def square(case: Callable[[int], squares.Case], size: int) -> Command:
    arguments, files = case(size)
    paths = {name: save(f"square-{size}/{name}", content) for name, content in files.items()}
    return [FIELDWRIGHT, *(paths.get(argument, argument) for argument in arguments)]


def tenfold(what: str, size: int, command: Callable[[int], Command]) -> None:
    commands = [command(size), command(10 * size)]
    rounds = [[run_for_memory(each) for each in commands] for _ in range(ROUNDS)]
    if any(result.output.strip() == "{}" for result, _ in rounds[0]):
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
    for what, size, case in squares.CASES:
        tenfold(what, size, partial(square, case))


def memory() -> None:
    for name, contract, file in [
        ("running text", SCHEMA, text(810_000)),
        ("a table in text", SCHEMA, table(705_000)),
        ("CSV", SCHEMA, sheet(1_700_000)),
        ("HTML", CONTRACTS / "product.yaml", page(155_000)),
        *((f"HTML of {kind}", CONTRACTS / "product.yaml", markup(kind)) for kind in documents.MARKUP),
    ]:
        (result, peak), size = run_for_memory(extract(contract, file)), file.stat().st_size
        work = f"peak memory / size, {name} ({duration(result.cpu)})"
        row(work, f"{megabytes(peak)} / {megabytes(size)}", peak / size, most=10)
    long_lists()
    answer = save("answer.md", documents.answer(5_000_000))
    commands: list[tuple[str, Command]] = [
        ("`init` on 2 MB of CSV", ["init", sheet(70_000)]),
        ("`check` on 5 MB", ["check", "--contract", "cited-answer", answer]),
        ("`fix` on 5 MB", ["fix", "--contract", "cited-answer", answer]),
    ]
    for work, arguments in commands:
        result, peak = run_for_memory([FIELDWRIGHT, *arguments], keep_output=False)
        row(f"peak memory in MB, {work}", duration(result.cpu), peak / 1e6, most=100)


def long_lists() -> None:
    rows = 100_000
    for name, file in [("CSV", sheet(rows)), ("text", table(rows))]:
        result, peak = run_for_memory(extract(ITEMS, file, form="jsonl"), keep_output=False)
        work = f"KB a row, a list of {rows:,} rows in {name} ({duration(result.cpu)})"
        row(work, megabytes(peak), peak / rows / 1e3, most=1.5)
    result, peak = run_for_memory(extract(Path("invoice"), sheet(1_700_000), table(14), form="jsonl"), codes=(3,))
    refused, following = result.records()
    if "row limit" not in refused["error"] or not following["data"]:
        raise SystemExit("a table past the row limit must be refused, and the batch go on")
    note("refusing 50 MB of CSV for the contract `invoice`", f"{duration(result.cpu)}, {megabytes(peak)}")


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
