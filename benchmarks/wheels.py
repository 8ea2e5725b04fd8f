"""Whether every library has a wheel on each kind of computer and each Python that we claim.

    python -m benchmarks.wheels

A plain `pip install` takes the newest release, wheel or no wheel. So a place passes only if
resolving with wheels alone gives the same versions as resolving freely.
"""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PLATFORMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "Intel Mac": "x86_64-apple-darwin",
    "Apple-silicon Mac": "aarch64-apple-darwin",
    "Linux": "x86_64-manylinux_2_28",
    "Linux on Arm": "aarch64-manylinux_2_28",
}
OLDEST_MACOS = "13.0"
# Numba stopped making wheels for Intel Macs before it took up Python 3.14.
NOT_CLAIMED = {("Intel Mac", "3.14")}


def pythons():
    classifiers = tomllib.loads(PROJECT.read_text("utf-8"))["project"]["classifiers"]
    return re.findall(r"Python :: (3\.\d+)", " ".join(classifiers))


def resolve(platform, python, *options):
    """Each library's version, or nothing if there is no way to install."""
    command = [sys.executable, "-m", "uv", "pip", "compile", str(PROJECT), "--quiet", *options]
    command += ["--python-platform", platform, "--python-version", python]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode and "No solution found" not in done.stderr:
        raise RuntimeError(done.stderr)
    return dict(re.findall(r"(?m)^([\w.-]+)==(\S+)", done.stdout))


def verdict(platform, python):
    wheels = resolve(platform, python, "--only-binary", ":all:")
    if not wheels:
        return False, "no wheels"
    if unbuilt := resolve(platform, python).items() - wheels.items():
        return False, "no wheel for " + ", ".join(map(" ".join, sorted(unbuilt)))
    # run.py installs the tools for the tests from wheels alone, so older ones will do.
    if not resolve(platform, python, "--only-binary", ":all:", "--extra", "dev"):
        return False, "no wheels for the tests"
    return True, f"Numba {wheels['numba']}"


def main():
    versions, met = pythons(), True
    print("| | " + " | ".join(versions) + " |\n" + "|---" * (len(versions) + 1) + "|")
    for name, platform in PLATFORMS.items():
        cells = []
        for python in versions:
            installs, said = verdict(platform, python)
            claimed = (name, python) not in NOT_CLAIMED
            met &= installs or not claimed
            cells.append(said + ("" if installs else " (MISSED)" if claimed else " (not claimed)"))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    return met


if __name__ == "__main__":
    raise SystemExit(not main())
