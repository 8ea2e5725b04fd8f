"""Run etherflyer from this folder, with nothing installed but Python 3.11 or newer.

    python run.py             the page, for the files in output/
    python run.py generate    any etherflyer command, with its options
    python run.py test        the tests, with any of pytest's options

The first run installs what it needs into .venv beside this file, and nowhere else.
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# With wheels alone, pip takes an older library that has one, and never calls for a compiler.
PIP_OPTIONS = ["--quiet", "--disable-pip-version-check", "--only-binary=:all:"]


def install(requirement: str, stamp: Path) -> None:
    """Install the project, unless it was installed from this folder and this pyproject.toml."""
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
    if not any(PYTHON.parent.glob("pip*")):
        run_quietly("ensurepip")
    run_quietly("pip", "install", *PIP_OPTIONS, "--editable", requirement)
    stamp.write_text(wanted)


def run_quietly(*module: str) -> None:
    subprocess.run(
        [str(PYTHON), "-m", *module],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        check=True,
    )


def advice(said: str) -> str:
    """What to do about what pip said. It finds no wheel when it has no connection, too."""
    if re.search(r"Retrying \(|Could not fetch URL|timed out", said):
        return "The libraries could not be downloaded. Check your connection, and try again."
    missing = re.search(r"No matching distribution found for ([\w.-]+)", said)
    if missing:
        return (
            f"pip found no wheel (a ready-built copy) of {missing[1]} for Python "
            f"{platform.python_version()} on {platform.system()} {platform.machine()}. "
            "Run this again with a Python that README.md lists for your computer."
        )
    if "No module named ensurepip" in said:
        return "This Python cannot make environments. On Debian or Ubuntu, install python3-venv."
    return "Mend what is reported above, and try again."


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        print("etherflyer needs Python 3.11 or newer: see python.org.", file=sys.stderr)
        return 2
    arguments = arguments or ["serve", str(ROOT / "output")]
    testing, first_time = arguments[:1] == ["test"], not ENVIRONMENT.exists()
    try:
        if testing:
            install(".[dev]", ENVIRONMENT / "installed-dev")
        else:
            install(".", ENVIRONMENT / "installed")
    except (OSError, subprocess.CalledProcessError) as error:
        said = getattr(error, "output", None) or str(error)
        print(f"{said.strip()}\n\nCould not install. {advice(said)}", file=sys.stderr)
        if first_time:  # or a second try with another Python would use this one again
            shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        else:
            print(f"To start afresh, or with another Python, delete {ENVIRONMENT}", file=sys.stderr)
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
