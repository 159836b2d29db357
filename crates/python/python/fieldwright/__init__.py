"""Typed values from documents, each with the place it came from, or the reason it was not found.

A document is bytes, text or a `Path`. A contract is a Pydantic model, a dict, a path or the name of a
built-in. These functions compile the contract on each call; an `Extractor` compiles it once.
"""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack, overload

from . import _arguments, _batches, _contract, _display, _json, _native, _stored
from ._arguments import Document, Options, Settings
from ._artifact import Artifact, Model
from ._contract import ContractLike
from ._evaluation import Evaluation
from ._extractor import Extractor
from ._learning import Learning
from ._router import Router
from ._types import Error, Money, Status, Violation

__all__ = [
    "Artifact",
    "Error",
    "Evaluation",
    "Extractor",
    "Learning",
    "Money",
    "Options",
    "Router",
    "Settings",
    "Status",
    "Violation",
    "check",
    "draft",
    "evaluate",
    "extract",
    "extract_many",
    "fix",
    "learn",
    "load",
    "load_many",
    "plan",
    "prompt",
    "replay",
    "report",
    "rows",
]
__version__ = _native.VERSION


@overload
def extract(document: Document, contract: type[Model], **settings: Unpack[Settings]) -> Artifact[Model]: ...
@overload
def extract(document: Document, contract: ContractLike, **settings: Unpack[Settings]) -> Artifact[Any]: ...
def extract(document: Document, contract: ContractLike, **settings: Unpack[Settings]) -> Artifact[Any]:
    """Finds the contract's fields. A document that cannot be read gives a `failed` artifact."""
    return Extractor(contract, **settings).extract(document)


def plan(document: Document, contract: ContractLike, **settings: Unpack[Settings]) -> dict[str, Any]:
    """The steps that `extract` would take."""
    return Extractor(contract, **settings).plan(document)


def check(document: Document, contract: ContractLike, **settings: Unpack[Settings]) -> list[Violation]:
    """The rules that a text breaks, and the required fields that it lacks."""
    return Extractor(contract, **settings).check(document)


def fix(document: Document, contract: ContractLike, **settings: Unpack[Settings]) -> str:
    """The text with the contract's repairs applied."""
    return Extractor(contract, **settings).fix(document)


def prompt(contract: ContractLike) -> str:
    """Instructions that make a model write what the contract reads."""
    return Extractor(contract).prompt()


def replay(
    artifact: Artifact[Any] | str | bytes,
    document: Document | None = None,
    contract: ContractLike | None = None,
) -> list[str]:
    """Checks an artifact or its JSON, and gives each difference in words: none if all is well.

    With its document and contract it also extracts again, from the recorded answers and with no network.
    """
    if (document is None) != (contract is None):
        raise TypeError("to extract again, `replay` needs both the document and the contract")
    if isinstance(artifact, Artifact):
        artifact = artifact.to_json()
    stored = _native.Replay(artifact.decode("utf-8-sig") if isinstance(artifact, bytes) else artifact)
    if not stored.is_intact():
        return ["the hash does not match; the artifact was edited"]
    if document is None or contract is None:
        return []
    return stored.rerun(
        _contract.Contract(contract).native, _arguments.bytes_of(document, stored.max_input_bytes())
    )


def _router(contract: ContractLike | Sequence[ContractLike], settings: Settings) -> Router:
    return Router(_listed(contract), **settings)


def _listed(contract: Any) -> list[ContractLike]:
    return list(contract) if isinstance(contract, list | tuple) else [] if contract is None else [contract]


def extract_many(
    documents: Document | Iterable[Document],
    contract: ContractLike | Sequence[ContractLike],
    *,
    lines: bool = False,
    split: bool = False,
    jobs: int | None = None,
    mark_repeats: Sequence[str] = (),
    **settings: Unpack[Settings],
) -> list[Artifact[Any]]:
    """An artifact for each document, made on all cores. With a list, each gets the contract that it fits."""
    return _router(contract, settings).extract_many(
        documents, lines=lines, split=split, jobs=jobs, mark_repeats=mark_repeats
    )


