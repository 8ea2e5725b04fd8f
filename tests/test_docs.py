"""The manual's examples are run, a page at a time in an empty folder.

A `console` block holds commands, each after `$ ` and followed by its output, in which `...` stands
for any whole words, but not for a "not" beside what is shown. A command must succeed unless the
page shows "not legal", or a refusal from its first word to its last.

A `toml` block whose first line is `# NAME.toml` is saved as that file, and so is any block under a
line `<!-- NAME.csv -->`. `python` blocks are run too, and others are not.
"""

import io
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from etherflyer import cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- (\S+) -->\s+)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
WORD_EDGE = r"(?!(?<=\w)\w)"
# What `...` may stand for. It neither begins nor ends with "not", nor cuts a word or a number.
GAP = rf"{WORD_EDGE}(?!(?<=.) *[Nn]ot\b).*?(?<!\b[Nn]ot ){WORD_EDGE}"
ILLEGAL = re.compile(r'\b[Nn]ot legal\b|"legal": false')

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def tidy(text):
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def matches(shown, output):
    pieces = (re.escape(piece.strip()) for piece in tidy(shown).split("..."))
    return re.fullmatch(GAP.join(pieces), tidy(output), re.DOTALL) is not None


def agrees(shown, status, results, screen):
    """Whether a page shows what a command did."""
    shown = tidy(shown) or "..."
    if status >= 2:
        return not results and "..." not in (shown[:3], shown[-3:]) and matches(shown, screen)
    # Remarks such as "compiling" come and go, so a page may show the results alone.
    same = matches(shown, screen) or matches(shown, results)
    return same and status == bool(ILLEGAL.search(shown))


class Copying(io.StringIO):
    """Standard output, kept apart and also in its place among standard error."""

    def __init__(self, screen):
        super().__init__()
        self.screen = screen

    def write(self, text):
        self.screen.write(text)
        return super().write(text)


def run(command):
    """A command's exit status, its results, and all that it put on the screen."""
    match shlex.split(command, comments=True):
        case ["cat", name]:
            return 0, *[Path(name).read_text("utf-8")] * 2
        case ["etherflyer", *arguments] | ["python", "run.py", *arguments]:
            results = Copying(screen := io.StringIO())
            with redirect_stdout(results), redirect_stderr(screen):
                status = cli.run(arguments)
            return status, results.getvalue(), screen.getvalue()
    pytest.fail(f"`{command}` cannot be run here: put it in an `sh` block.")


def check_session(session):
    for example in re.split(r"(?m)^\$ ", re.sub(r" \\\n\s*", " ", session))[1:]:
        command, _, shown = example.partition("\n")
        status, results, screen = run(command)
        said = f"$ {command}\n{screen}\n--- with exit status {status}, but the page shows ---\n"
        assert agrees(shown, status, results, screen), said + shown


@each_page
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, language, body in BLOCK.findall(page.read_text("utf-8")):
        if language == "toml" and (first_line := re.match(r"# (\S+\.toml)\n", body)):
            name = first_line[1]
        if name:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(body, "utf-8")
        elif language == "console":
            check_session(body)
        elif language == "python":
            exec(body, {})


@each_page
def test_links_lead_to_files(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    links = re.findall(r"\]\((?!\w+:)([^)#\s]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    "session",
    [
        "$ etherflyer ship III\nClass II: ...\n",
        "$ etherflyer ship III\nClass III: ... points\n",
        "$ etherflyer ship VI\n...\n",
        "$ etherflyer ship VI\n...VI...\n",
        "$ etherflyer ship III\nClass II...\n",
        "$ etherflyer check RR2 -c III --speed 6\n...legal...\n",
        "$ etherflyer check RR2 -c III --speed 6\n...at speed 6\n...\n",
        "$ etherflyer check RR2 -c III --speed 6\n...\n",
    ],
)
def test_an_example_that_is_wrong_fails(session):
    with pytest.raises(AssertionError):
        check_session(session)


@pytest.mark.parametrize(
    ("shown", "output"),
    [
        ("...legal...", "Not legal: 6 | 6"),
        ("game.toml: ...legal...", "game.toml: not legal from turn 1"),
        ("game.toml: ... turn 1", "game.toml: not legal from turn 1"),
        ("...legal...", "An illegal plot"),
        ("8 dice, ... rolled.", "8 dice, not rolled."),
        ("...3 points", "It costs 23 points"),
    ],
)
def test_an_ellipsis_cannot_turn_what_is_shown_into_something_else(shown, output):
    assert matches("...", output) and not matches(shown, output)
