"""From what the caller names as a contract to a loaded one that can be pickled."""

import os
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from . import _json, _native
from ._learning import Learning
from ._types import Error

ContractLike: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | type[Any] | Learning


class Contract:
    """A loaded contract, with what another process needs to load the same one."""

    def __init__(self, given: ContractLike) -> None:
        self.model: type[Any] | None = None
        self._form: str
        self._file_name, self._file = "", b""
        if isinstance(given, type) and hasattr(given, "model_json_schema"):
            self.model = given
            self._form, self._text = "text", _json.dumps(given.model_json_schema())
        elif isinstance(given, Learning):
            self.model, self._form, self._text = given._model, "text", given.yaml
        elif isinstance(given, Mapping):
            self._form, self._text = "text", _json.dumps(given)
        elif isinstance(given, str | os.PathLike):
            self._text = os.fspath(given)
            self._form = "builtin" if _is_name(given) else "path"
        else:
            raise TypeError(
                f"a contract is a Pydantic model, a dict, a path or a built-in's name, not {given!r}"
            )
        self.native = self._load()
        self._hash = self.native.hash()
        if self._form == "path":
            self._text = str(Path(self._text).absolute())
            file = _file_of(self._text)
            self._file_name, self._file = file.name, file.read_bytes()
        for warning in self.native.warnings():
            warnings.warn(warning, stacklevel=3)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.native = self._load_copy() or self._load()
        if self.native.hash() != self._hash:
            raise Error("the contract or a file that it reads has changed since it was loaded", "contract")

    def _load(self) -> _native.Contract:
        if self._form == "path":
            return _native.Contract.from_path(self._text)
        if self._form == "builtin":
            return _native.Contract.builtin(self._text)
        return _native.Contract.parse(self._text)

    def _load_copy(self) -> _native.Contract | None:
        """A file that needs no other travels in the pickle. Its name can name the contract."""
        if self._form != "path":
            return None
        with tempfile.TemporaryDirectory() as folder:
            name = os.path.join(folder, os.path.basename(self._text))
            Path(folder, self._file_name).write_bytes(self._file)
            try:
                return _native.Contract.from_path(name)
            except Error:
                return None


def _is_name(given: str | os.PathLike[str]) -> bool:
    """As on the command line, a file wins over a built-in of the same name."""
    return isinstance(given, str) and not set(given) & set("/\\.#") and not os.path.isfile(given)


def _file_of(path: str) -> Path:
    """`api.yaml#Invoice` names a schema in `api.yaml`."""
    return Path(path if os.path.exists(path) else path.rpartition("#")[0])
