"""Many documents, rows, scoring, drafts, reports and stored artifacts."""

import json
import os
import pickle
import subprocess
import sys
import zipfile
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from pydantic import BaseModel
from support import FIXTURES, FORMATS, INVOICE, INVOICE_CONTRACT, ROOT, artifacts, command

import fieldwright

ORDER = {"contract": "order", "fields": {"order_number": "string", "due_date": "date", "total": "money"}}
READING = {"contract": "reading", "fields": {"meter": "string", "kwh": "integer"}}
AN_ORDER = "Order number: A-17\nDue date: 2026-04-17\nTotal: 12.50 EUR"
A_READING = "Meter: M-4\nkWh: 4210"


def test_folders_archives_and_records_give_the_commands_artifacts(tmp_path: Path) -> None:
    (tmp_path / "b.txt").write_text("Total: 2.00")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("x.txt", "Total: 3.00")
        archive.writestr("y.txt", "Total: 4.00")
    found = fieldwright.extract_many([tmp_path, tmp_path / "gone.txt"], "receipt")
    assert [it.data.get("total") for it in found] == [Decimal(3), Decimal(4), Decimal(2), None]
    assert [it.to_json() for it in found] == artifacts("receipt", tmp_path, tmp_path / "gone.txt")

    rows = fieldwright.extract_many("note,total\nx,1.50\ny,2.50\n", "receipt", lines=True, source="a.csv")
    assert [(it.source, str(it.data["total"])) for it in rows] == [("a.csv:2", "1.50"), ("a.csv:3", "2.50")]


def test_a_batch_in_memory_equals_single_calls_and_marks_repeats() -> None:
    extractor, texts = fieldwright.Extractor(ORDER), [AN_ORDER, "nothing", AN_ORDER.encode()]
    assert extractor.extract_many(iter(texts), jobs=2) == [extractor.extract(text) for text in texts]
    marked = extractor.extract_many(texts, mark_repeats="order_number")
    assert [it.repeats for it in marked] == [None, None, "document 1"]
    assert fieldwright.replay(marked[2]) == []


def test_a_router_gives_each_document_its_contract(tmp_path: Path) -> None:
    router = pickle.loads(pickle.dumps(fieldwright.Router([ORDER, READING])))
    found = router.extract_many([A_READING, AN_ORDER, "See you at lunch."])
    assert [it.contract for it in found] == ["reading", "order", None]
    assert (found[0].data, found[2].diagnostics[0]["code"]) == (
        {"meter": "M-4", "kwh": 4210},
        "no_contract_fits",
    )
    assert router.extract(AN_ORDER) == found[1]
    assert router.route(A_READING)["chosen"] == "reading"
    assert router.extract(tmp_path / "gone.txt").status == "failed"
    assert [row["contract"] for row in router.rows(found)] == ["reading", "order", None]


def test_rows_fill_a_frame() -> None:
    found = fieldwright.extract_many([AN_ORDER, "nothing"], ORDER)
    rows = fieldwright.rows(found, ORDER)
    values = {"order_number": "A-17", "due_date": date(2026, 4, 17), "total": Decimal("12.50")}
    assert rows[0] == {"source": None, "status": "success", **values, "total.currency": "EUR"}
    assert pd.DataFrame(rows).shape == pl.DataFrame(rows).shape == (2, 6)
    assert pl.DataFrame(rows).schema["due_date"] == pl.Date

    invoice = fieldwright.extract(INVOICE, "invoice")
    items = fieldwright.rows([invoice], "invoice", by_item_of="line_items", with_confidence=True)
    assert pl.DataFrame(items)["line_items.amount"].sum() == Decimal("1004.00")
    assert items[0]["confidence"] == invoice.confidence > 0


