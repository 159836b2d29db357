"""The package and the command give the same bytes."""

import json
import shutil
from decimal import Decimal
from pathlib import Path

import pytest
from support import FORMATS, INVOICE, INVOICE_CONTRACT, ORDER, artifacts, command

import fieldwright

DOCUMENTS = [
    *sorted(FORMATS.glob("invoice*")),
    FORMATS / "locked.pdf",
    FORMATS / "scan.png",
    FORMATS / "absent.txt",
]


@pytest.mark.parametrize("contract", [FORMATS / "contract.yaml", "invoice"], ids=["path", "built-in"])
def test_every_format_gives_the_commands_artifact(contract: Path | str) -> None:
    extractor = fieldwright.Extractor(contract)
    found = [extractor.extract(document) for document in DOCUMENTS]
    assert [artifact.to_json() for artifact in found] == artifacts(contract, *DOCUMENTS)
    assert sum(bool(artifact.data) for artifact in found) >= 15
    assert found[-1].error == "cannot read the file: it does not exist"


def test_every_setting_reaches_the_artifact() -> None:
    artifact = fieldwright.extract(
        ORDER / "order.txt",
        contract=ORDER / "contract.yaml",
        locale="en-GB",
        timezone="Europe/Berlin",
        now="2026-03-02T09:30:00",
        known={"channel": "téléphone", "net": Decimal("250.00")},
        min_confidence=0.81,
        models=ORDER / "models.yaml",
        allow_remote=True,
        max_cost="0.50",
        max_calls=5,
        max_input_bytes=9000,
        max_unpacked_bytes=8000,
        max_nesting=70,
        max_pages=6,
    )
    flags = """--locale en-GB --timezone Europe/Berlin --now 2026-03-02T09:30:00 --min-confidence 0.81
        --known {"channel":"téléphone","net":250.00} --allow-remote --max-cost 0.50 --max-calls 5
        --max-input-bytes 9000 --max-unpacked-bytes 8000 --max-nesting 70 --max-pages 6"""
    files = [ORDER / "order.txt", "--models", ORDER / "models.yaml"]
    assert [artifact.to_json()] == artifacts(ORDER / "contract.yaml", *files, *flags.split())
    assert artifact.data["dock"] == "Bay Seven"


def test_a_file_past_the_limit_fails_alike() -> None:
    artifact = fieldwright.extract(INVOICE, INVOICE_CONTRACT, max_input_bytes=10)
    assert artifact.status == "failed"
    assert [artifact.to_json()] == artifacts(INVOICE_CONTRACT, INVOICE, "--max-input-bytes", 10)


def test_a_dict_is_the_contract_that_its_json_is(tmp_path: Path) -> None:
    contract = {"contract": "bill", "fields": {"total": "money", "due_date": "date"}}
    (tmp_path / "bill.json").write_text(json.dumps(contract))
    assert [fieldwright.extract(INVOICE, contract).to_json()] == artifacts(tmp_path / "bill.json", INVOICE)


def test_plan_and_prompt() -> None:
    printed = command("plan", "--contract", INVOICE_CONTRACT, "--format", "json", INVOICE)
    assert fieldwright.plan(INVOICE, INVOICE_CONTRACT) == json.loads(printed, parse_float=Decimal)
    assert fieldwright.prompt("routine-plan") == command("prompt", "--contract", "routine-plan")


def test_each_replays_the_others_artifact(tmp_path: Path) -> None:
    [stored] = artifacts(INVOICE_CONTRACT, INVOICE)
    assert fieldwright.replay(stored, INVOICE, INVOICE_CONTRACT) == []
    (tmp_path / "artifact.json").write_text(fieldwright.extract(INVOICE, INVOICE_CONTRACT).to_json())
    verdict = command("replay", tmp_path / "artifact.json", "--contract", INVOICE_CONTRACT)
    assert verdict.endswith("the hash matches, and so does a new run\n")


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_a_scan_is_read_alike() -> None:
    artifact = fieldwright.extract(FORMATS / "scan.png", FORMATS / "contract.yaml", ocr=True)
    assert artifact.data
    assert [artifact.to_json()] == artifacts(FORMATS / "contract.yaml", FORMATS / "scan.png", "--ocr")
