"""Artifacts that were stored as JSON."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from . import _native
from ._artifact import Artifact
from ._contract import Contract
from ._types import Error

_BETWEEN = re.compile(r"[\s,\[\]\ufeff]*")


def load(stored: str | bytes | os.PathLike[str], contracts: list[Contract]) -> list[Artifact[Any]]:
    try:
        content = Path(stored).read_bytes() if isinstance(stored, os.PathLike) else stored
        texts = list(_each(content if isinstance(content, str) else content.decode()))
    except ValueError as error:
        raise Error(f"not an artifact: {error}; a file is passed as a Path", "artifact") from error
    artifacts = []
    for text in texts:
        replay = _native.Replay(text)
        if not replay.is_intact():
            raise Error("the hash does not match; the artifact was edited", "artifact")
        parts, at = replay.load([contract.native for contract in contracts])
        artifacts.append(Artifact(parts, None if at is None else contracts[at].model))
    return artifacts


def _each(text: str) -> Iterator[str]:
    """The text of each artifact, whether they stand on lines or in an array."""
    decoder, start = json.JSONDecoder(), 0
    while (gap := _BETWEEN.match(text, start)) and gap.end() < len(text):
        _, start = decoder.raw_decode(text, gap.end())
        yield text[gap.end() : start]
