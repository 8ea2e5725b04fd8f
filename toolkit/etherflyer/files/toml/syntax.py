"""TOML text as tables, with advice on lines that are not TOML."""

import re
import tomllib
from collections import Counter
from typing import Any

from etherflyer.files.toml.positions import KEY_PART
from etherflyer.files.toml.problems import Problem
from etherflyer.rules import limits
from etherflyer.words.quoting import quoted

# After a bad line the text is parsed again without it, until this much has been parsed in all.
RETRY_CHARACTERS = 500_000

# tomllib takes time and memory by the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"[\n\[{{,](?:[ \t]*+{KEY_PART}[ \t]*+\.){{{limits.KEY_DEPTH}}}")
_LONG_NUMBER = re.compile(rf"[0-9](?<!\w.)\w{{{limits.DIGITS}}}")
_LINE_START = re.compile(r"\n[ \t]*+([\[\w\"'][^\n=\]]*+)[=\]]")
_PAIR = re.compile(r"\s*+[\w-][\w -]*+\s*+=")
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")

_ADVICE = (
    (r"[“”‘’„]", 'Use straight quotes, as in "Resolute".'),
    (r"^\s*\[", "A heading is like [table], given once, or like [[ship]], given for each one."),
    (r"^[^=]*$", "Write key = value, or start a remark with #."),
    (r"^\s*\w+ +\w+\s*=", "A key has no spaces: join its words with _."),
    (r"(?i)=\s*(true|false|yes|no|x)\s*(#|$)", "Write true or false, in small letters."),
    (r"=\s*-?\d+,\d+\s*(#|$)", "Write decimals with a point, and a place as [30, 20]."),
    (r"=\s*0\d", "Write a number with no leading zero."),
    (r"=\s*(\(|\[?[\d.]+[,; ]+\d)", "Write a place as [30, 20]."),
    (r"=\s*(#|$)", "Give it a value, or remove the line."),
    (r"=\s*[^\s\"'\[{]", "Put text in double quotes, and numbers without units."),
    (r"\\", "Write a backslash twice."),
    (r"[\"']", "Text starts and ends with a double quote, on one line."),
)


def parse_toml(text: str) -> tuple[dict[str, Any] | None, list[Problem]]:
    """The tables, and any lines that had to be left out to get them. None if that did not help."""
    if excess := _excess("\n" + text):
        return None, [Problem((), excess)]
    problems: list[Problem] = []
    while True:
        try:
            return tomllib.loads(text), problems
        except RecursionError:
            return None, [*problems, Problem((), "its brackets are nested too deeply.")]
        except tomllib.TOMLDecodeError as error:
            lines = text.split("\n")
            problem = _syntax_problem(str(error), lines)
        problems.append(problem)
        if len(problems) * len(text) > RETRY_CHARACTERS or not problem.line:
            return None, problems
        if not _stands_alone(lines[problem.line - 1]):
            return None, problems
        lines[problem.line - 1] = ""
        text = "\n".join(lines)


def _excess(text: str) -> str | None:
    """A limit that is plainly passed, found without the seconds that parsing such a file takes."""
    spellings = Counter(_LINE_START.findall(text))
    for key, most in (("ship", limits.SHIPS), ("turn", limits.TURNS)):
        if (count := spellings[f"[[{key}"]) > most:
            return f"{count:,} {key}s is above the limit of {most:,}."
    if len(spellings) > limits.KEY_SPELLINGS:
        return f"it has more different keys than the limit of {limits.KEY_SPELLINGS:,}."
    if _DEEP_KEY.search(text):
        return f"a key is nested past the limit of {limits.KEY_DEPTH} deep."
    if _LONG_NUMBER.search(text):
        return f"a number is longer than the limit of {limits.DIGITS:,} digits."
    return None


def _syntax_problem(message: str, lines: list[str]) -> Problem:
    position = _POSITION.search(message)
    cause = _POSITION.sub("", message)[:100]
    number = int(position[1]) if position and position[1] else len(lines)
    line = lines[number - 1].strip(" \t\r")[:500]
    if not line:
        return Problem((), f"not TOML: {cause}. Is a quote or a bracket left open?", number)
    if cause.startswith("Cannot overwrite") and _PAIR.match(line):
        advice = "This key is given twice. Is a heading such as [[ship]] missing above it?"
    elif cause.startswith("Unclosed") and "[" not in line:
        advice = "Is a bracket left open above it?"
    else:
        advice = next((text for sign, text in _ADVICE if re.search(sign, line)), f"{cause}.")
    return Problem((), f"cannot read {quoted(line)}. {advice}", number)


def _stands_alone(line: str) -> bool:
    """Whether a line is one bad key and value, which the lines round it do not depend on."""
    if not _PAIR.match(line) or '"""' in line or "'''" in line or line.count("[") > line.count("]"):
        return False
    try:
        tomllib.loads(line.strip("\r"))
    except (tomllib.TOMLDecodeError, RecursionError):
        return True
    return False
