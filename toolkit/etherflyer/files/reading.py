"""Reading files however they were saved."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from etherflyer.errors import InputError, option, remark
from etherflyer.rules import limits
from etherflyer.words.quoting import quoted

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Adding cp1257, cp850 or mac-roman costs cp1252 right answers (benchmarks/decoding.py).
CODE_PAGES = (*(f"cp{page}" for page in range(1250, 1257)), "cp932", "cp949", "gb18030")
ENCODINGS = (*UNICODE, *CODE_PAGES)

_chosen: ContextVar[str | None] = ContextVar("encoding", default=None)


class Decoded(NamedTuple):
    data: bytes
    encoding: str  # `text.encode(encoding)` gives the bytes that follow any byte-order mark
    text: str  # with its line ends as they are, and no byte-order mark


@contextmanager
def reading_as(encoding: str | None) -> Iterator[None]:
    """Read the files that are not Unicode in this encoding. None leaves it to be detected."""
    if encoding is not None:
        try:
            encoding = codecs.lookup(encoding).name
            "\n".encode(encoding)  # Some codecs, such as `hex`, are not for text.
        except (LookupError, ValueError, TypeError):
            raise InputError(
                f"{option('encoding')}: there is no encoding {quoted(encoding)}. "
                "Name one such as cp1252, cp1250 or mac-roman."
            ) from None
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


def detected(data: bytes) -> str | None:
    """The likeliest encoding, or None for what is not text."""
    from chardet import EncodingEra

    # `chardet.detect` is this and then a guess at the language, which slows every command.
    from chardet.pipeline.orchestrator import _run_pipeline_core as rank

    ranked = rank(data, EncodingEra.ALL, limits.FILE_BYTES, include_encodings=frozenset(ENCODINGS))
    return ranked[0].encoding


def read_decoded(path: Path) -> Decoded:
    data = read_bytes(path)
    found = detected(data)
    # Unicode is no guess, so one command can read it beside a file that needs its encoding named.
    chosen = None if found in UNICODE else _chosen.get()
    encoding = chosen or found
    if encoding is None:
        raise InputError(f"{path}: not text. Save it as UTF-8, or give {option('encoding')}.")
    if encoding in ("ascii", "utf-8-sig"):
        encoding = "utf-8"
    elif encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except ValueError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{path}, line {line}: this cannot be read as {encoding}. Save the file as UTF-8, "
            f"or name its encoding with {option('encoding')}."
        ) from None
    if found not in UNICODE and not text.isascii():
        mend = "" if chosen else f" If that is wrong, name its encoding with {option('encoding')}."
        remark(f"{path}: read as {encoding}, which gives {quoted(_telling_word(text))}.{mend}")
    return Decoded(data, encoding, text)


def _telling_word(text: str) -> str:
    """The word with the most letters that a wrong code page could spoil."""
    words = (word[0] for word in re.finditer(r"[^\0-&(-,:-@]+", text) if not word[0].isascii())
    return max(words, key=lambda word: len({letter for letter in word if not letter.isascii()}))


def read_text(path: Path) -> str:
    return read_decoded(path).text
