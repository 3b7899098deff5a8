"""Versioned safetensors files: mapped with the standard library alone, written atomically."""

import json
import mmap
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from foresay.errors import ForesayError

if TYPE_CHECKING:
    from numpy.typing import NDArray

ARTIFACTS = next(
    folder
    for folder in (Path(__file__).parents[up] / "artifacts" for up in (1, 3))
    if folder.is_dir()  # inside the package when installed, at the root of a checkout
)
_FORMATS: dict[str, Literal["B", "H", "I"]] = {"U8": "B", "U16": "H", "U32": "I"}
_STRAY_ERRORS = (LookupError, ValueError, ArithmeticError)


def damaged(path: Path) -> ForesayError:
    return ForesayError(
        f"{path} is cut short, damaged or not a foresay model: "
        "compile it again with `foresay compile`, or reinstall foresay if it came with it"
    )


class DamageNamed:
    """Arrays are not read at load, so damage in them shows as a stray error: this names it."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, _STRAY_ERRORS):
            raise damaged(self._path) from error


def read(path: Path, version: int) -> tuple[dict[str, Any], dict[str, memoryview]]:
    """The description and the arrays in `path`. No array is read until it is used."""
    try:
        with path.open("rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        body = 8 + int.from_bytes(data[:8], "little")
        if body > len(data):
            raise damaged(path)
        header = json.loads(bytes(data[8:body]))
        description = json.loads(header.pop("__metadata__")["foresay"])
        if description["format"] > version:
            raise ForesayError(
                f"{path} has format {description['format']} and this foresay reads up to "
                f"{version}: upgrade foresay, or compile the model again with this version"
            )
        arrays = {}
        for name, entry in header.items():
            start, end = entry["data_offsets"]
            if not 0 <= start <= end <= len(data) - body:
                raise damaged(path)
            arrays[name] = data[body + start : body + end].cast(_FORMATS[entry["dtype"]])
    except OSError as error:
        raise ForesayError(f"cannot open the model {path}: {error.strerror}") from error
    except (*_STRAY_ERRORS, TypeError, AttributeError, RecursionError) as error:
        raise damaged(path) from error
    return description, arrays


def write(
    path: Path, version: int, description: dict[str, Any], arrays: "dict[str, NDArray[Any]]"
) -> None:
    """Replace `path` in one step, so that a running server never maps half a file."""
    from safetensors.numpy import save

    # One metadata entry, because safetensors writes several in no fixed order.
    metadata = {"foresay": json.dumps({"format": version, **description}, sort_keys=True)}
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(save(arrays, metadata))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise ForesayError(f"cannot write {path}: {error.strerror}") from error
    finally:
        partial.unlink(missing_ok=True)
