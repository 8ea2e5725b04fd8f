"""Run etherflyer from this folder, with nothing installed but Python 3.11 or newer.

    python run.py generate    any etherflyer command, with its options
    python run.py test        the tests, with any of pytest's options

The first run installs what it needs into .venv beside this file, and nowhere else.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirement: str, stamp: Path) -> None:
    """Install the project, unless it was installed from this folder and this pyproject.toml."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=True)
    elif not any(PYTHON.parent.glob("pip*")):
        # uv makes environments without pip, as does a first run that was interrupted.
        subprocess.run([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL, check=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", requirement], cwd=ROOT, stdout=sys.stderr, check=True)
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        print("etherflyer needs Python 3.11 or newer: see python.org.", file=sys.stderr)
        return 2
    testing = arguments[:1] == ["test"]
    try:
        if testing:
            install(".[dev]", ENVIRONMENT / "installed-dev")
        else:
            install(".", ENVIRONMENT / "installed")
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"Could not install: {error}", file=sys.stderr)
        print("Check your connection, or delete the .venv folder, and try again.", file=sys.stderr)
        return 2
    if testing:
        os.chdir(ROOT)
    module = ["pytest", *arguments[1:]] if testing else ["etherflyer", *arguments]
    command = [str(PYTHON), "-P", "-m", *module]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that Ctrl-C and the exit status are the command's own
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
