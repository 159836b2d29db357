"""Values come back as Python's types, or as an instance of the caller's model."""

from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from enum import Enum
from typing import Any

import pytest
from pydantic import BaseModel, ConfigDict, Field
from support import INVOICE

import fieldwright
from fieldwright import Money

VALUES = [
    ("string", "007", "007"),
    ("integer", "1,204", 1204),
    ("integer", "123456789012345678901234", 123456789012345678901234),
    ("decimal", "12", Decimal(12)),
    ("decimal", "1,204.50", Decimal("1204.50")),
    ("decimal", "0.1234567890123456789012345", Decimal("0.1234567890123456789012345")),
    ("boolean", "yes", True),
    ("money", "EUR 12.50", Money(Decimal("12.50"), "EUR")),
    ("date", "4 March 2026", date(2026, 3, 4)),
    ("time", "14:05", time(14, 5)),
    ("datetime", "2026-03-04T14:05:00", datetime.fromisoformat("2026-03-04T14:05")),
    (
        "datetime",
        "2026-03-04T14:05:00-03:30",
        datetime(2026, 3, 4, 14, 5, tzinfo=timezone(-timedelta(hours=3.5))),
    ),
    ("duration", "90 minutes", timedelta(minutes=90)),
    ("duration", "P2DT3H", timedelta(days=2, hours=3)),
    ("duration", "3 months", "P3M"),
]


@pytest.mark.parametrize(("kind", "text", "want"), VALUES)
def test_a_value_has_its_type_and_can_be_given_back(kind: str, text: str, want: Any) -> None:
    extractor = fieldwright.Extractor({"fields": {"it": {"type": kind, "regex": "<(.+)>"}}})
    assert repr(extractor.extract(f"It is <{text}>").data) == repr({"it": want})
    assert repr(extractor.extract("", known={"it": want}).data) == repr({"it": want})


def test_nested_and_untyped_values() -> None:
    lines = {"type": "list", "fields": {"count": "integer", "price": "decimal"}}
    contract = {"fields": {"lines": lines, "extra": "any", "note": {"type": "string", "nullable": True}}}
    artifact = fieldwright.extract(
        '{"lines": [{"count": 2, "price": 3}], "extra": [1, 1.10], "note": null}', contract
    )
    want = {"lines": [{"count": 2, "price": Decimal(3)}], "extra": [1, Decimal("1.10")], "note": None}
    assert repr(artifact.data) == repr(want)


class Invoice(BaseModel):
    number: str = Field(alias="invoice_number")
    due_date: date
    tax: Decimal
    total: Money
    purchase_order: str | None = None


def test_a_model_comes_back_filled() -> None:
    invoice = fieldwright.extract(INVOICE, contract=Invoice).parse()
    assert (invoice.number, invoice.due_date, invoice.purchase_order) == ("LB-20417", date(2026, 4, 17), None)
    assert (str(invoice.tax), invoice.total) == ("200.80", Money(Decimal("1204.80"), "GBP"))


def test_a_nested_strict_model_with_an_enum() -> None:
    class State(Enum):
        PAID = "paid"
        OPEN = "open"

    class Line(BaseModel):
        count: int
        weight: float
        price: Money | None = None

    class Order(BaseModel):
        model_config = ConfigDict(strict=True)
        state: State
        lines: list[Line]

    document = '{"state": "Paid", "lines": [{"count": "2", "weight": 1.5, "price": "EUR 3.10"}]}'
    want = Order(state=State.PAID, lines=[Line(count=2, weight=1.5, price=Money(Decimal("3.10"), "EUR"))])
    assert fieldwright.extract(document, Order).parse() == want


def test_a_model_that_cannot_be_filled_says_why() -> None:
    artifact = fieldwright.extract("Invoice number: A-1\nDue date: 03/04/2026", Invoice)
    assert (artifact.status, artifact.data) == ("partial", {"invoice_number": "A-1"})
    assert artifact.fields["due_date"]["reason"] == "ambiguous"
    assert artifact.next_question and artifact.next_question["field"] == "due_date"
    with pytest.raises(fieldwright.Error, match="`due_date` is unresolved") as raised:
        artifact.parse()
    assert raised.value.kind == "artifact"


def test_a_month_is_not_taken_for_thirty_days() -> None:
    class Lease(BaseModel):
        term: timedelta

    assert fieldwright.extract("Term: 14 days", Lease).parse().term == timedelta(days=14)
    with pytest.raises(fieldwright.Error, match="P3M"):
        fieldwright.extract("Term: 3 months", Lease).parse()


def test_a_required_field_that_may_be_none_is_none_on_request() -> None:
    class Bill(BaseModel):
        total: Decimal
        due: date | None

    assert fieldwright.extract("Total: 5.00", Bill).status == "partial"
    artifact = fieldwright.extract("Total: 5.00", Bill, missing_as_null=True)
    assert (artifact.status, artifact.parse()) == ("success", Bill(total=Decimal("5.00"), due=None))
