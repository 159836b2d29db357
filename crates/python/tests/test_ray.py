"""`fieldwright.ray` on a real cluster of this machine, with two workers."""

import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import FORMATS, INVOICE, INVOICE_CONTRACT, artifacts

import fieldwright

PATIENCE = 180


@pytest.fixture(scope="module")
def ray() -> Iterator[Any]:
    """Ray reads these settings on import, so nothing imports it before this."""
    assert "ray" not in sys.modules
    # The folder's name is short, because the paths of sockets are.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        pytest.MonkeyPatch.context() as patch,
    ):
        # Without this file Ray asks the clouds' metadata addresses where it is, even with reporting off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        patch.setenv("HOME", home)
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        # On Linux too, this keeps Ray from putting the host's outward address in place of 127.0.0.1.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        patch.setenv("RAY_memory_monitor_refresh_ms", "0")
        patch.setenv("RAY_raylet_start_wait_time_s", str(PATIENCE))
        patch.setenv("PYTHONPATH", str(Path(__file__).parent))
        import ray
        from ray._private.accelerators import get_all_accelerator_resource_names

        ray.init(
            address="local",
            _node_ip_address="127.0.0.1",
            _temp_dir=home,
            include_dashboard=False,
            # Two for the workers, and one for reading and writing.
            num_cpus=3,
            num_gpus=0,
            # A stated count is not probed for.
            resources=dict.fromkeys(get_all_accelerator_resource_names() - {"GPU"}, 0),
            object_store_memory=200_000_000,
        )
        try:
            assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
            import fieldwright.ray  # noqa: F401

            yield ray
        finally:
            ray.shutdown()


class Watched(fieldwright.Extractor[Any]):
    """Logs each process that compiles it, and holds its workers inside their second batch."""

    folder: Path
    count = 0

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        with open(self.folder / "compiled", "a") as log:
            print(os.getpid(), file=log)

    def extract(self, document: Any, **options: Any) -> fieldwright.Artifact[Any]:
        self.count += 1
        if self.count == 6:
            (self.folder / f"held-{os.getpid()}").touch()
            wait_for(self.folder, "go", 1)
        return super().extract(document, **options)


def wait_for(folder: Path, pattern: str, count: int) -> list[Path]:
    deadline = time.monotonic() + PATIENCE
    while len(found := sorted(folder.glob(pattern))) < count:
        assert time.monotonic() < deadline, f"fewer than {count} of {pattern}"
        time.sleep(0.05)
    return found


@pytest.mark.parametrize("kills", [0, 1], ids=["undisturbed", "a-worker-killed"])
def test_two_workers_write_the_commands_artifacts(ray: Any, tmp_path: Path, kills: int) -> None:
    files = [*sorted(FORMATS.glob("invoice*")), FORMATS / "locked.pdf", tmp_path / "absent.txt"]
    for number in range(100):
        files.append(tmp_path / f"{number}.txt")
        files[-1].write_text(INVOICE.read_text().replace("LB-20417", f"LB-{30000 + number}"))
    extractor = Watched(INVOICE_CONTRACT)
    extractor.folder = tmp_path
    killed = []

    def disturb() -> None:
        try:
            for held in wait_for(tmp_path, "held-*", 2)[:kills]:
                killed.append(int(held.name.removeprefix("held-")))
                os.kill(killed[-1], signal.SIGKILL)
        finally:
            (tmp_path / "go").touch()

    threading.Thread(target=disturb, daemon=True).start()
    paths = ray.data.from_items([{"path": str(file)} for file in files], override_num_blocks=30)
    fieldwright.ray.extract(paths, extractor, workers=2, batch_size=4).write_parquet(tmp_path / "out")

    rows = pq.read_table(tmp_path / "out").to_pylist()
    assert sorted(row["artifact"] for row in rows) == sorted(artifacts(INVOICE_CONTRACT, *files))
    assert all(f'"hash":"{row["hash"]}"' in row["artifact"] for row in rows)
    compiled = (tmp_path / "compiled").read_text().split()
    assert len(killed) == kills
    assert 2 <= len(compiled) == len(set(compiled)) <= 2 + kills

    by_name = {Path(row["source"]).name: row for row in rows}
    assert [by_name[name]["status"] for name in ("7.txt", "locked.pdf", "absent.txt")] == [
        "success",
        "failed",
        "failed",
    ]
    assert by_name["7.txt"]["data"] == {
        "supplier": "Larkspur Bindery Ltd",
        "invoice_number": "LB-30007",
        "due_date": date(2026, 4, 17),
        "tax": Decimal("200.80"),
        "total": {"amount": Decimal("1204.80"), "currency": "GBP"},
        "purchase_order": None,
    }


def test_every_type_has_a_column_and_nothing_is_rounded(ray: Any, tmp_path: Path) -> None:
    lines = {"type": "list", "fields": {"count": "integer", "paid": "boolean"}}
    kinds = {"rate": "decimal", "sent": "datetime", "opens": "time", "term": "duration", "extra": "any"}
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "empty.txt").write_text("Nothing here.")
    (folder / "full.json").write_text(
        """{"rate": 0.123456789012, "sent": "2026-03-04T14:05:00+01:00", "opens": "09:30", "term": "PT90M",
            "extra": {"a": 1.10}, "lines": [{"count": 2, "paid": true}]}"""
    )
    files = ray.data.read_binary_files(str(folder), include_paths=True)
    fieldwright.ray.extract(
        files, {"fields": kinds | {"lines": lines}}, workers=2, batch_size=1
    ).write_parquet(tmp_path / "out")

    table = pq.read_table(tmp_path / "out").sort_by("source")
    assert table.schema.field("data").type.field("rate").type == pa.decimal128(38, 10)
    empty, full = table.to_pylist()
    assert (empty["status"], set(empty["data"].values())) == ("unresolved", {None})
    data = full["data"]
    assert (data["sent"]["local"].isoformat(), data["sent"]["offset_seconds"]) == (
        "2026-03-04T14:05:00",
        3600,
    )
    assert (str(data["opens"]), data["term"], data["extra"]) == ("09:30:00", "PT1H30M", '{"a":1.10}')
    assert (data["lines"], data["rate"]) == ([{"count": 2, "paid": True}], None)
    assert full["error"] == "`data.rate` is null, because decimal128(38, 10) cannot hold 0.123456789012"


def test_a_contract_that_a_worker_cannot_load_fails_the_job(ray: Any, tmp_path: Path) -> None:
    (tmp_path / "base.yaml").write_text("fields: {total: money}")
    (tmp_path / "bill.yaml").write_text("extends: base.yaml")
    rows = fieldwright.ray.extract(
        ray.data.from_items([{"path": str(INVOICE)}]), tmp_path / "bill.yaml", workers=1
    )
    (tmp_path / "base.yaml").unlink()
    with pytest.raises(ray.exceptions.RayTaskError, match="there is no file `base.yaml`"):
        rows.take_all()