def test_a_stored_artifact_has_its_types_again(tmp_path: Path) -> None:
    class Visit(BaseModel):
        day: date
        start: datetime
        length: timedelta
        fee: fieldwright.Money

    text = (
        '{"day": "2026-04-17", "start": "2026-04-17T09:30:00+02:00", "length": "PT90M", "fee": "80.00 EUR"}'
    )
    made = fieldwright.extract(text, Visit)
    loaded = fieldwright.load(made.to_json(), Visit)
    assert (loaded, loaded.data, loaded.parse()) == (made, made.data, made.parse())
    assert loaded.data["start"] == datetime(2026, 4, 17, 7, 30, tzinfo=timezone(timedelta()))
    assert fieldwright.load(made.to_json()).data["day"] == "2026-04-17"

    for form in ("json", "jsonl"):
        (tmp_path / "out").write_text(command("extract", "-c", "invoice", "-f", form, INVOICE, INVOICE))
        assert [it.data["due_date"] for it in fieldwright.load_many(tmp_path / "out")] == [
            date(2026, 4, 17)
        ] * 2
    for broken, why in [(tmp_path / "out", "2 artifacts"), ("out.json", "as a Path")]:
        with pytest.raises(fieldwright.Error, match=why):
            fieldwright.load(broken)
    with pytest.raises(fieldwright.Error, match="edited"):
        fieldwright.load(made.to_json().replace("80.00", "90.00"))
    assert fieldwright.load(FIXTURES / "released/format-1/scan.json").data == {"total": Decimal("163.50")}


def test_evaluate_draft_and_report_are_the_commands() -> None:
    scored = fieldwright.evaluate(FIXTURES / "truth.jsonl", INVOICE_CONTRACT)
    printed = json.loads(command("eval", "-c", INVOICE_CONTRACT, FIXTURES / "truth.jsonl", "-f", "json"))
    assert json.loads(scored.to_json()).items() <= printed.items()
    cases = [{"doc": INVOICE, "fields": {"due_date": date(2026, 4, 17), "total": Decimal(1)}}]
    assert fieldwright.evaluate(cases, "invoice").precision == 0.5
    assert fieldwright.evaluate(cases, "invoice", fields=["due_date"]).recall == 1

    assert fieldwright.draft(INVOICE) == command("init", INVOICE)
    assert fieldwright.draft("Nothing to see here") is None

    pdf = FORMATS / "invoice.pdf"
    assert fieldwright.report([INVOICE, pdf], "invoice") == command("report", "-c", "invoice", INVOICE, pdf)
    made = fieldwright.extract(INVOICE, "invoice")
    assert fieldwright.report(made) == command("report", "--results", "-", stdin=made.to_json())


def test_a_notebook_shows_outside_text_as_text() -> None:
    contract = {"fields": {"note": {"regex": "Note: (.+)"}, "total": "decimal"}}
    shown = fieldwright.extract("Note: <img src=x>", contract, source="<b>.txt")._repr_html_()
    assert "&lt;img src=x&gt;" in shown and "(not_found)" in shown and "<b>" not in shown
    framed = fieldwright.report("Note: <img src=x>", contract)._repr_html_()
    assert framed.startswith("<iframe sandbox=") and framed.count("<") == 2
    assert (
        "1 of 2 wholly right"
        in fieldwright.evaluate(FIXTURES / "truth.jsonl", INVOICE_CONTRACT)._repr_html_()
    )


def test_messages_name_keyword_arguments() -> None:
    assert "pass `ocr=True`" in fieldwright.extract(FORMATS / "scan.png", ORDER).error
    assert (
        fieldwright.extract("Due date: 03/04/2026", ORDER).fields["due_date"]["message"].endswith("`locale=`")
    )
    with pytest.raises(fieldwright.Error, match="ocr=True"):
        fieldwright.draft(FORMATS / "scan.png")


def test_the_guides_long_lived_command_answers_line_by_line(monkeypatch: pytest.MonkeyPatch) -> None:
    program = Path(os.environ.get("FIELDWRIGHT", ROOT / "target/debug/fieldwright"))
    monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)
    example = (ROOT / "docs/batches.md").read_text().split("```python")[1].split("```")[0]
    subprocess.run([sys.executable, "-c", example], check=True, timeout=60)


def test_a_split_file_gives_the_commands_artifacts_rows_and_report() -> None:
    scans = FIXTURES / "inbox/march/scans.pdf"
    made = fieldwright.extract_many(scans, "invoice", split=True)
    assert [it.to_json() for it in made] == artifacts("invoice", scans, "--split")
    assert made[1].segment == {"index": 1, "first_page": 2, "last_page": 3}
    assert [row["segment"] for row in fieldwright.rows(made, "invoice")] == ["page 1", "pages 2-3", "page 4"]
    assert "scans.pdf (pages 2-3)" in fieldwright.report(scans, "invoice", split=True, pictures=False)
    assert "split=True" in fieldwright.extract(scans, "invoice").diagnostics[0]["message"]
