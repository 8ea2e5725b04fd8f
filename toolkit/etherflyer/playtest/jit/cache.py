"""The folders that hold compiled code: their names, their seals, and clearing old ones away."""

import hashlib
import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

SEAL = "seal"
DAY = 24 * 60 * 60
# A run needs its folder only while it starts, so after a day nothing can be reading one.
KEEP_SUPERSEDED = DAY
KEEP_UNUSED = 90 * DAY

_HALF = 10  # of a name: the first half stands for the installation, and the second for its code
_NAME = re.compile(r"[0-9a-f]{20}(-\w+)?")  # with an ending while it is a draft
_ENTRIES = r"(games\.play_games|search\.search_board)"
_CONTENTS = re.compile(rf"{SEAL}|(engine|captains)_[0-9a-f]{{40}}(/{_ENTRIES}-[\w.]+\.nb[ci])?")


def folder_for(installation: object, code: object) -> Path:
    halves = (hashlib.sha256(repr(part).encode()).hexdigest() for part in (installation, code))
    usual = platformdirs.user_cache_path("etherflyer", appauthor=False)
    name = "".join(half[:_HALF] for half in halves)
    return Path(os.environ.get("ETHERFLYER_CACHE") or usual) / name


def digest(folder: Path, pattern: str) -> str:
    contents = (path.read_bytes() for path in sorted(folder.rglob(pattern)))
    return hashlib.sha256(b"\0".join(contents)).hexdigest()


def claim(folder: Path) -> bool:
    """Note that a folder is in use, and say whether its code is whole: Numba runs what it finds."""
    with suppress(OSError):  # one that is read-only still serves
        os.utime(folder / SEAL)
    try:
        return (folder / SEAL).read_bytes() == digest(folder, "*.nb?").encode()
    except OSError:
        return False


def keep(draft: Path, folder: Path) -> None:
    """Seal a draft and put it in place, unless another run has just done the same."""
    with suppress(OSError):
        (draft / SEAL).write_bytes(digest(draft, "*.nb?").encode())
        if not claim(folder):
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)


def prune(current: Path) -> None:
    """Delete this installation's earlier code, and whatever no installation has used for long."""
    with suppress(OSError):
        for folder in list(current.parent.iterdir()):
            superseded = folder.name[:_HALF] == current.name[:_HALF]
            allowed = KEEP_SUPERSEDED if superseded else KEEP_UNUSED
            with suppress(OSError):
                if folder != current and _is_ours(folder) and _idle(folder) > allowed:
                    shutil.rmtree(folder)


def _is_ours(folder: Path) -> bool:
    """ETHERFLYER_CACHE may name a folder that holds other things too."""
    if not _NAME.fullmatch(folder.name) or folder.is_symlink():
        return False
    inside = [path.relative_to(folder).as_posix() for path in folder.rglob("*")]
    from_numba = any(name != SEAL for name in inside)
    return from_numba and all(map(_CONTENTS.fullmatch, inside))


def _idle(folder: Path) -> float:
    if not (folder / SEAL).exists():
        return time.time() - folder.stat().st_mtime
    # The first release only reads its seal, and so leaves no mark but the time of access.
    seal = (folder / SEAL).stat()
    return time.time() - max(seal.st_mtime, seal.st_atime)