def rows(
    artifacts: Iterable[Artifact[Any]],
    contract: ContractLike | Sequence[ContractLike],
    *,
    by_item_of: str | None = None,
    with_confidence: bool = False,
) -> list[dict[str, Any]]:
    """The rows of the command's CSV with typed cells, for `pandas.DataFrame` or `polars.DataFrame`."""
    return _router(contract, {}).rows(artifacts, by_item_of=by_item_of, with_confidence=with_confidence)


def report(
    documents: Document | Artifact[Any] | Iterable[Document] | Iterable[Artifact[Any]],
    contract: ContractLike | Sequence[ContractLike] | None = None,
    *,
    split: bool = False,
    pictures: bool = True,
    **settings: Unpack[Settings],
) -> str:
    """One HTML page on which a person checks and corrects values.

    Artifacts are shown as they are, beside the files that their sources name, and need no contract.
    """
    given = _batches.each(documents)
    if all(isinstance(it, Artifact) for it in given):
        contracts = [_contract.Contract(it).native for it in _listed(contract)]
        stored = [_native.Replay(artifact.to_json()) for artifact in given]
        return _display.Html(_native.report_stored(stored, contracts, pictures))
    if contract is None:
        raise TypeError("to extract from documents, `report` needs a contract")
    return _router(contract, settings).report(given, split=split, pictures=pictures)


def evaluate(
    truth: str | os.PathLike[str] | Iterable[Mapping[str, Any]],
    contract: ContractLike,
    *,
    fields: Sequence[str] = (),
    **settings: Unpack[Settings],
) -> Evaluation:
    """Scores a contract on a `truth.jsonl`, on a folder that holds one, or on its lines as dicts."""
    return Extractor(contract, **settings).evaluate(truth, fields=fields)


def learn(
    truth: str | os.PathLike[str] | Iterable[Mapping[str, Any] | Artifact[Any]],
    contract: ContractLike,
    **settings: Unpack[Settings],
) -> Learning:
    """Learns from what `evaluate` reads, or from the artifacts of an earlier run. No model is asked."""
    loaded = _contract.Contract(contract)
    labels: str | list[str]
    if isinstance(truth, str | os.PathLike):
        labels = os.fspath(truth)
    else:
        labels = [line.to_json() if isinstance(line, Artifact) else _json.dumps(line) for line in truth]
    given = _arguments.keywords(settings, Settings.__optional_keys__)
    learning = Learning(_native.learn(labels, loaded.native, given), loaded.model)
    for warning in learning.warnings:
        warnings.warn(warning, stacklevel=2)
    return learning


def draft(document: Document, **settings: Unpack[Settings]) -> str | None:
    """A first contract in YAML from a document's labelled values; none if it has no such value."""
    given = _arguments.source_of(document) | _arguments.keywords(settings, Settings.__optional_keys__)
    return _native.draft(_arguments.bytes_of(document, _native.max_input_bytes(given)), given)


def load_many(
    stored: str | bytes | os.PathLike[str], contract: ContractLike | Sequence[ContractLike] | None = None
) -> list[Artifact[Any]]:
    """The artifacts in JSON or JSON Lines. Their contract, unless it is a built-in, gives `data` its types."""
    return _stored.load(stored, [_contract.Contract(it) for it in _listed(contract)])


def load(stored: str | bytes | os.PathLike[str], contract: ContractLike | None = None) -> Artifact[Any]:
    """The one artifact in some JSON. Its contract, unless it is a built-in, gives `data` its types."""
    artifacts = load_many(stored, contract)
    if len(artifacts) != 1:
        raise Error(f"there are {len(artifacts)} artifacts; `load_many` reads any number", "artifact")
    return artifacts[0]
