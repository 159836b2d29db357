"""Extraction on Ray Data. It needs the package's `ray` extra."""

from pathlib import Path
from typing import Any

try:
    import pyarrow as pa
    from ray import cloudpickle
    from ray.data import ActorPoolStrategy, Dataset
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; `fieldwright.ray` needs `pip install 'ray[data]'`") from error

from . import _arrow
from ._contract import ContractLike
from ._extractor import Extractor
from ._types import Error

__all__ = ["extract"]


def extract(
    files: Dataset,
    contract: ContractLike | Extractor[Any],
    *,
    workers: int | None = None,
    batch_size: int = 64,
) -> Dataset:
    """Maps a contract over files, and gives a lazy dataset with a typed row for each.

    `files` has a `path` column, a `bytes` column or both. Without `bytes` the workers read the paths.
    Pass an `Extractor` as the contract to give settings. Without `workers`, Ray scales their number.
    """
    extractor = contract if isinstance(contract, Extractor) else Extractor(contract)
    # As bytes, so that only a worker compiles it, and not each process that Ray passes it through.
    pickled = cloudpickle.dumps(extractor)
    return files.map_batches(
        _Extract,
        # One reading of the clock, so that a batch that is run again gives the same rows.
        fn_constructor_args=(pickled, extractor._clock().get("now")),
        compute=ActorPoolStrategy(size=workers),
        batch_format="pyarrow",
        batch_size=batch_size,
        num_cpus=1,
    )


class _Extract:
    """One worker. Ray starts it anew if it dies, and runs its batches again."""

    def __init__(self, pickled: bytes, now: str | None) -> None:
        self._pickled, self._now = pickled, now
        self._extractor: Extractor[Any] | None = None

    def __call__(self, batch: pa.Table) -> pa.Table:
        if not {"path", "bytes"} & set(batch.column_names):
            raise Error(f"the dataset needs a `path` or a `bytes` column, and has {batch.column_names}")
        # Here a contract that cannot be loaded fails the job; Ray might retry a constructor for ever.
        extractor = self._extractor = self._extractor or cloudpickle.loads(self._pickled)
        fields = extractor._contract.native.shape()
        rows = []
        for file in batch.select(
            [name for name in ("path", "bytes") if name in batch.column_names]
        ).to_pylist():
            path, content = file.get("path"), file.get("bytes")
            if content is None:
                content = Path(path) if path else b""
            artifact = extractor.extract(content, source=path, now=self._now)
            rows.append(_arrow.row(path, artifact, fields))
        return pa.Table.from_pylist(rows, _arrow.schema(fields))
