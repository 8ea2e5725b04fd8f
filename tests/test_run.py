"""When run.py installs, and what it says when it cannot."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from types import SimpleNamespace

import pytest

import run


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """The commands that run.py has given, in a project whose environment is already made."""
    (tmp_path / "pyproject.toml").write_text("one")
    (tmp_path / "python").touch()
    (tmp_path / "pip").touch()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    commands = []
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command))
    return commands


def test_it_installs_again_only_when_the_project_changes(tmp_path, installs):
    run.install(".", tmp_path / "stamp")
    run.install(".", tmp_path / "stamp")
    assert len(installs) == 1
    (tmp_path / "pyproject.toml").write_text("two")
    run.install(".", tmp_path / "stamp")
    assert len(installs) == 2


NO_WHEEL = "ERROR: No matching distribution found for llvmlite<0.46"
OFFLINE = "WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError'"


def fail_saying(monkeypatch, said):
    def fail(command, **_):
        raise subprocess.CalledProcessError(1, command, said)

    monkeypatch.setattr(subprocess, "run", fail)


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        (NO_WHEEL, "no wheel (a ready-built copy) of llvmlite for Python 3."),
        (f"{OFFLINE}\n{NO_WHEEL}", "Check your connection"),
        ("python: No module named ensurepip", "python3-venv"),
        ("ERROR: [Errno 28] No space left on device", "reported above"),
    ],
)
def test_a_failed_install_gives_its_cause_and_is_not_taken_for_done(
    tmp_path, installs, monkeypatch, capsys, said, advice
):
    fail_saying(monkeypatch, said)
    assert run.main(["generate"]) == 2
    shown = capsys.readouterr().err
    assert said in shown
    assert advice in shown
    assert ("your connection" in shown) == (OFFLINE in said)
    assert not (tmp_path / "installed").exists()
    assert (tmp_path / "python").exists()


def test_a_first_install_that_fails_leaves_the_way_clear_for_another_python(
    tmp_path, installs, monkeypatch
):
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path / "new")
    monkeypatch.setattr(run, "PYTHON", tmp_path / "new/bin/python")
    fail_saying(monkeypatch, NO_WHEEL)
    assert run.main(["generate"]) == 2
    assert not (tmp_path / "new").exists()


def test_an_old_python_can_read_enough_to_say_that_it_is_too_old(monkeypatch, capsys):
    ast.parse((run.ROOT / "run.py").read_bytes(), feature_version=(3, 7))
    monkeypatch.setattr(run, "OLDEST_PYTHON", (4, 0))
    assert run.main([]) == 2
    assert "needs Python" in capsys.readouterr().err


def test_with_no_arguments_it_opens_the_page_for_the_output_folder(monkeypatch):
    started = []
    monkeypatch.setattr(run, "install", lambda *_: None)
    monkeypatch.setattr(run.os, "execv", lambda *_: None)
    monkeypatch.setattr(
        run.subprocess,
        "run",
        lambda command, **_: started.append(command) or SimpleNamespace(returncode=0),
    )
    assert run.main([]) == 0
    assert started[0][-3:] == ["etherflyer", "serve", str(run.ROOT / "output")]


def test_every_library_that_is_imported_is_declared():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    imported = set()
    for path in (run.ROOT / "toolkit").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    # pydantic pins its own core, so a bound of ours could only clash with it.
    imported -= {*sys.stdlib_module_names, "etherflyer", "pydantic_core"}
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    providers = packages_distributions()
    needed = {plain(providers[module][0]) for module in imported}
    assert needed <= set(map(plain, project["dependencies"]))
