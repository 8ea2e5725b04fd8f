"""How the command fits in with terminals, pipes and scripts."""

import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from etherflyer import cli
from etherflyer.cli import vessel
from etherflyer.cli.output import table_text
from etherflyer.words.figures import Listing

COMMANDS = list(cli.COMMANDS)


def process(*arguments, stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
        check=False,
    )


def test_version(etherflyer):
    assert etherflyer("--version") == (0, f"etherflyer {version('etherflyer')}\n", "")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(etherflyer, command):
    result = etherflyer(command, "-h")
    assert result.status == 0
    assert result.out.count(f"etherflyer {command}") >= 2
    assert not re.search(r"[<{]|None|\bbool\b", result.out)


def test_the_shell_can_complete_a_command(etherflyer, monkeypatch):
    monkeypatch.setenv("_ETHERFLYER_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "etherflyer od")
    monkeypatch.setenv("COMP_CWORD", "1")
    assert etherflyer().out.split() == ["odds"]


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        (PermissionError(13, "Permission denied", "pack.pdf"), 2, "pack.pdf: Permission denied.\n"),
        (MemoryError(), 2, "etherflyer: there is not enough memory for this.\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_a_fault_is_no_traceback(etherflyer, monkeypatch, fault, status, message):
    def fail(*_):
        raise fault

    monkeypatch.setattr(vessel, "show", fail)
    assert etherflyer("ship", "I") == (status, "", message)


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
def test_a_pipe_that_nobody_reads_is_neither_a_traceback_nor_a_verdict():
    reader, writer = os.pipe()
    os.close(reader)
    result = process("-m", "etherflyer", "odds", stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path):
    arguments = ["-m", "etherflyer", "schema", "--out", tmp_path / "Орёл.json"]
    result = process(*arguments, PYTHONIOENCODING="ascii")
    assert result.returncode == 0
    assert b"\\u041e" in result.stdout


def test_a_narrow_terminal_loses_nothing_and_names_are_not_markup(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setenv("NO_COLOR", "1")
    print(table_text(Listing(["", ""], [["[red]Indefatigable:ship:[/]", "1"]])))
    out = capsys.readouterr().out
    assert max(map(len, out.splitlines()[1:])) <= 20
    assert "[red]Indefatigable:ship:[/]" in "".join(out.replace("1", "").split())
    assert "\x1b[3" not in out


def test_help_in_a_narrow_terminal_keeps_every_option_whole():
    result = process("-m", "etherflyer", "odds", "--help", COLUMNS="40")
    assert b"--target-civilian" in result.stdout


def test_starting_up_imports_nothing_heavy():
    result = process("-c", "import sys, etherflyer.cli; print(*sys.modules)")
    heavy = {b"jinja2", b"numba", b"numpy", b"reportlab", b"rich", b"shapely", b"filelock"}
    heavy |= {b"fastapi", b"uvicorn"}
    assert result.returncode == 0
    assert not heavy & set(result.stdout.split())
