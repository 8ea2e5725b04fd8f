"""When run.py installs. That it can is shown by `python run.py test` itself."""

import subprocess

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


def test_a_failed_install_is_explained_and_not_taken_for_done(
    tmp_path, installs, monkeypatch, capsys
):
    def fail(command, **_):
        raise subprocess.CalledProcessError(1, "pip")

    monkeypatch.setattr(subprocess, "run", fail)
    assert run.main(["generate"]) == 2
    assert "Could not install" in capsys.readouterr().err
    assert not (tmp_path / "installed").exists()
