"""A player's folder. A front names its files, and no name can lead out of it."""

import hashlib
import os
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath

from etherflyer.battle.model import Battle
from etherflyer.errors import InputError, option, within
from etherflyer.files.reading import read_text
from etherflyer.files.shelf import shelf, shipped
from etherflyer.files.storage import add_to_file, finish_writing, write_file
from etherflyer.referee.validation import parse_battle
from etherflyer.words.quoting import plain, quoted

SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
FONTS = (".ttf", ".ttc")
SUFFIXES = (".toml", *SHEETS, *FONTS)
DEPTH = 3  # of the folders inside it that are looked through
LONGEST_STEM = 120  # bytes

# A plain hash of a game would let its secrets be found by trying each guess.
_SALT = secrets.token_bytes(16)
_SECRET = re.compile(r"dice.seed|unfinished|\blog\b", re.IGNORECASE)


class Missing(InputError):
    """The folder has no such file."""


class Changed(InputError):
    """The file is no longer as the player saw it."""


def beside(field: str) -> AbstractContextManager[None]:
    """Say which field of a form the problems belong to."""
    return within(option("field", field))


def version_of(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), key=_SALT, digest_size=12).hexdigest()


def discreetly(text: str | dict[str, object], name: str) -> Battle:
    """A battle, or its faults without any that would tell its dice or its unrevealed speeds."""
    try:
        return parse_battle(text, name)
    except InputError as error:
        hidden = (
            f"{name}: there is a fault in its dice seed, its log or the turn in play, which are "
            "not shown here. `etherflyer referee` will name it."
        )
        told = (
            hidden if _SECRET.search(one.removeprefix(name)) else one
            for one in error.worded(option)
        )
        raise InputError(*dict.fromkeys(told)) from None


@dataclass(frozen=True)
class Folder:
    """Files are named from its top, with `/`. A name with no ending is a ready scenario's."""

    root: Path  # with no links in it

    def holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self.root)

    def path(self, name: str) -> Path:
        """Where a file is, or would be."""
        parts = name.split("/")
        is_plain = plain(name) == name and all(part and part[0] != "." for part in parts)
        path = self.root.joinpath(*parts)
        if not (is_plain and path.suffix.lower() in SUFFIXES and self.holds(path)):
            raise Missing(f"{quoted(name)} is not a file of this folder.")
        return path

    def file(self, name: str) -> Path:
        finish_writing((path := self.path(name)).parent)
        if not os.path.isfile(path):  # noqa: PTH113 (a name that is too long is no error to this)
            raise Missing(f"There is no file {quoted(name)}. It may have been renamed or deleted.")
        return path

    def files(self) -> dict[str, os.stat_result]:
        """Every file that might be ours, the latest first."""
        return dict(sorted(self._walk(), key=lambda file: (-file[1].st_mtime_ns, file[0])))

    def stamp(self, name: str = "") -> str:
        """Changes whenever a file does or, with no name, any file."""
        try:
            files = {name: self.path(name).stat()} if name else self.files()
        except (InputError, OSError):
            files = {}
        return version_of(repr([(n, file.st_mtime_ns, file.st_size) for n, file in files.items()]))

    def text(self, name: str) -> str:
        return shipped(name) if name in shelf() else read_text(self.file(name))

    def battle(self, name: str) -> Battle:
        return discreetly(self.text(name), name)

    def free_name(self, wanted: str, suffix: str, near: str = "") -> str:
        """A name that no file has, from any words, in the same folder as `near`."""
        first = PurePosixPath(near).parent / (file_stem(wanted) + suffix)
        names = (first.with_stem(f"{first.stem} {n}") if n > 1 else first for n in count(1))
        return next(str(name) for name in names if not os.path.lexists(self.root / name))

    def add(self, wanted: str, suffix: str, data: bytes, near: str = "") -> str:
        write_file(self.path(name := self.free_name(wanted, suffix, near)), data, force=False)
        return name

    def edit(self, name: str, change: Callable[[str], str], seen: str | None = None) -> None:
        """Change a file's text, but not if it has left the version that was `seen`."""

        def guarded(text: str) -> str:
            if seen not in (None, version_of(text)):
                raise Changed(f"{name} has been changed elsewhere since you opened it.")
            return change(text)

        if not (path := self.file(name)).stat().st_mode & 0o200:
            raise Changed(f"{name} is read-only.")
        add_to_file(path, guarded, force=False)

    def _walk(self) -> Iterator[tuple[str, os.stat_result]]:
        for place, folders, files in os.walk(self.root):
            above = Path(place).relative_to(self.root)
            folders[:] = [one for one in folders if one[0] != "." and len(above.parts) < DEPTH]
            for file in (one for one in files if one.lower().endswith(SUFFIXES)):
                with suppress(InputError, OSError):
                    if (path := self.path(name := (above / file).as_posix())).is_file():
                        yield name, path.stat()


def file_stem(words: str) -> str:
    """Any words as the name of a file, which every system will take."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*]', " ", "".join(filter(str.isprintable, words))).split())
    stem = stem.encode()[:LONGEST_STEM].decode(errors="ignore").strip(". ") or "Untitled"
    return f"_{stem}" if re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem) else stem
