"""What the calls take, and how they refuse the rest."""

import re
from datetime import date
from pathlib import Path
from typing import Any

import pytest
from support import INVOICE, INVOICE_CONTRACT, ROOT

import fieldwright

STEPS = {
    "fields": {"steps": {"items": "string"}},
    "records": {"step": {"into": "steps", "line": "- {value}", "also": "* {value}"}},
}


def test_the_released_names_are_kept_and_a_stored_artifact_opens():
    names = {"Artifact", "Error", "Extractor", "Money", "Options", "Settings", "Status", "Violation"}
    assert names | {"check", "extract", "fix", "plan", "prompt", "replay"} <= set(fieldwright.__all__)
    stored = ROOT / "fixtures/released/format-1"
    assert fieldwright.replay((stored / "artifact.json").read_bytes()) == []

    settings = {"models": stored / "models.yaml", "known": {"credit_limit": 100}}
    artifact = fieldwright.extract(stored / "delivery.txt", stored / "contract.yaml", **settings)
    assert (artifact.source, artifact.data["dock"]) == (str(stored / "delivery.txt"), "Bay Four")
    assert [(it.rule, it.severity) for it in artifact.violations] == [("within-credit", "warning")]
    assert [call["model"] for call in artifact.calls] == ["small"]

    alone = fieldwright.extract(stored / "delivery.txt", stored / "contract.yaml", allow_local=False)
    assert (alone.calls, [it["code"] for it in alone.diagnostics]) == ([], ["rule_skipped"])
    assert not fieldwright.Extractor(stored / "contract.yaml", allow_local=False, **settings).extract("Dock?").calls


def test_a_document_is_bytes_text_or_a_path() -> None:
    extractor = fieldwright.Extractor(str(INVOICE_CONTRACT))
    content, want = INVOICE.read_bytes(), extractor.extract(INVOICE)
    for document in (content, bytearray(content), memoryview(content), content.decode()):
        assert extractor.extract(document, source=str(INVOICE)) == want
    place = want.fields["invoice_number"]["evidence"][0]
    assert content[place["start"] : place["end"]] == b"LB-20417"


def test_a_str_is_never_opened() -> None:
    with pytest.warns(UserWarning, match="pass Path"):
        assert fieldwright.extract("fixtures/invoice.txt", INVOICE_CONTRACT).data == {}


def test_a_call_overrides_the_extractors_options() -> None:
    extractor = fieldwright.Extractor({"fields": {"due_date": "date"}}, locale="en-GB")
    assert extractor.extract("Due date: 03/04/2026", locale="en-US").data == {"due_date": date(2026, 3, 4)}
    assert extractor.extract("Due date: 03/04/2026").data == {"due_date": date(2026, 4, 3)}


def test_a_schedule_records_the_clock_and_so_replays() -> None:
    contract, text = (
        {"fields": {"when": {"type": "recurrence", "regex": "<(.+)>"}}},
        "Go <every Monday at 9am>",
    )
    artifact = fieldwright.extract(text, contract)
    assert "BYDAY=MO" in artifact.data["when"]
    assert fieldwright.replay(artifact, text, contract) == []


def test_check_and_fix() -> None:
    [violation] = fieldwright.check("- Mix\r\n* Bake\r\n", STEPS)
    assert (violation.rule, violation.severity, violation.line, violation.fixable) == (
        "step",
        "error",
        2,
        True,
    )
    assert fieldwright.fix("- Mix\r\n* Bake\r\n", STEPS) == "- Mix\r\n- Bake\r\n"
    assert fieldwright.check("- Mix\n", STEPS) == []


def test_replay_shows_an_edit_and_another_document() -> None:
    contract = {"fields": {"total": "decimal"}}
    stored = fieldwright.extract("Total: 12.50", contract).to_json()
    assert fieldwright.replay(stored.encode()) == []
    assert "edited" in fieldwright.replay(stored.replace("12.50", "12.51"))[0]
    assert fieldwright.replay(stored, "Total: 13.50", contract)


def test_a_keyword_that_is_not_enforced_warns() -> None:
    with pytest.warns(UserWarning, match="contains"):
        fieldwright.Extractor({"properties": {"tags": {"type": "array", "contains": {"const": 1}}}})


@pytest.mark.parametrize(
    ("contract", "settings", "kind", "message"),
    [
        (
            {"fields": {"total": "mony"}},
            {},
            "contract",
            "field `total`: unknown type `mony`; did you mean `money`?",
        ),
        ("invoce", {}, "contract", "did you mean `invoice`?"),
        (Path("absent.yaml"), {}, "contract", "absent.yaml"),
        ("invoice", {"locale": "british"}, "usage", "locale: `british` is not a locale"),
        ("invoice", {"timezone": "Mars"}, "usage", "`Mars` is not a time zone"),
        ("invoice", {"min_confidence": 80}, "usage", "min_confidence: `80` is not a number from 0 to 1"),
        ("invoice", {"max_calls": -1}, "usage", "max_calls: `-1` is not a whole number"),
        ("invoice", {"allow_remote": "no"}, "usage", "allow_remote: `no` is not True or False"),
        ("invoice", {"known": [1]}, "usage", "must be a JSON object"),
        ("invoice", {"models": "absent.yaml"}, "usage", "cannot read the models file"),
    ],
)
def test_an_error_names_its_cause(contract: Any, settings: Any, kind: str, message: str) -> None:
    with pytest.raises(fieldwright.Error, match=re.escape(message)) as raised:
        fieldwright.Extractor(contract, **settings)
    assert raised.value.kind == kind


@pytest.mark.parametrize(
    ("document", "contract", "settings", "message"),
    [
        (7, "invoice", {}, "a document is"),
        ("", 7, {}, "a contract is"),
        ("", "invoice", {"local": "de"}, "`local`"),
    ],
)
def test_a_wrong_argument_is_a_type_error(document: Any, contract: Any, settings: Any, message: str) -> None:
    with pytest.raises(TypeError, match=message):
        fieldwright.extract(document, contract, **settings)


def test_unreadable_input_is_a_result_of_extract_and_an_error_elsewhere() -> None:
    assert fieldwright.extract(b"%PDF-1.7 cut", "invoice").status == "failed"
    for call in (fieldwright.check, fieldwright.fix):
        with pytest.raises(fieldwright.Error) as raised:
            call(b"%PDF-1.7 \xff", "invoice")
        assert raised.value.kind == "input"


def test_the_guides_examples_run(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {"__name__": "guide"})  # noqa: S102
