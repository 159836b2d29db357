"""One extractor serves threads and other processes."""

import multiprocessing
import pickle
import shutil
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest
from support import INVOICE, INVOICE_CONTRACT, ORDER
from test_values import Invoice

import fieldwright


@pytest.mark.parametrize("contract", [Invoice, {"fields": {"total": "money"}}, INVOICE_CONTRACT, "invoice"])
def test_a_new_process_gives_the_same_artifact(contract: Any) -> None:
    extractor = fieldwright.Extractor(contract, locale="en-GB", min_confidence=0.85)
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        there = pool.submit(extractor.extract, INVOICE).result(timeout=120)
    here = extractor.extract(INVOICE)
    assert (there, there.data) == (here, here.data)
    assert "total" in there.data


@pytest.mark.parametrize(
    ("text", "suffix"),
    [("fields: {tax: decimal}", ""), ("$defs: {Bill: {properties: {tax: {type: number}}}}", "#Bill")],
)
def test_a_contract_of_one_file_travels_in_the_pickle(tmp_path: Path, text: str, suffix: str) -> None:
    (tmp_path / "bill.yaml").write_text(text)
    extractor = fieldwright.Extractor(f"{tmp_path}/bill.yaml{suffix}")
    (tmp_path / "bill.yaml").unlink()
    assert pickle.loads(pickle.dumps(extractor)).extract(INVOICE) == extractor.extract(INVOICE)


def test_a_changed_table_is_refused(tmp_path: Path) -> None:
    folder = shutil.copytree(ORDER, tmp_path / "order")
    pickled = pickle.dumps(fieldwright.Extractor(folder / "contract.yaml"))
    assert pickle.loads(pickled).extract(ORDER / "order.txt").data["supplier_id"] == "S-047"
    table = folder / "suppliers.csv"
    table.write_text(table.read_text().replace("S-047", "S-048"))
    with pytest.raises(fieldwright.Error, match="has changed"):
        pickle.loads(pickled)


def test_an_error_keeps_its_kind() -> None:
    error = pickle.loads(pickle.dumps(fieldwright.Error("too large", "limit")))
    assert (str(error), error.kind) == ("too large", "limit")


def test_threads_share_an_extractor() -> None:
    extractor = fieldwright.Extractor({"fields": {"total": "integer"}})
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(extractor.extract, [f"Total: {count}" for count in range(1, 200)])
        assert [artifact.data["total"] for artifact in found] == list(range(1, 200))


@pytest.mark.parametrize("method", ["extract", "plan", "check", "fix"])
def test_another_thread_runs_during_a_call(method: str) -> None:
    """With switching off, the other thread can run only if the call lets go of the GIL."""
    call = getattr(fieldwright.Extractor("routine-plan"), method)
    document = INVOICE.read_bytes() * 100
    call(document)
    gate, ran = threading.Event(), threading.Event()

    def other() -> None:
        gate.wait()
        ran.set()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        threading.Thread(target=other).start()
        gate.set()
        for _ in range(2000):
            call(document)
            if ran.is_set():
                break
        assert ran.is_set()
    finally:
        sys.setswitchinterval(interval)
