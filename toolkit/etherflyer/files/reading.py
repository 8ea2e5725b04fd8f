"""Reading files however they were saved."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from etherflyer.errors import InputError, option, remark
from etherflyer.files.code_pages import own_code_page
from etherflyer.rules import limits
from etherflyer.words.quoting import quoted

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")

_NOT_SURE = (
    " The file does not say which code page it is in, so this computer's was taken. If that word "
    f"is wrong, save the file as UTF-8, or name its code page with {option('encoding')}: cp1252 is "
    "Western, cp1250 Central European, cp1251 Cyrillic and cp1253 Greek."
)

_chosen: ContextVar[str | None] = ContextVar("encoding", default=None)


class Decoded(NamedTuple):
    data: bytes
    encoding: str  # `text.encode(encoding)` gives the bytes that follow any byte-order mark
    text: str  # with its line ends as they are, and no byte-order mark


@contextmanager
def reading_as(encoding: str | None) -> Iterator[None]:
    """Read the files that are not Unicode in this encoding. None is the computer's own."""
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


def detected(data: bytes, code_page: str) -> str | None:
    """The form of Unicode that it is in, or else this code page, or None if it is not text.

    No library can tell one code page from another in a short file (benchmarks/decoding.py).
    """
    from chardet import EncodingEra

    # `chardet.detect` is this and then a guess at the language, which slows every command.
    from chardet.pipeline.orchestrator import _run_pipeline_core as rank

    held = frozenset((*UNICODE, code_page))
    return rank(
        data,
        EncodingEra.ALL,
        limits.FILE_BYTES,
        include_encodings=held,
        no_match_encoding=code_page,
    )[0].encoding


def read_decoded(path: Path) -> Decoded:
    data = read_bytes(path)
    found = detected(data, own_code_page())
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
        mend = "" if chosen else _NOT_SURE
        remark(f"{path}: read as {encoding}, which gives {quoted(_telling_word(text))}.{mend}")
    return Decoded(data, encoding, text)


def _telling_word(text: str) -> str:
    """The word with the most letters that a wrong code page could spoil."""
    words = (word[0] for word in re.finditer(r"[^\0-&(-,:-@]+", text) if not word[0].isascii())
    return max(words, key=lambda word: len({letter for letter in word if not letter.isascii()}))


def read_text(path: Path) -> str:
    return read_decoded(path).text
