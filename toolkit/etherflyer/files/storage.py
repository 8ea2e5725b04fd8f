"""Writing files so that nothing is lost.

A writer locks the folder, and drafts all that is new in a hidden folder inside it. One file, or one
new folder, then lands by a single rename. For several, the old ones are first set aside, so old and
new never stand together, and `_settle` puts back all of the old or all of the new.
"""

import os
import shutil
import stat
import tempfile
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from etherflyer.errors import InputError, option, refuse
from etherflyer.files.reading import Decoded, read_bytes, read_decoded

REFUSALS_LISTED = 5
WAIT_SECONDS = 60
LOCK, STAGE = ".etherflyer-lock", ".etherflyer-writing"
_SWAPPING = threading.Lock()  # as a thread would wait for the folder's lock by sleeping

# A function stands for contents that would be too large to hold all at once.
Contents = Mapping[Path, bytes | Callable[[], bytes]]


def write_file(path: Path, data: bytes, *, force: bool) -> None:
    write_files({path: data}, force=force)


def write_files(contents: Contents, *, force: bool) -> None:
    """Write all the files or none, making their folders. One that differs needs `force`."""
    check_writable(contents, force=True)
    with _locked(contents):
        _land(contents, force)


def add_to_file(path: Path, edit: Callable[[str], str], *, force: bool) -> None:
    """Edit a player's text in its own encoding, with no other writer between reading and saving."""
    check_writable([path], force=True)
    with _locked([path]):
        if not (force or (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR)):
            raise InputError(f"{path}: is read-only. Add {option('force')} to write in it.")
        read = read_decoded(path)
        data = _encoded_like(read, edit(read.text), path)
        if read_bytes(path) != read.data:  # an editor takes no lock
            raise InputError(f"{path}: was saved by another program meanwhile. Try again.")
        _land({path: data}, force=True)


def swap_file(path: Path, was: bytes, data: bytes) -> bool:
    """Replace a file if it still holds `was`, and say whether it did.

    This is for many small saves in one folder, which is locked only for the last moment.
    """
    path = _real(path)
    with _writing(path, replacing=True):
        handle, name = tempfile.mkstemp(prefix=".etherflyer-next-", dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(handle)
            shutil.copymode(path, name)
            with _SWAPPING, _folder_locked(path.parent):
                if same := path.read_bytes() == was:
                    Path(name).replace(path)
            return same
        finally:
            Path(name).unlink(missing_ok=True)


def move_file(path: Path, to: Path) -> None:
    """Give a file another name, which must be free."""
    with _locked([path, to]), _writing(to):
        if os.path.lexists(to) and not (to.exists() and to.samefile(path)):  # or only its case is
            raise InputError(f"{to}: already exists.")
        to.parent.mkdir(parents=True, exist_ok=True)
        path.rename(to)


def check_writable(paths: Iterable[Path], *, force: bool) -> None:
    """Refuse paths that are taken or shut, so that a command can do so before any long work."""
    paths = list(paths)
    refusals = [refusal for path in paths if (refusal := _refusal(path, force))]
    if len(refusals) > REFUSALS_LISTED + 1:
        refusals[REFUSALS_LISTED:] = [f"So it is with {len(refusals) - REFUSALS_LISTED:,} more."]
    refuse(refusals)
    for folder, path in {_home(path): path for path in paths}.items():
        with _writing(path):
            tempfile.TemporaryFile(dir=folder).close()


def finish_writing(folder: Path) -> None:
    """Make whole what a writer that was killed left half moved."""
    if (folder / STAGE).is_dir():
        with suppress(InputError), _locked([folder / STAGE]):  # a shut folder can still be read
            pass


def _real(path: Path) -> Path:
    """Where a link leads, so that the file is replaced and the link kept."""
    return Path(os.path.realpath(path))


def _home(path: Path) -> Path:
    """The nearest folder above a path that exists already."""
    return next(filter(Path.is_dir, _real(path).parents))


def _refusal(path: Path, force: bool) -> str | None:
    for folder in path.parents:
        if folder.exists() and not folder.is_dir():
            return f"{path}: cannot be written, as {folder} is not a folder."
    if not path.exists():
        return None
    if not path.is_file():
        return f"{path}: this is a {'folder' if path.is_dir() else 'device'}. Name a file to write."
    return None if force else f"{path}: already exists. Add {option('force')} to replace it."


def _encoded_like(read: Decoded, text: str, path: Path) -> bytes:
    """Text in the encoding, and with the byte-order mark, that give back the bytes as read."""
    for mark in ("", "\ufeff"):
        with suppress(UnicodeError):
            if (mark + read.text).encode(read.encoding) == read.data:
                return (mark + text).encode(read.encoding)
    raise InputError(f"{path}: cannot be added to as {read.encoding}. Save it as UTF-8.")


@contextmanager
def _writing(path: Path, *, replacing: bool = False) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        held = replacing and isinstance(error, PermissionError)
        advice = " If a viewer or another program has it open, close that and try again." * held
        raise InputError(f"{path}: cannot be written: {error.strerror}.{advice}") from None


@contextmanager
def _locked(paths: Collection[Path]) -> Iterator[None]:
    while True:
        homes = {_home(path) for path in paths}
        with ExitStack() as held:
            for home in sorted(homes):
                held.enter_context(_folder_locked(home))
            if homes == {_home(path) for path in paths}:  # or the writer before made a folder
                yield
                return


@contextmanager
def _folder_locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(folder / LOCK, timeout=WAIT_SECONDS)
    with _writing(folder):
        try:
            lock.acquire()
        except Timeout:
            raise InputError(f"{folder}: another etherflyer is writing here. Try again.") from None
    try:
        _settle(folder)
        try:
            yield
        finally:
            _settle(folder)
    finally:
        # filelock passes over a file that was unlinked while it waited. On Windows it tidies up.
        with suppress(OSError):
            (folder / LOCK).unlink()
        lock.release()


def _land(contents: Contents, force: bool) -> None:
    # Each file, or topmost new folder, that is to land, with a path that the player knows it by.
    places: dict[Path, Path] = {}
    for path, data in contents.items():
        home = _home(path)
        below = _real(path).relative_to(home)
        with _writing(path):
            if _drafted(home / STAGE / "draft" / below, path, data):
                places[home / below.parts[0]] = path
    check_writable(places.values(), force=force)
    for place, path in places.items():
        stage = place.parent / STAGE
        with _writing(path, replacing=True):
            if len(places) == 1:
                (stage / "draft" / place.name).replace(place)
            elif place.exists():
                (stage / "old").mkdir(exist_ok=True)
                place.replace(stage / "old" / place.name)
    for home in {place.parent for place in places}:
        with _writing(home):
            (home / STAGE / "draft").replace(home / STAGE / "new")


def _drafted(draft: Path, path: Path, data: bytes | Callable[[], bytes]) -> bool:
    """Write a draft, unless the file holds the same already."""
    data = data() if callable(data) else data
    if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
        return False
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, draft)
    return True


def _settle(folder: Path) -> None:
    """Fill the vacant places with the new files if all were ready, or else with the old."""
    stage = folder / STAGE
    if not stage.exists():
        return
    with _writing(folder):
        waiting = stage / ("new" if (stage / "new").exists() else "old")
        for path in sorted(waiting.glob("*")):
            if not os.path.lexists(folder / path.name):
                path.replace(folder / path.name)
        for part in (stage / "old", stage):  # in this order, or a kill might bring back the old
            shutil.rmtree(part, ignore_errors=True)
