"""Typed values from documents, each with the place it came from, or the reason it was not found.

A document is bytes, text or a `Path`. A contract is a Pydantic model, a dict, a path or the name of a
built-in. These functions compile the contract on each call; an `Extractor` compiles it once.
"""

from typing import Any, Unpack, overload

from . import _arguments, _contract, _native
from ._arguments import Document, Options, Settings
from ._artifact import Artifact, Model
from ._contract import ContractLike
from ._extractor import Extractor
from ._types import Error, Money, Status, Violation

__all__ = [
    "Artifact",
    "Error",
    "Extractor",
    "Money",
    "Options",
    "Settings",
    "Status",
    "Violation",
    "check",
    "extract",
    "fix",
    "plan",
    "prompt",
    "replay",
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
