"""Reading files however they were saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from etherflyer.errors import InputError
from etherflyer.rules import limits

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253")

_chosen: ContextVar[str | None] = ContextVar("encoding", default=None)


class Decoded(NamedTuple):
    data: bytes
    encoding: str
    text: str  # with its line ends as they are, and no byte-order mark


@contextmanager
def reading_as(encoding: str | None) -> Iterator[None]:
    """Read text in the encoding that a player names. None leaves it to be detected."""
    token = _chosen.set(encoding)
    try:
        yield
    finally:
        _chosen.reset(token)


def read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise InputError(f"{path}: this is a folder. Name a file inside it.")
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path}: larger than the limit of {limits.FILE_BYTES / 1e6:g} MB.")
    return data


def read_decoded(path: Path) -> Decoded:
    import chardet

    data = read_bytes(path)
    encoding = _chosen.get() or chardet.detect(data, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{path}: not text. Save it as UTF-8.")
    return Decoded(data, encoding, data.decode(encoding).removeprefix("\ufeff"))


def read_text(path: Path) -> str:
    return read_decoded(path).text
