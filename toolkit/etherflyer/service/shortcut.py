"""A file that starts the page when it is double-clicked."""

import re
import shlex
import sys

from etherflyer.errors import InputError
from etherflyer.files.storage import write_file
from etherflyer.service.folder import Folder

NAME = "Ether Flyers"


def make_shortcut(folder: Folder, platform: str = sys.platform) -> str:
    """Write it in the folder, and return its name. It works wherever it is moved to."""
    command = [sys.executable, "-P", "-m", "etherflyer", "serve", str(folder.root)]
    if platform == "win32":
        words = " ".join(f'"{word}"'.replace("%", "%%") for word in command)
        name, text = f"{NAME}.bat", f"@chcp 65001 >nul\r\n@{words} || pause\r\n"
    elif platform == "darwin":
        name, text = f"{NAME}.command", f"#!/bin/sh\nexec {shlex.join(command)}\n"
    else:
        keys = f"Type=Application\nName={NAME}\nTerminal=true\nIcon=applications-games"
        line = " ".join(map(_desktop_word, command))
        name, text = f"{NAME}.desktop", f"[Desktop Entry]\n{keys}\nExec={line}\n"
    if not folder.holds(path := folder.root / name):
        raise InputError(f"{name} is a link that leads out of the folder. Remove it.")
    write_file(path, text.encode(errors="surrogateescape"), force=True)
    path.chmod(0o755)
    return name


def _desktop_word(word: str) -> str:
    """A desktop entry undoes a string's escapes first, and then an argument's."""
    argument = re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%")
    return '"' + argument.replace("\\", "\\\\").replace("\n", "\\n") + '"'
