"""Renaming, copying, fetching and deleting the files of a folder. What is deleted goes to a bin."""

import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from etherflyer.errors import InputError
from etherflyer.files import values
from etherflyer.files.reading import read_bytes
from etherflyer.files.shelf import shelf, shipped
from etherflyer.files.storage import move_file
from etherflyer.service.folder import SUFFIXES, Folder, Missing, beside, discreetly, file_stem
from etherflyer.service.listing import entry, stem_of
from etherflyer.service.play.seating import move_seating
from etherflyer.service.rewriting import rewritten
from etherflyer.words.figures import listed
from etherflyer.words.quoting import quoted

BIN = ".etherflyer-bin"
BINNED_SHOWN = 20


class Download(NamedTuple):
    name: str
    data: bytes


class Binned(NamedTuple):
    ticket: str
    name: str


def download(folder: Folder, name: str) -> Download:
    if name in shelf():
        return Download(f"{name}.toml", shipped(name).encode())
    path = folder.file(name)
    return Download(file_stem(stem_of(name)) + path.suffix, read_bytes(path))


def upload(folder: Folder, name: str, data: bytes) -> str:
    """Keep a file under its own name or, if that is taken, one like it."""
    path = PurePosixPath(name.replace("\\", "/"))
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{quoted(name)} cannot be used: it must end in {listed(SUFFIXES, 'or')}.")
    return folder.add(path.stem, path.suffix.lower(), data)


def rename(folder: Folder, name: str, to: str) -> str:
    """Give a file a new name, which a battle also takes as its title."""
    path = folder.file(name)
    with beside("to"):
        if not (to := " ".join(values.name(to).split()).removesuffix(path.suffix)):
            raise InputError("Give it a name.")
        new = str(PurePosixPath(name).with_name(file_stem(to) + path.suffix))
        if new != name:
            move_file(path, folder.path(new))
    try:
        _retitle(folder, new, to)
    except InputError:
        move_file(folder.path(new), path)
        raise
    move_seating(folder, name, new)
    return new


def copy(folder: Folder, name: str) -> str:
    title, (saved_as, data) = entry(folder, name).title, download(folder, name)
    if name in shelf():
        return folder.add(title, ".toml", data)
    new = folder.add(f"{title} (copy)", PurePosixPath(saved_as).suffix, data, near=name)
    with suppress(InputError):  # it is a copy all the same
        _retitle(folder, new, f"{title} (copy)")
    return new


def delete(folder: Folder, name: str) -> Binned:
    path, ticket = folder.file(name), str(time.time_ns())
    move_file(path, _bin(folder) / ticket / name)
    move_seating(folder, name, None)
    return Binned(ticket, name)


def restore(folder: Folder, binned: Binned) -> str:
    """Bring a file back to its place, or beside whatever has taken that."""
    if binned not in _binned(folder):
        raise Missing(f"{quoted(binned.name)} is no longer in the bin.")
    was, path = PurePosixPath(binned.name), _bin(folder).joinpath(*binned)
    name = folder.free_name(was.stem, was.suffix, binned.name)
    name = name if folder.path(binned.name).exists() else binned.name
    move_file(path, folder.path(name))
    with suppress(OSError):
        for parent in path.parents[: len(was.parts) + 1]:
            parent.rmdir()
    return name


def lately_binned(folder: Folder) -> list[Binned]:
    with suppress(InputError):
        return _binned(folder)[:BINNED_SHOWN]
    return []


def _bin(folder: Folder) -> Path:
    if (path := folder.root / BIN).is_symlink():
        raise InputError(f"{BIN} is a link. Remove it, so that deleted files can be kept there.")
    return path


def _binned(folder: Folder) -> list[Binned]:
    paths = (path for path in _bin(folder).glob("*/**/*") if folder.holds(path.parent))
    files = (path.relative_to(_bin(folder)).parts for path in paths if not path.is_dir())
    found = (Binned(ticket, "/".join(parts)) for ticket, *parts in files)
    return sorted((one for one in found if one.name.lower().endswith(SUFFIXES)), reverse=True)


def _retitle(folder: Folder, name: str, title: str) -> None:
    def change(text: str) -> str:
        battle = discreetly(text, name)
        return rewritten(text, battle, replace(battle, title=title))

    if name.lower().endswith(".toml") and not entry(folder, name).faults:
        folder.edit(name, change)
