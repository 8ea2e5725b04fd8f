"""Writing files so that nothing is lost."""

import os
import stat
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from etherflyer.errors import InputError, option, refuse

REFUSALS_LISTED = 5


def write_file(path: Path, data: bytes, *, force: bool) -> None:
    write_files({path: data}, force=force)


def write_files(contents: Mapping[Path, bytes], *, force: bool) -> None:
    """Write whole files, making their folders. A file that differs is replaced only by force.

    All are checked, then all are written beside their places, and only then are any moved in. So
    a refusal or a full disk changes none of them, and a kill never leaves part of a file.
    """
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        changed = {path: data for path, data in contents.items() if not _holds(path, data)}
        check_writable(changed, force=force)
        for path, data in changed.items():
            drafts[path] = _real(path).with_name(f".etherflyer-{os.urandom(6).hex()}.part")
            _write_draft(drafts[path], path, data)
        for path, draft in drafts.items():
            draft.replace(_real(path))
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def check_writable(paths: Iterable[Path], *, force: bool) -> None:
    """Refuse paths that are taken, so that a command can do so before any long work."""
    refusals = [refusal for path in paths if (refusal := _refusal(path, force))]
    if len(refusals) > REFUSALS_LISTED + 1:
        refusals[REFUSALS_LISTED:] = [f"So it is with {len(refusals) - REFUSALS_LISTED:,} more."]
    refuse(refusals)


def _real(path: Path) -> Path:
    """Where a link leads, so that the file is replaced and the link kept."""
    return Path(os.path.realpath(path))


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _refusal(path: Path, force: bool) -> str | None:
    for folder in path.parents:
        if folder.exists() and not folder.is_dir():
            return f"{path}: cannot be written, as {folder} is not a folder."
    if not path.exists():
        return None
    if not path.is_file():
        return f"{path}: this is a {'folder' if path.is_dir() else 'device'}. Name a file to write."
    return None if force else f"{path}: already exists. Add {option('force')} to replace it."


def _write_draft(draft: Path, path: Path, data: bytes) -> None:
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if path.exists():
        draft.chmod(stat.S_IMODE(path.stat().st_mode))
